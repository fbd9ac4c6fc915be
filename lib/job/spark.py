# Run one step of a kvjob job on Spark, as Hadoop Streaming would.
"""Records are bytes throughout, since Spark's strings replace invalid UTF-8."""

import argparse
import os
import re
import subprocess
import tarfile
import tempfile
import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import groupby
from operator import itemgetter
from typing import IO, Any
from urllib.parse import unquote

ARCHIVE = "kvjob-files.tar"
Record = tuple[bytes, bytes]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser()
    for name in "mapper", "reducer", "output":
        parser.add_argument(f"--{name}")
    for name in "reducers", "map-keys", "reduce-keys", "partition-keys":
        parser.add_argument(f"--{name}", type=int)
    for name in "separator", "least-split", "most-split":
        parser.add_argument(f"--{name}", type=int)
    parser.add_argument("--input", action="append")
    parser.add_argument("--ship", action="append", help="NAME/FILE")
    return parser.parse_args()


class Totals:
    """Tells an accumulator how to add up Hadoop's counters."""

    def zero(self, _: Counter[str]) -> Counter[str]:
        return Counter()

    def addInPlace(self, total: Counter[str], more: Counter[str]) -> Counter[str]:
        return total + more


def pass_messages(log: IO[bytes], counters: Any) -> None:
    for line in log:
        if found := re.fullmatch(rb"reporter:counter:[^,]*,([^,]*),(\d+)\n", line):
            counters.add(Counter({found[1].decode(errors="replace"): int(found[2])}))
        elif not line.startswith(b"reporter:"):
            os.write(2, line)


def pipe(script: str, lines: Iterable[bytes], counters: Any, **task: object) -> Iterator[bytes]:
    """The lines that SCRIPT prints, in a folder that holds the shipped files."""
    pyspark = import_module("pyspark")
    number = pyspark.TaskContext.get().partitionId()
    task |= {"task_id": f"{script}-{number}", "task_partition": number}
    variables = os.environ | {f"mapreduce_{k}": str(v) for k, v in task.items()}
    errors: list[BaseException] = []

    def feed(stream: IO[bytes]) -> None:
        try:
            with stream:
                stream.writelines(lines)
        except BaseException as error:
            errors.append(error)

    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as log:
        for entry in os.scandir(pyspark.SparkFiles.get(ARCHIVE)):
            os.chmod(entry.path, 0o755)  # Spark unpacks without the modes.
            os.symlink(os.path.abspath(entry.path), os.path.join(folder, entry.name))
        with subprocess.Popen(["bash", script], cwd=folder, env=variables, stderr=log,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
            feeder = threading.Thread(target=feed, args=[child.stdin], daemon=True)
            feeder.start()
            for line in child.stdout or ():
                yield from line.splitlines()
            feeder.join()
        log.seek(0)
        pass_messages(log, counters)
    if child.returncode:
        raise RuntimeError(f"{script} failed with status {child.returncode}")
    if errors:
        raise errors[0]


def cut(line: bytes, separator: bytes, fields: int) -> Record:
    *key, value = line.split(separator, fields)
    return (separator.join(key), value) if len(key) == fields else (line, b"")


def java_hash(data: bytes, start: int) -> int:
    for byte in data:
        start = (31 * start + (byte ^ 128) - 128) & 0x7FFFFFFF
    return start


def run_step(spark: Any, step: argparse.Namespace, counters: Any) -> Any:
    """The lines of the step's output, a partition for each part file."""
    separator = bytes([step.separator])
    job = {"job_id": spark.sparkContext.applicationId, "job_reduces": step.reducers}

    def map_splits(rows: Iterable[Any]) -> Iterator[Record]:
        for (file, start, length), split in groupby(rows, itemgetter(1, 2, 3)):
            lines = pipe(step.mapper, (row[0] + b"\n" for row in split), counters, **job,
                         task_ismap="true", map_input_file=unquote(file),
                         map_input_start=start, map_input_length=length)
            yield from (cut(line, separator, step.map_keys) for line in lines)

    def partition(key: bytes) -> int:
        if step.partition_keys:
            return java_hash(cut(key, separator, step.partition_keys)[0], 0)
        return java_hash(key, 1)

    def reduce(records: Iterable[Record]) -> Iterator[Record]:
        lines = (key + separator + value + b"\n" for key, value in records)
        for line in pipe(step.reducer, lines, counters, **job, task_ismap="false"):
            yield cut(line, separator, step.reduce_keys)

    rows = spark.read.text(step.input, lineSep="\n").selectExpr(
        "cast(value as binary)", "_metadata.file_path",
        "_metadata.file_block_start", "_metadata.file_block_length")
    records = rows.rdd.mapPartitions(map_splits)
    if step.reducers:
        records = records.repartitionAndSortWithinPartitions(step.reducers, partition)
    if step.reducer:
        records = records.mapPartitions(reduce)
    return records.map(lambda record: (separator.join(record),))


def save(spark: Any, lines: Any, output: str) -> None:
    """Write part files, and give them the names that Hadoop would."""
    spark.createDataFrame(lines, "value binary").selectExpr(
        "cast(value as string)").write.text(output)
    path = spark._jvm.org.apache.hadoop.fs.Path
    store = path(output).getFileSystem(spark._jsc.hadoopConfiguration())
    for status in store.listStatus(path(output)):
        name = status.getPath().getName().split("-")
        if name[0] == "part":
            if not store.rename(status.getPath(), path(output, "-".join(name[:2]))):
                raise RuntimeError(f"cannot rename the parts of {output}")


def main() -> None:
    step = parse_arguments()
    spark = import_module("pyspark.sql").SparkSession.builder.getOrCreate()
    spark.sparkContext.setLogLevel("WARN")
    spark.conf.set("spark.sql.files.openCostInBytes", step.least_split)
    spark.conf.set("spark.sql.files.maxPartitionBytes", step.most_split)
    with tempfile.TemporaryDirectory() as folder:
        archive = os.path.join(folder, ARCHIVE)
        with tarfile.open(archive, "w", dereference=True) as tar:
            for name, file in (item.split("/", 1) for item in step.ship):
                tar.add(file, name)
        spark.sparkContext.addArchive(archive)
        counters = spark.sparkContext.accumulator(Counter(), Totals())
        save(spark, run_step(spark, step, counters), step.output)
    for name, total in sorted(counters.value.items()):
        print(f"\t\t{name}={total}")


if __name__ == "__main__":
    main()
