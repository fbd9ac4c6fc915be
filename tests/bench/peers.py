"""The programs that we race: installing them and finding out which work."""

import os
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from places import PEERS, SETUP


@dataclass(frozen=True)
class Peer:
    """A package; `install` is a shell command that puts it in folder $DIR."""

    name: str
    programs: str
    install: str
    version: str
    shares: str = ""

    @property
    def folder(self) -> Path:
        return PEERS / (self.shares or self.name)


def engine(name: str, module: str, attribute: str = "__version__") -> Peer:
    """All three, and the maker of TPC-H's data, share one Python."""
    packages = "chdb duckdb polars tpchgen-cli"
    return Peer(
        name,
        "python",
        f'python3 -m venv "$DIR" && "$DIR/bin/pip" install {packages}',
        f"python -c 'import {module}; print({module}.{attribute})'",
        "engines",
    )


def conda(package: str) -> str:
    return f'micromamba create -q -y -p "$DIR" -c conda-forge {package}'


def crate(arguments: str) -> str:
    return f'cargo install --locked --root "$DIR" {arguments}'


ALL = (
    engine("ClickHouse", "chdb", "engine_version"),
    engine("DuckDB", "duckdb"),
    engine("Polars", "polars"),
    Peer(
        "tsv-utils",
        "csv2tsv tsv-filter tsv-join tsv-sample tsv-select tsv-summarize tsv-uniq",
        conda("tsv-utils"),
        "tsv-select --version",
    ),
    Peer("datamash", "datamash", conda("datamash"), "datamash --version"),
    Peer(
        "coreutils", "cut join sort tail tr uniq", conda("coreutils"), "sort --version"
    ),
    Peer(
        "mawk", "mawk", f"{shlex.quote(str(SETUP))} --packages mawk", "mawk -W version"
    ),
    # frawk's default features need nightly Rust and LLVM 12, and its compiler
    # panics unless each of its own functions has a single address.
    Peer(
        "frawk",
        "frawk",
        crate(
            "frawk --no-default-features --features use_jemalloc,allow_avx2"
            " --config profile.release.codegen-units=1"
        ),
        "frawk --version",
    ),
    Peer("xan", "xan", crate("xan"), "xan --version"),
    Peer("huniq", "huniq", crate("huniq"), "huniq --version"),
)

# The peers' folders come first, so that an installed peer hides the system's.
PATH = os.pathsep.join(
    [*(str(peer.folder / "bin") for peer in ALL), os.environ["PATH"]]
)


def install(peer: Peer) -> None:
    """Try once to install PEER.  Its log marks the attempt, good or bad."""
    log = peer.folder.with_suffix(".txt")
    if log.exists():
        return
    print(f"bench: installing {peer.name}", file=sys.stderr)
    PEERS.mkdir(parents=True, exist_ok=True)
    attempt = subprocess.run(
        peer.install,
        shell=True,
        env=os.environ | {"DIR": str(peer.folder)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    log.write_bytes(attempt.stdout)


def version(peer: Peer) -> str | None:
    """The version number of PEER, or None if it does not run."""
    answer = subprocess.run(
        peer.version,
        shell=True,
        env=os.environ | {"PATH": PATH},
        capture_output=True,
        text=True,
    )
    if answer.returncode:
        return None
    number = re.search(r"\d+(\.\d+)+", answer.stdout)
    return number[0] if number else "(unknown version)"


def prepare(programs: set[str]) -> dict[str, str]:
    """Install the peers that have PROGRAMS; return the versions that work."""
    versions = {}
    for peer in ALL:
        if programs.isdisjoint(peer.programs.split()):
            continue
        install(peer)
        if number := version(peer):
            versions[peer.name] = number
        else:
            print(
                f"bench: {peer.name} is missing and left out;"
                f" read {peer.folder}.txt, and delete it to try again",
                file=sys.stderr,
            )
    return versions


def missing_programs(versions: dict[str, str]) -> set[str]:
    absent = [peer for peer in ALL if peer.name not in versions]
    return {program for peer in absent for program in peer.programs.split()}
