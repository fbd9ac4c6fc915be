"""However a file was saved, every tool gives the clean file's result."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

import harness
import jobs
import tap
from harness import Setting
from reference.records import BOM

CLEAN = jobs.records(12)
LINES = CLEAN.splitlines()
SETTINGS = [Setting(from_file=True)] + [
    Setting(threads=2, block_size=size, from_file=size % 2 == 0)
    for size in (1, 2, 3, 8, 9)
]


def ended(*ends: bytes) -> bytes:
    return b"".join(line + end for line, end in zip(LINES, cycle(ends)))


SAME_LINES = [
    ended(b"\r\n"),
    ended(b"\r"),
    ended(b"\r", b"\n", b"\r\n"),
    CLEAN[:-1],
    BOM + CLEAN,
    BOM + ended(b"\r\n" + BOM, b"\r" + BOM, b"\n"),
    BOM + BOM + CLEAN,
    CLEAN + BOM,
]
WITH_BLANK_ROWS = [
    b"\n" + ended(b"\n\n"),
    ended(b"\r\r\n", b"\n\r"),
    ended(b"\n\t\n", b"\r\n \t \t\r\n", b"\n" + BOM + b"\n") + b" ",
]


def require_clean_result(job: str, files: list[bytes]) -> None:
    for data in files:
        for setting in SETTINGS:
            outcome = setting.run(jobs.command(job), data)
            harness.require_output(outcome, jobs.expected(job, CLEAN))


@tap.each(jobs.JOBS)
def line_ends_and_boms(job: str) -> None:
    require_clean_result(job, SAME_LINES)


@tap.each(job for job in jobs.JOBS if not re.match("kvuniq|linesample|kvsort", job))
def blank_rows(job: str) -> None:
    require_clean_result(job, WITH_BLANK_ROWS)


KEEP_EMPTY_FIELDS = "kvsplit --q|linesample|kvjoin|kvsort|kvwindow|kvprint"


@tap.each(job for job in jobs.JOBS if not re.match(KEEP_EMPTY_FIELDS, job))
def trailing_separators(job: str) -> None:
    require_clean_result(job, [ended(b"\t\n", b"\n", b"\t\t\r\n")])


@tap.each(jobs.JOBS)
def empty_file(job: str) -> None:
    for data in (b"", BOM):
        for setting in SETTINGS[:2]:
            harness.require_output(setting.run(jobs.command(job), data), b"")
        Path("empty").write_bytes(data)
        outcome = harness.execute([*jobs.command(job), "empty", "-", "empty"], CLEAN)
        harness.require_output(outcome, jobs.expected(job, CLEAN))


@tap.each(job for job in jobs.JOBS if not {"-w", "--json"} & set(job.split()))
def other_encodings_pass_unchanged(job: str) -> None:
    for key in (
        b"k\0k",
        "kö".encode("latin-1"),
        "k北京".encode("gbk"),
        "ko\u0308".encode(),
    ):
        data = b"".join(b"%s\t%d\n" % (key, number) for number in range(30))
        outcome = harness.execute(jobs.command(job), data)
        harness.require_output(outcome, jobs.expected(job, data))
        tap.require(key in outcome.stdout, f"{key!r} is lost")


def zipped(data: bytes) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as folder:
        folder.writestr("data", data)
    return archive.getvalue()


def zstd_frame(data: bytes) -> bytes:
    """A frame of one raw block, for under 256 bytes of data."""
    block_header = (len(data) << 3 | 1).to_bytes(3, "little")
    return b"\x28\xb5\x2f\xfd\x20" + bytes([len(data)]) + block_header + data


PACKERS: list[Callable[[bytes], bytes]] = [
    gzip.compress,
    bz2.compress,
    lzma.compress,
    zstd_frame,
    lambda data: ("\ufeff" + data.decode()).encode("utf-16-le"),
    lambda data: ("\ufeff" + data.decode()).encode("utf-16-be"),
]


@tap.each(jobs.JOBS)
def packed_input(job: str) -> None:
    half = len(CLEAN) // 2
    members = [pack(CLEAN[:half]) + pack(CLEAN[half:]) for pack in PACKERS[:4]]
    for data in members + [pack(CLEAN) for pack in PACKERS[4:]]:
        for setting in SETTINGS[:2]:
            outcome = setting.run(jobs.command(job), data)
            harness.require_output(outcome, jobs.expected(job, CLEAN))


@tap.each(jobs.JOBS)
def archive_is_refused_by_name(job: str) -> None:
    Path("clean").write_bytes(CLEAN)
    Path("input").write_bytes(zipped(CLEAN))
    outcome = harness.execute([*jobs.command(job), "clean", "input"])
    harness.require_error(outcome, "input: .*zip archive.*unzip")


tap.main()
