"""Hold the result of kvjob -pipeline to what bash prints."""

import os
import re

from sandbox import ENGINE, Run, Sandbox, same
from tap import require

ON_HDFS = bool(os.environ.get("KVUTILS_ON_HDFS"))


def piped(box: Sandbox, pipeline: str) -> bytes:
    """What PIPELINE prints.  Its first tool names the input files."""
    plain = pipeline.replace("perline ", "")
    return box.run("bash", "-c", plain).succeeded().stdout


def as_parts(data: bytes) -> list[bytes]:
    """The lines of DATA as part files hold them."""
    return [line if b"\t" in line else line + b"\t" for line in data.splitlines()]


def submit(box: Sandbox, pipeline: str, *options: str, split: int, printing: bool = False) -> Run:
    """Run PIPELINE, with three reducers unless OPTIONS say otherwise."""
    settings = [f"mapreduce.input.fileinputformat.split.maxsize={split}"]
    if ENGINE == ["--spark"]:
        settings += ["spark.master=local[2]", "spark.ui.enabled=false"]
    if ON_HDFS:
        settings += [f"mapreduce.{side}.maxattempts=1" for side in ("map", "reduce")]
        box.hdfs("-mkdir", "-p", ".")
        box.hdfs("-rm", "-r", "-f", "*")
        box.hdfs("-put", *(path.name for path in box.folder.iterdir()), ".")
    arguments = ["-numReduceTasks", "3", *(f"-D{s}" for s in settings), *options,
                 "-pipeline", pipeline]
    run = box.run("kvjob", *ENGINE, *arguments) if printing else box.kvjob(*arguments)
    box.require_no_litter()
    if ON_HDFS:
        require(b"kvjob-" not in box.hdfs("-ls").stdout, "the work folder is left")
        if run.status == 0 and not printing:
            box.hdfs("-get", run.folder.name, ".")
    return run


def require_pipes_result(box: Sandbox, pipeline: str, *options: str, split: int,
                         printing: bool = False) -> Run:
    wanted = piped(box, pipeline)
    require(wanted, f"{pipeline} prints nothing")
    run = submit(box, pipeline, *options, split=split, printing=printing)
    if printing:
        same((pipeline, run.succeeded().stdout), (pipeline, wanted))
        return run
    got, lines = run.output().splitlines(), as_parts(wanted)
    if not re.search(r"kvsort [^|]*$", pipeline):
        got, lines = sorted(got), sorted(lines)
    same((pipeline, got), (pipeline, lines))
    return run
