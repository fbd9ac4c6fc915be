"""Two jobs that run kvutils through PySpark's pipe().

    spark-submit jobs.py wordcount|country-claims INPUT OUTPUT
"""

import os
import shlex
import sys
from typing import Any

# A piped command gets no environment but this one.  The PATH is that of the
# driver, so it must lead to the tools on the executors too.
ENVIRONMENT = {"PATH": os.environ["PATH"]}


def pipe(lines: Any, pipeline: str) -> Any:
    """Run a shell pipeline on each partition.

    Without checkCode, a failure is lost.  Never pipe() the result of a pipe()
    with no shuffle between them: if the first fails, the second waits for ever.
    """
    command = shlex.join(["bash", "-o", "pipefail", "-c", pipeline])
    return lines.pipe(command, env=ENVIRONMENT, checkCode=True)


def shuffle(lines: Any) -> Any:
    """Bring each key's lines into one partition.  They need no sorting."""
    keyed = lines.keyBy(lambda line: line.partition("\t")[0])
    return keyed.partitionBy(lines.getNumPartitions()).values()


def wordcount(lines: Any) -> Any:
    return pipe(shuffle(pipe(lines, "wordtok -c")), "kvsum")


def country_claims(lines: Any) -> Any:
    # Only a file's first partition has the header, so -H would drop a row of
    # each other one.  --columns gives the names to all.
    columns = shlex.quote(lines.first().replace('"', ""))
    mapper = f"kvsplit -d, --columns={columns} -f country,claims -m claims!= | kvsum"
    return pipe(shuffle(pipe(lines, mapper)), "kvsum")


def main() -> None:
    from pyspark import SparkContext  # type: ignore[import]

    name, source, target = sys.argv[1:]
    job = {"wordcount": wordcount, "country-claims": country_claims}[name]
    with SparkContext(appName=name) as spark:
        job(spark.textFile(source, minPartitions=4)).saveAsTextFile(target)


if __name__ == "__main__":
    main()
