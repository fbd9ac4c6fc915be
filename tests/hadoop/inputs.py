"""Large made-up inputs for the jobs of doc/examples."""

import random
from collections.abc import Callable, Iterator

from sandbox import EXAMPLES, Sandbox


def text(draw: random.Random) -> Iterator[str]:
    stems = ["the", "The", "tide,", "café", "CAFÉ", "net's", "море", "(salt)"]
    for _ in range(12_000):
        words = (draw.choice(stems) + str(draw.randrange(9000)) for _ in range(draw.randrange(12)))
        yield " ".join(words)


def citations(draw: random.Random) -> Iterator[str]:
    yield '"CITING","CITED"'
    for n in range(60_000):
        yield f"{4_000_000 + n // 5},{draw.randrange(990_000, 1_020_000)}"


def patents(draw: random.Random) -> Iterator[str]:
    yield (EXAMPLES / "input/patents/1981.csv").read_text().splitlines()[0]
    for n in range(120_000):
        country = draw.choice(["US", "US", "JP", "DE", "FR", "SE", "BE"])
        claims = draw.choice(["", draw.randrange(1, 10), draw.randrange(1, 900)])
        yield f'{4_000_000 + n},1981,7676,1979,"{country}","",,1,{claims},269,6,69' + "," * 11


def write_input(box: Sandbox, lines: Callable[[random.Random], Iterator[str]]) -> None:
    box.write("in", "".join(line + "\n" for line in lines(random.Random(1))).encode())
