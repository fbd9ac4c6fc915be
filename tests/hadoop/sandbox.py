"""What the job tests share: running kvjob in a check's folder.

KVUTILS_ENGINE holds the option that chooses kvjob's engine, if any.
"""

import os
import re
import select
import signal
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from shutil import which

import tap
from tap import Failure, require

DOC = Path(__file__).resolve().parents[2] / "doc"
EXAMPLES = DOC / "examples"
ENGINE = os.environ.get("KVUTILS_ENGINE", "").split()
ODD = "a b'c\"d $HOME `id` &é"


def same(got: object, wanted: object) -> None:
    require(got == wanted, f"wanted {wanted!r:.600}\n   got {got!r:.600}")


def records(data: bytes) -> list[bytes]:
    """The lines of DATA, for a comparison in which their order is free."""
    return sorted(data.splitlines(keepends=True))


def tool_path(name: str) -> str:
    path = which(name)
    if path is None:
        raise Failure(f"{name} is not on PATH")
    return path


@dataclass
class Run:
    """A command that has ended, and the folder for its part files."""

    status: int
    stdout: bytes
    log: str
    folder: Path

    def succeeded(self) -> "Run":
        require(self.status == 0, f"status {self.status}:\n{self.log[-3000:]}")
        return self

    def parts(self) -> list[bytes]:
        self.succeeded()
        require((self.folder / "_SUCCESS").is_file(), "there is no _SUCCESS")
        return [part.read_bytes() for part in sorted(self.folder.glob("part-*"))]

    def output(self) -> bytes:
        return b"".join(self.parts())

    def said(self, pattern: str) -> None:
        require(re.search(pattern, self.log), f"no {pattern!r} in:\n{self.log[-3000:]}")

    def failed(self, pattern: str, status: int = 1) -> None:
        require(self.status == status, f"status {self.status}:\n{self.log[-3000:]}")
        require(not (self.folder / "_SUCCESS").exists(), "there is a _SUCCESS")
        self.said(pattern)

    def counter(self, name: str) -> int:
        """The job's total, which comes last in the log; 0 if there is none."""
        totals = re.findall(rf"(?m)[\t ]{name} ?= ?(\d+)$", self.log)
        return int(totals[-1]) if totals else 0

    def splits(self) -> int:
        return int(re.findall(r"number of splits:(\d+)", self.log)[0])


class Sandbox:
    """Empty folders under ROOT to run jobs in, and for their temporary files."""

    def __init__(self, root: Path) -> None:
        self.folder = root / "work"
        self.temporary = root / "tmp"
        self.folder.mkdir()
        self.temporary.mkdir()
        self.environment = {**os.environ, "TMPDIR": str(self.temporary), "LC_ALL": "C.UTF-8"}
        self.jobs = 0

    def write(self, name: str, data: bytes, mode: int = 0o644) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        path.chmod(mode)

    def in_splits(self, name: str, count: int) -> tuple[str, str]:
        """The option by which Hadoop cuts the file NAME in COUNT splits."""
        size = (self.folder / name).stat().st_size
        return "-D", f"fs.local.block.size={-(-size // count)}"

    def run(self, *command: str, output: str = "out") -> Run:
        done = subprocess.run(command, cwd=self.folder, env=self.environment, check=False,
                              stdin=subprocess.DEVNULL, capture_output=True, timeout=900)
        log = done.stderr.decode(errors="replace")
        return Run(done.returncode, done.stdout, log, self.folder / output)

    def job(self, *command: str, output: str = "") -> Run:
        """Run COMMAND with a new -output."""
        self.jobs += 1
        output = output or f"out{self.jobs}"
        return self.run(*command, "-output", output, output=output)

    def kvjob(self, *arguments: str, output: str = "") -> Run:
        return self.job("kvjob", *ENGINE, *arguments, output=output)

    def hdfs(self, *arguments: str) -> Run:
        return self.run("hadoop", "fs", *arguments).succeeded()

    def interrupt(self, *command: str) -> None:
        """Signal COMMAND once its task writes to the FIFO `alive`, and see both end."""
        os.mkfifo(self.folder / "alive")
        with (open(os.open(self.folder / "alive", os.O_RDONLY | os.O_NONBLOCK), "rb", 0) as alive,
              subprocess.Popen(command, cwd=self.folder, env=self.environment,
                               stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as job):
            while not select.select([alive], [], [], 0.1)[0]:
                require(job.poll() is None, "the job ended by itself")
            alive.read(100)
            job.terminate()
            same(job.wait(120), -signal.SIGTERM)
            require(select.select([alive], [], [], 60)[0], "the task is still running")

    def require_no_litter(self) -> None:
        same([*self.temporary.glob("kvjob-*"), *self.folder.glob("kvjob-*")], [])

    def streaming(self, tools: str, *arguments: str) -> Run:
        """Run a job on the folder `in` without kvjob, shipping TOOLS."""
        files = ",".join(map(tool_path, tools.split()))
        return self.job("mapred", "streaming", "-files", files, *arguments, "-input", "in")


Test = Callable[[Sandbox], None]


def add(name: str, test: Test) -> None:
    tap.add(name, lambda: test(Sandbox(Path.cwd())))


def sandboxed(test: Test) -> Test:
    """Decorator: make the function a check."""
    add(test.__name__, test)
    return test
