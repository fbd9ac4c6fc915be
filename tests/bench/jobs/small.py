"""Small inputs: the cost of starting, and the classic jobs on 1 MB."""

from dataclasses import replace

from job import Baseline, Job, Rival
from jobs import headline
from jobs.dialects import NO_HEADER


def start(command: str, source: str, table: str = "") -> Job:
    cat = Baseline("cat", "cat $IN", source, 2)
    return Job(
        f"small/{command.split()[0]}-1k", command, source, table=table, baseline=cat
    )


# Headline jobs that use most tools between them, each with the further rivals
# that stand a chance only where sorting is cheap.
CLASSICS: dict[str, tuple[Rival, ...]] = {
    "wordtok-c": (),
    "wordtok": (),
    "claims": (),
    "cited": (),
    "cited-distinct": (Rival("cut -d, -f2 $IN | sort -u", NO_HEADER),),
    "cited-groups": (
        Rival(
            "tsv-select -d, -f 2,1 $IN | tr , '\t' | sort | datamash -g 1 collapse 2",
            NO_HEADER,
        ),
    ),
    "kvsum": (),
    "kvmax": (),
    "kvstat": (),
    "linesample-p": (),
    "sort": (Rival("sort -t '\t' -k2n $IN"),),
}


def shrunk(name: str, more_rivals: tuple[Rival, ...]) -> Job:
    job = next(job for job in headline.JOBS if job.name == f"headline/{name}")
    return replace(
        job,
        name=f"small/{name}-1m",
        input=job.input.replace(".", "-1m."),
        rivals=more_rivals + job.rivals,
        target=1,
    )


JOBS = [
    start("wordtok $IN", "english-1k.txt"),
    start("kvsplit -d, -H -f2 $IN", "citations-1k.csv"),
    start("linesample -n 5 -s 1 $IN", "citations-1k.csv"),
    *(
        start(f"{tool} $IN", "weather-1k.tsv")
        for tool in ("kvsum", "kvmax", "kvuniq", "kvgroup", "kvstat", "kvsort")
    ),
    start("kvmap '$1, $2 * 2' $IN", "weather-1k.tsv"),
    start("kvwindow -o cumsum:2 $IN", "weather-1k.tsv"),
    start("kvprint $IN", "weather-1k.tsv"),
    start("kvjoin --left $TABLE $IN", "weather-1k.tsv", "stations-1k.tsv"),
    *(shrunk(*classic) for classic in CLASSICS.items()),
]
