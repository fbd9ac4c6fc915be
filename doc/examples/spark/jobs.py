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


def pipe(lines: Any, *command: str) -> Any:
    """Run COMMAND on each partition.  Without checkCode, a failure is lost."""
    return lines.pipe(shlex.join(command), env=ENVIRONMENT, checkCode=True)


def shuffle(lines: Any) -> Any:
    """Bring each key's lines into one partition.  They need no sorting."""
    keyed = lines.keyBy(lambda line: line.partition("\t")[0])
    return keyed.partitionBy(lines.getNumPartitions()).values()


def wordcount(lines: Any) -> Any:
    return pipe(shuffle(pipe(lines, "wordtok", "-c")), "kvsum")


def country_claims(lines: Any) -> Any:
    # Only a file's first partition has the header, so -H would drop a row of
    # each other one.  --columns gives the names to all.
    columns = lines.first().replace('"', "")
    claims = pipe(lines, "kvsplit", "-d,", "--columns=" + columns,
                  "-f", "country,claims", "-m", "claims!=")
    return pipe(shuffle(pipe(claims, "kvsum")), "kvsum")


def main() -> None:
    from pyspark import SparkContext  # type: ignore[import-not-found, unused-ignore]

    name, source, target = sys.argv[1:]
    job = {"wordcount": wordcount, "country-claims": country_claims}[name]
    with SparkContext(appName=name) as spark:
        job(spark.textFile(source, minPartitions=4)).saveAsTextFile(target)


if __name__ == "__main__":
    main()
