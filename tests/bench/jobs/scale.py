"""How time and memory grow: larger inputs, spills and budgets."""

from job import Baseline, Job, Rival
from jobs.dialects import TAB
from jobs.families import CENTS

# In MiB: what a reducer may use beyond its budget, and a mapper's thread.
ALLOWANCE = 16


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
        memory=budget + ALLOWANCE,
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
        memory=budget + ALLOWANCE,
    )


def mapper(name: str, command: str, source: str) -> Job:
    return Job(
        f"scale/mapper-{name}",
        with_option(command, "--parallel=2"),
        source,
        memory=2 * ALLOWANCE,
    )


WHO_CITES = "kvsplit -d, -H -f2,1 $IN | kvgroup -s -j,"

JOBS = [
    tenfold("wordtok-c", "wordtok -c $IN", "english.txt", 128),
    tenfold("kvsum", "kvsum $IN", "amounts.tsv", 32),
    tenfold("kvgroup", WHO_CITES, "citations.csv", 32),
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
    mapper("wordtok", "wordtok -w -l $IN", "english.txt"),
    mapper("kvsplit", "kvsplit -d, -H $IN", "patents.csv"),
    mapper("linesample", "linesample -p 10 -s 1 $IN", "citations.csv"),
]
