"""Run the examples in the README, doc/ and the manual pages.

Each block runs in its own copy of doc/samples.

- A transcript, with `$ ` before its commands, must print what it shows,
  messages included.
- Any other command must succeed, and fill the folder that its -output names.
  One that builds or tests the project cannot run inside the tests, so its
  scripts and make targets must only exist.

Hadoop commands go to local kvjob.  With --hadoop, as the first argument, they
go to the `mapred` on PATH instead, and nothing else is run.
"""

import os
import re
import shutil
import sys
from functools import partial
from pathlib import Path

import tap
from cases import Case, parse, verify
from manual import MARKDOWN, ROFF, TOP, Block, shell_blocks

ON_HADOOP = sys.argv[1:2] == ["--hadoop"]
FOR_HADOOP = re.compile(r"^mapred streaming| --hadoop\b")
BUILDS = re.compile(r"(make|tests/|\.ci/|doc/examples/quickstart)")
ANY_MESSAGE = ""


def enter_samples() -> None:
    for file in (TOP / "doc/samples").rglob("*.*"):
        copy = file.relative_to(TOP / "doc/samples")
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    Path("book.txt").symlink_to("books/hen.txt")
    Path("doc").symlink_to(TOP / "doc")
    os.environ["PARALLEL_HOME"] = os.getcwd()


def check_transcript(block: Block) -> None:
    enter_samples()
    for case in parse(block.text):
        case.prelude = "exec 2>&1\n"
        verify(case)


def check_command(command: str) -> None:
    if command.startswith("parallel ") and not shutil.which("parallel"):
        raise tap.Skip("GNU parallel is missing")
    enter_samples()
    if not ON_HADOOP:
        command = command.replace("mapred streaming", "kvjob").replace(" --hadoop", "")
    verify(Case(f"{{ {command}\n}} >printed", message=ANY_MESSAGE))
    if " --explain" in command:
        tap.require("mapred streaming" in Path("printed").read_text(), "no plan")
    elif output := re.search(r" -output (\S+)", command):
        folder = Path(output[1])
        tap.require((folder / "_SUCCESS").exists(), "the job did not finish")
        size = sum(part.stat().st_size for part in folder.glob("part-*"))
        tap.require(size, "the job wrote no records")


def check_build_command(command: str) -> None:
    for script in re.findall(r"(?:tests|doc|\.ci)/[\w/.-]+", command):
        tap.require(os.access(TOP / script, os.X_OK), f"cannot run {script}")
    rules = (TOP / "Makefile.in").read_text(encoding="utf-8")
    for target in re.findall(r"\bmake ([a-z-]+)", command):
        tap.require(f"\n{target}:" in rules, f"there is no target {target}")


def add_commands(block: Block) -> None:
    for command in re.findall(r"(?:.*[\\|]\n)*.+", block.text):
        if FOR_HADOOP.search(command) or not ON_HADOOP:
            check = check_build_command if BUILDS.match(command) else check_command
            tap.add(f"{block}: {command}", partial(check, command))


def add_file(file: Path) -> None:
    for block in shell_blocks(file):
        if block.text.startswith("$ "):
            if not ON_HADOOP:
                name = block.text.partition("\n")[0]
                tap.add(f"{block}: {name}", partial(check_transcript, block))
        else:
            add_commands(block)


for source in MARKDOWN + ROFF:
    add_file(source)
sys.exit(tap.run(sys.argv[1 + ON_HADOOP :]))
