"""The input files, each made by a shell command when it is first wanted."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import peers
from places import HERE, INPUTS, SETUP

MB = 1_000_000
FORTUNES = "/usr/share/games/fortunes"


@dataclass(frozen=True)
class Recipe:
    """A command that prints an input, run in the folder of inputs."""

    command: str
    needs: tuple[str, ...] = ()
    package: str = ""
    peer: peers.Peer | None = None


def generated(shape: str, rows: int) -> Recipe:
    return Recipe(f"./generate {shape} {rows}", ("generate",))


def derived(source: str, command: str) -> Recipe:
    return Recipe(f"<{source} {command}", (source,))


def first(size: int, source: str) -> Recipe:
    """The whole lines in the first SIZE bytes."""
    return derived(source, f"head -c {size} | sed '$d'")


def repeated(times: int, command: str, package: str) -> Recipe:
    return Recipe(f"for _ in $(seq {times}); do {command}; done", (), package)


def tpch(table: str) -> Recipe:
    return Recipe(f"tpchgen-cli csv -s 0.5 -T {table} --stdout", peer=peers.ALL[0])


def values(expression: str) -> Recipe:
    """The stations, with values that mawk makes of their temperatures."""
    program = f"{{ print $1, {expression} }}"
    command = rf"mawk -F '\t' -v OFS='\t' '{program}' | sed -n 1,2700000p"
    return derived("weather-50m.tsv", command)


# xan reads a file in parallel only if its name ends in .csv or .tsv.
RECIPES = {
    # The dictionary holds three bytes that are not UTF-8; DuckDB refuses them.
    "english.txt": repeated(
        5,
        r"{ zcat /usr/share/dictd/gcide.dict.dz; echo; } | tr -d '\200-\377'",
        "dict-gcide",
    ),
    "russian.txt": repeated(14, rf"cat {FORTUNES}/ru/*.u8 | tr -d '\r'", "fortunes-ru"),
    "chinese.txt": repeated(
        24,
        rf"cat {FORTUNES}/{{chinese,song100,tang300}} | sed 's/\x1b\[[0-9;]*m//g'",
        "fortunes-zh",
    ),
    "patents.csv": generated("patents", 2_923_922),
    "citations.csv": generated("citations", 16_522_438),
    "amounts.tsv": generated("amounts", 10_000_000),
    "amounts-sorted.tsv": derived("amounts.tsv", r"sort -s -t $'\t' -k1,1"),
    "weather.tsv": generated("weather", 16_000_000),
    "patents.csv.gz": derived("patents.csv", "gzip"),
    "groupby.csv": generated("groupby", 5_000_000),
    "purchases.jsonl": generated("purchases", 1_100_000),
    "export.csv": generated("export", 2_200_000),
    "access.log": generated("log", 1_700_000),
    **{f"{name}.csv": tpch(name) for name in "lineitem orders part customer".split()},
    "stations.tsv": derived(
        "weather-1m.tsv", r"cut -f1 | sort -u | sed -n '1~2{p;=}' | paste - -"
    ),
    # A tenth of the rows and, except for the stations, about a tenth of the keys.
    "english-tenth.txt": first(20 * MB, "english.txt"),
    "citations-tenth.csv": generated("citations", 1_652_244),
    "amounts-tenth.tsv": generated("amounts", 1_000_000),
    "weather-tenth.tsv": generated("weather", 1_600_000),
    # About 50 MB each.
    "english-50m.txt": first(50 * MB, "english.txt"),
    "patents-50m.csv": generated("patents", 620_000),
    "citations-50m.csv": first(50 * MB, "citations.csv"),
    "weather-50m.tsv": first(50 * MB, "weather.tsv"),
    "amounts-50m.tsv": generated("amounts", 2_200_000),
    "amounts-50m-sorted.tsv": derived("amounts-50m.tsv", r"sort -s -t $'\t' -k1,1"),
    "english-crlf.txt": derived("english-50m.txt", r"sed 's/$/\r/'"),
    "patents-crlf.csv": derived("patents-50m.csv", r"sed 's/$/\r/'"),
    "weather-crlf.tsv": derived("weather-50m.tsv", r"sed 's/$/\r/'"),
    "weather-semicolon.csv": derived("weather-50m.tsv", r"tr '\t' ';'"),
    "weather-dirty.tsv": derived("weather-50m.tsv", r"sed '0~100s/$/?/'"),
    "documents.tsv": derived(
        "english-50m.txt", r"""mawk 'NF { print "d" NR "\t" $0 }'"""
    ),
    "accounts.tsv": derived(
        "amounts-50m.tsv", r"""mawk '!seen[$1]++ && NR % 2 { print $1 "\t" NR }'"""
    ),
    "prices.tsv": derived("amounts.tsv", "cut -f2"),
    "exponents.tsv": values('$2 "e-" 1 + NR * NR % 31'),
    "extremes.tsv": values('$2 "e" NR * NR % 601 - 300'),
    "money.tsv": values('sprintf("$%d,%03d.50", 1 + NR % 9, NR % 1000)'),
    "columns.csv": generated("columns", 58_000),
    "decimals.tsv": generated("decimals", 1_900_000),
    "distinct.tsv": generated("distinct", 2_200_000),
    "events.tsv": generated("events", 1_200_000),
    "hot.tsv": generated("hot", 2_300_000),
    "log.txt": generated("log", 350_000),
    "multiline.csv": generated("multiline", 440_000),
    "quoted.csv": generated("quoted", 670_000),
    "sales.tsv": generated("sales", 1_400_000),
    "tags.txt": generated("tags", 1_500_000),
    "urls.tsv": generated("urls", 480_000),
    # Small.
    "english-1m.txt": first(MB, "english.txt"),
    "patents-1m.csv": generated("patents", 12_400),
    "citations-1m.csv": first(MB, "citations.csv"),
    "weather-1m.tsv": first(MB, "weather.tsv"),
    "amounts-1m.tsv": generated("amounts", 43_000),
    "english-1k.txt": first(1024, "english.txt"),
    "citations-1k.csv": first(1024, "citations.csv"),
    "weather-1k.tsv": first(1024, "weather.tsv"),
    "stations-1k.tsv": first(1024, "stations.tsv"),
}


def build_generator(program: Path) -> None:
    source = HERE / "generate.c"
    subprocess.run(["cc", "-O2", "-o", program, source, "-lm"], check=True)


def follow(recipe: Recipe, output: Path) -> None:
    for name in recipe.needs:
        make(name)
    if recipe.package:
        subprocess.run([SETUP, "--packages", recipe.package], check=True)
    if recipe.peer:
        peers.install(recipe.peer)
    with output.open("wb") as stream:
        subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", recipe.command],
            stdout=stream,
            cwd=INPUTS,
            env=os.environ | {"LC_ALL": "C", "PATH": peers.PATH},
            check=True,
        )


def make(name: str) -> Path:
    """Return the path of input NAME, making the file if it is missing."""
    path = INPUTS / name
    # The generator may have gained shapes since it was built.
    if not path.exists() or name == "generate":
        print(f"bench: making {path}", file=sys.stderr)
        INPUTS.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".part")
        if name == "generate":
            build_generator(unfinished)
        else:
            follow(RECIPES[name], unfinished)
        unfinished.rename(path)
    return path
