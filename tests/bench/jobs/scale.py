"""How time and memory grow: larger inputs, spills, threads and awkward data."""

from job import Baseline, Job, Rival
from jobs.dialects import TAB
from jobs.families import CENTS


def with_option(command: str, option: str) -> str:
    """COMMAND with OPTION for its last stage."""
    start = command.removesuffix(" $IN")
    return f"{start} {option}{command[len(start) :]}"


def budgeted(command: str, mib: int) -> str:
    return with_option(command, f"-S {mib}M")


def tenfold(name: str, command: str, source: str, budget: int) -> Job:
    command = budgeted(command, budget)
    tenth = Baseline(
        "a tenth of the input", command, source.replace(".", "-tenth."), 12
    )
    return Job(
        f"scale/tenfold-{name}",
        command,
        source,
        baseline=tenth,
    )


def spill(name: str, command: str, source: str, budget: int, *rivals: Rival) -> Job:
    in_memory = Baseline(
        "no spill", budgeted(command, 4096), source, 2, same_answer=True
    )
    return Job(
        f"scale/spill-{name}",
        budgeted(command, budget),
        source,
        rivals,
        target=1,
        baseline=in_memory,
    )


def threads(name: str, command: str, source: str, count: int, gain: float) -> Job:
    """The same on COUNT threads as on one, for time, CPU time and memory."""
    alone = with_option(command, "--parallel=1")
    return Job(
        f"threads/{name}-{count}",
        with_option(command, f"--parallel={count}"),
        source,
        baseline=Baseline("one thread", alone, source, 1 / gain, same_answer=True),
    )


def awkward(name: str, command: str, source: str, plain: str) -> Job:
    """The same command on ordinary input of the same size."""
    ordinary = Baseline("plain input", command, plain, 4)
    return Job(f"slow/{name}", command, source, baseline=ordinary)


GROUPING = [
    ("kvsum", "kvsum $IN", "amounts.tsv"),
    ("kvgroup", "kvgroup -u $IN", "amounts.tsv"),
    ("wordtok-c", "wordtok -c $IN", "english.txt"),
]
SPILLING = [(f"{name}-32m", budgeted(c, 32), source) for name, c, source in GROUPING]
DEVIATION = ("kvstat-sd", "kvstat -o sd $IN", "decimals.tsv")

WHO_CITES = "kvsplit -d, -H -f2,1 $IN | kvgroup -s -j,"

JOBS = [
    tenfold("wordtok-c", "wordtok -c $IN", "english.txt", 32),
    tenfold("kvsum", "kvsum $IN", "amounts.tsv", 32),
    tenfold("kvgroup", WHO_CITES, "citations.csv", 32),
    tenfold("kvgroup-u", "kvgroup -u $IN", "amounts.tsv", 32),
    tenfold("kvstat", "kvstat $IN", "weather.tsv", 32),
    spill("kvsum-large", "kvsum $IN", "amounts.tsv", 64),
    spill(
        "kvsum",
        "kvsum $IN",
        "amounts-50m.tsv",
        16,
        Rival(f"sort -S 16M -s -t {TAB} -k1,1 $IN | datamash -g 1 sum 2", CENTS),
    ),
    spill(
        "kvgroup",
        "kvgroup -s -j, $IN",
        "amounts-50m.tsv",
        16,
        Rival("sort -S 16M $IN | datamash -g 1 collapse 2"),
    ),
    spill("kvuniq", "kvuniq $IN", "distinct.tsv", 16, Rival("sort -S 16M -u $IN")),
    spill("kvgroup-hot-key", "kvgroup -s $IN", "hot.tsv", 8),
    spill("kvstat-median", "kvstat -o median $IN", "weather-50m.tsv", 8),
    *(threads(*job, 2, 1.7) for job in [*GROUPING, *SPILLING, DEVIATION]),
    *(threads(*job, 16, 1) for job in GROUPING),
    awkward("exponents", "kvsum $IN", "exponents.tsv", "weather-50m.tsv"),
    awkward("extremes", "kvsum $IN", "extremes.tsv", "weather-50m.tsv"),
    awkward("money", "kvsum $IN", "money.tsv", "weather-50m.tsv"),
    awkward("russian", "wordtok -w -l $IN", "russian.txt", "english-50m.txt"),
    awkward("quoted", "kvsplit -d, -f2,4 $IN", "quoted.csv", "patents-50m.csv"),
]
