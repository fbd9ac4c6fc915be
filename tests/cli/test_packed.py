"""Compressed input, in any members and files, whole or damaged."""

import bz2
import gzip
import io
import lzma
import shutil
from collections.abc import Callable
from pathlib import Path
from random import Random

import harness
import tap
from harness import randomly


def named_gzip(data: bytes) -> bytes:
    """With a name, an extra field and a comment in the header."""
    packed = io.BytesIO()
    with gzip.GzipFile("name", "w", 1, packed) as member:
        member.write(data)
    whole = packed.getvalue()
    head = whole[:3] + b"\x1c" + whole[4:10]
    return head + b"\x06\0BC\x02\0..name\0comment\0" + whole[15:]


def zstd(data: bytes) -> bytes:
    if not shutil.which("zstd"):
        raise tap.Skip("zstd is not installed")
    return harness.output_of(harness.execute(["zstd", "-1"], data))


PACKERS: dict[str, Callable[[bytes], bytes]] = {
    "gzip": named_gzip,
    "bzip2": lambda data: bz2.compress(data, 1),
    "xz": lambda data: lzma.compress(data, preset=0),
    "zstd": zstd,
}


def lines(random: Random, count: int) -> bytes:
    return b"".join(b"%d\n" % random.getrandbits(40) for _ in range(count))


def in_members(random: Random, name: str, data: bytes) -> bytes:
    cuts = sorted(random.choices(range(len(data) + 1), k=random.choice([0, 1, 4])))
    return b"".join(
        PACKERS[name](data[start:end])
        for start, end in zip([0, *cuts], [*cuts, len(data)])
    )


@randomly(4, PACKERS)
def many_files_keep_their_order(random: Random, name: str) -> None:
    texts = [lines(random, random.choice([0, 3, 4000])) for _ in range(9)]
    for number, text in enumerate(texts):
        plain = random.random() < 0.2
        Path(str(number)).write_bytes(text if plain else in_members(random, name, text))
    options = [f"--parallel={random.choice([1, 2, 5])}", *map(str, range(9))]
    env = {"KVUTILS_BLOCK_SIZE": str(random.choice([50, 1000, 262144]))}
    whole = b"".join(texts)
    harness.require_output(harness.execute(["kvsplit", *options], env=env), whole)
    sample = ["linesample", "-n", "20", "-s", "1"]
    wanted = harness.output_of(harness.execute(sample, whole))
    harness.require_output(harness.execute(sample + options, env=env), wanted)


@randomly(2, PACKERS)
def large_stream_from_a_pipe(random: Random, name: str) -> None:
    text = lines(random, 50000)
    outcome = harness.execute(
        ["kvsplit", "--parallel=3"], in_members(random, name, text)
    )
    harness.require_output(outcome, text)


@randomly(12, PACKERS)
def cut_or_damaged(random: Random, name: str) -> None:
    packed = bytearray(PACKERS[name](lines(random, 300)))
    if random.random() < 0.5:
        del packed[random.choice([random.randrange(10, len(packed)), -1, -4]) :]
    else:
        packed[random.randrange(200, len(packed) - 20)] ^= 1 << random.randrange(8)
    Path("broken").write_bytes(packed)
    outcome = harness.execute(["kvuniq", "--skip-bad", "broken"])
    harness.require_error(outcome, f"broken: the {name} data is (cut short|damaged)")
    harness.require_equal(outcome.stdout, b"", harness.describe(outcome))


tap.main()
