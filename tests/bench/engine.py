"""Time a query inside an engine, without its start-up: engine.py NAME SCRIPT

SCRIPT is SQL, or for Polars an expression that gives a lazy frame.  The result
goes to standard output as TSV.  The environment says how often to run it
(RUNS), after how many seconds to give up on a run (LIMIT), and which file gets
each run's wall and CPU time (TIMES).
"""

import importlib
import json
import os
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path

# It runs a script, and returns any output that it has not written.
Engine = Callable[[str], bytes]


def clickhouse(threads: str) -> Engine:
    session = importlib.import_module("chdb.session").Session()
    session.query(
        "SET format_tsv_null_representation = '', input_format_csv_trim_whitespaces = 0"
        + (f", max_threads = {threads}, max_parsing_threads = 1" if threads else "")
    )
    session.query("SELECT count() FROM numbers(100000) GROUP BY number % 2")
    return lambda script: bytes(session.query(script, "TSVRaw").bytes())


def duckdb(threads: str) -> Engine:
    config = {"threads": threads} if threads else {}
    connection = importlib.import_module("duckdb").connect(config=config)
    connection.execute("SET enable_progress_bar = false")

    def run(script: str) -> bytes:
        connection.execute(
            f"COPY ({script}) TO '/dev/stdout'"
            " (DELIMITER '\t', HEADER false, QUOTE '', USE_TMP_FILE false)"
        )
        return b""

    return run


def polars(threads: str, mode: str) -> Engine:
    if threads:
        os.environ["POLARS_MAX_THREADS"] = threads
    pl = importlib.import_module("polars")
    pl.LazyFrame({"a": [1]}).group_by("a").len().collect(engine=mode)

    def run(script: str) -> bytes:
        eval(script, {"pl": pl, "c": pl.col}).sink_csv(
            sys.stdout.buffer,
            engine=mode,
            separator="\t",
            include_header=False,
            quote_style="never",
        )
        return b""

    return run


ENGINES: dict[str, Callable[[str], Engine]] = {
    "ClickHouse": clickhouse,
    "DuckDB": duckdb,
    "Polars": lambda threads: polars(threads, "in-memory"),
    "Polars streaming": lambda threads: polars(threads, "streaming"),
}


def main(name: str, script: str, threads: str = "") -> None:
    run = ENGINES[name](threads)
    times = []
    for _ in range(int(os.environ["RUNS"])):
        signal.setitimer(signal.ITIMER_REAL, float(os.environ["LIMIT"]))
        wall, cpu = time.perf_counter(), time.process_time()
        output = run(script)
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
        signal.setitimer(signal.ITIMER_REAL, 0)
        sys.stdout.buffer.write(output)
    Path(os.environ["TIMES"]).write_text(json.dumps(times))


if __name__ == "__main__":
    main(*sys.argv[1:])
