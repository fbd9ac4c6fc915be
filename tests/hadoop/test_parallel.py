"""The recipes for GNU parallel, against the example jobs."""

import shutil

import tap
from inputs import patents, text, write_input
from sandbox import EXAMPLES, Run, Sandbox, add, records, same
from tap import require

BAD_ROW = b'1,1981,7676,1979,"US","",,1,12abc,269,6,69' + b"," * 11 + b"\n"


def run_parallel(box: Sandbox, name: str) -> Run:
    if not shutil.which("parallel"):
        raise tap.Skip("GNU parallel is missing")
    box.environment["PARALLEL_HOME"] = str(box.temporary)
    return box.run(str(EXAMPLES / "parallel" / name), "in", "300k")


def add_job(name: str) -> None:
    def test(box: Sandbox) -> None:
        write_input(box, text if name == "wordcount" else patents)
        box.environment["INPUT"] = "in"
        wanted = box.job(str(EXAMPLES / name / "job")).output()
        require(wanted, "there is no output")
        same(records(run_parallel(box, name).succeeded().stdout), records(wanted))

    add(f"{name} gives kvjob's records", test)


def add_failure(row: bytes, tool: str) -> None:
    def test(box: Sandbox) -> None:
        write_input(box, patents)
        box.write("in", (box.folder / "in").read_bytes() + row)
        run_parallel(box, "country-claims").failed(f"{tool}: ")

    add(f"a failure of {tool} fails the job", test)


add_job("wordcount")
add_job("country-claims")
add_failure(b"too,short\n", "kvsplit")
add_failure(BAD_ROW, "kvsum")
tap.main()
