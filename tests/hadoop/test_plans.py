"""Random pipelines, split and partitioned on this machine, print what bash does."""

import gzip
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import mkdtemp

import tap
from harness import randomly
from piping import piped, require_pipes_result
from sandbox import Sandbox

# Stages for records of two keys and a number.  {H} is -H if there is a header.
KEEPING = [
    "kvsplit {N} -f 2,1,3", "kvsplit {N} -m '3>-20'", "kvmap {N} '$1, $2, $3 * 2'",
    "kvsum {H} -k2", "kvsum {H} -k2 --keep-order", "kvsum {H} -k2 -a", "kvmax {H} -v3 -n2",
    "kvmax {H} -k0 -v3 -n20", "kvuniq {H}", "kvuniq {H} -k1", "kvuniq {H} -k2 -c",
    "kvuniq {H} -k2 -d", "kvgroup {H} -k2 -u -c", "kvstat {H} -k2 -o median",
    "kvstat {H} -k2 -o last:3", "kvsort {H}", "kvsort {H} -k3,3nr", "kvsort {H} -s -k2,2",
    "kvsort {H} -s -k1,1r --top 40", "kvwindow {H} -o cumsum:3 | kvsplit {N} -f 1,2,4",
    "kvjoin {H} {table} | kvsplit {N} -f 4,2,3", "kvjoin {H} -v {table}",
    "kvjoin {H} <(kvuniq {H} -k1 {table}) | kvsplit {N} -f 1,4,3",
    "linesample {H} -p 90 -k1 -s3", "head -n 60", "perline sed s/a/A/", "cat",
]
ENDING = [
    "kvuniq {H} -c", "kvgroup {H}", "kvgroup {H} -k2 -s -j,", "kvstat {H} -k2", "kvprint {H}",
    "kvstat {H} -k0 -o sd:3,distinct:1", "kvwindow {H} -k2 -o row,lag:3,sum:3", "wc -l", "tac",
    "kvjoin {H} --left {table}", "wordtok -c", "kvsplit -f1 | kvuniq -c", "kvsplit -f 1,3 | kvsum --skip-bad",
    "kvsplit | kvgroup -u | kvjoin table", "kvsplit | kvgroup -u | kvwindow -o row",
    "kvsplit -f 1,2 | perline tr '\\t' , | kvgroup -t, -u", "linesample -n 7 | wc -l",
]


@dataclass
class Input:
    first: str
    header: bool


def write_input(box: Sandbox, random: Random) -> Input:
    keys = [*"abcdefg", "é", "a b", "x\\n", "10", "9"]
    is_csv, header = random.random() < 0.5, random.random() < 0.5
    for name in range(random.randint(1, 3)):
        rows = [[random.choice(keys), random.choice(keys[:5]), str(random.randint(-90, 900) / 10)]
                for _ in range(random.choice([0, 3, 150]) if name else 100)]
        rows = [["one", "two", "n"]] * (is_csv or header) + rows
        if is_csv and name:
            rows = [row[::-1] for row in rows]
        end = random.choice(["\n", "\r\n"])
        data = "".join(("," if is_csv else "\t").join(row) + end for row in rows).encode()
        box.write(f"in/{name}", gzip.compress(data) if random.random() < 0.2 else data)
    table = "".join(f"{random.choice(keys)}\tv{n % 5}\n" for n in range(9)).encode()
    box.write("table", table)
    box.write("headed", b"key\tv\n" + table)
    if is_csv:
        return Input(f"kvsplit {'-N' if header else ''} -f one,two,n", header)
    first = [stage for stage in KEEPING if stage.startswith("kv")]
    return Input(random.choice(first), header)


def compose(random: Random, source: Input) -> str:
    stages = [source.first, *random.choices(KEEPING, k=random.randint(0, 3))]
    stages += random.choices(ENDING, k=random.randint(0, 1))
    head, bar, tail = stages[0].partition(" | ")
    stages[0] = f"{head} in/*{bar}{tail}"
    return " | ".join(stages).format(H="-H" * source.header, N="-H -N" * source.header,
                                     table="headed" if source.header else "table")


@randomly(10, map(str, range(5)))
def job_prints_what_the_pipe_does(random: Random, _: str) -> None:
    for _attempt in range(20):
        box = Sandbox(Path(mkdtemp(dir=".")).resolve())
        pipeline = compose(random, write_input(box, random))
        if piped(box, pipeline):
            break
    options = ["-numReduceTasks", random.choice("12335")]
    options += random.choice([[], ["-Dkvjob.ship.limit=0"]])
    require_pipes_result(box, pipeline, *options, split=random.choice([400, 900, 9000]),
                         printing=random.random() < 0.5)


tap.main()
