"""The recipes for GNU parallel and Spark, against the example jobs."""

import sys
from collections.abc import Callable

from example_tests import JOBS, write_input
from harness import EXAMPLES, Run, Sandbox, Suite, check, records, same

PARALLEL = Suite()
SPARK = Suite()
BAD_ROW = b'1,1981,7676,1979,"US","",,1,12abc,269,6,69' + b"," * 11 + b"\n"


def run_parallel(box: Sandbox, name: str) -> Run:
    box.environment["PARALLEL_HOME"] = str(box.temporary)
    return box.run(str(EXAMPLES / "parallel" / name), "in", "300k")


def run_spark(box: Sandbox, name: str) -> Run:
    box.environment |= {"SPARK_LOCAL_IP": "127.0.0.1", "SPARK_LOCAL_HOSTNAME": "localhost",
                        "SPARK_LOCAL_DIRS": str(box.temporary), "PYSPARK_PYTHON": sys.executable}
    return box.run("spark-submit", "--master", "local[2]", "--conf", "spark.ui.enabled=false",
                   str(EXAMPLES / "spark/jobs.py"), name, "in", "out")


def add_recipes(suite: Suite, run: Callable[[Sandbox, str], Run],
                output: Callable[[Run], bytes]) -> None:
    def add_job(name: str) -> None:
        def test(box: Sandbox) -> None:
            write_input(box, JOBS[name].lines)
            box.environment["INPUT"] = "in"
            wanted = box.job(str(EXAMPLES / name / "job")).output()
            check(wanted, "there is no output")
            same(records(output(run(box, name))), records(wanted))

        suite[f"{name} gives kvjob's records"] = test

    def add_failure(row: bytes, tool: str) -> None:
        def test(box: Sandbox) -> None:
            write_input(box, JOBS["country-claims"].lines)
            box.write("in", (box.folder / "in").read_bytes() + row)
            run(box, "country-claims").failed(f"{tool}: ")

        suite[f"a failure of {tool} fails the job"] = test

    add_job("wordcount")
    add_job("country-claims")
    add_failure(b"too,short\n", "kvsplit")
    add_failure(BAD_ROW, "kvsum")


add_recipes(PARALLEL, run_parallel, lambda run: run.succeeded().stdout)
add_recipes(SPARK, run_spark, Run.output)
