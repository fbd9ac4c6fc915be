"""Writing the stored results into the README and the manual."""

import re
import sys
from pathlib import Path

import report
from job import Job
from places import ROOT
from results import Results, Row

README = ROOT / "README.md"
PAGE = ROOT / "doc" / "performance.md"
TABLE = ROOT / "doc" / "performance.tsv"

# The README has these headline jobs, and the one with the lowest ratio.
SHOWN = "wordtok-c claims cited-groups kvsum json log tpch-6 sort".split()


def _fill(path: Path, name: str, text: str) -> None:
    """Put TEXT between the file's two marker comments for NAME."""
    begin, end = f"<!-- bench {name} -->", f"<!-- end {name} -->"
    page, count = re.subn(
        f"{begin}.*{end}",
        lambda _: f"{begin}\n{text}\n{end}",
        path.read_text("utf-8"),
        flags=re.DOTALL,
    )
    if not count:
        sys.exit(f"bench: {path} lacks the markers {begin} and {end}")
    path.write_text(page, "utf-8")


def _measured(jobs: list[Job], results: Results) -> list[report.Entry]:
    """The jobs with good results, which must include all the headline."""
    entries = []
    for job in jobs:
        row = results.rows.get(job.name, Row())
        if row.ours and not row.problem and not report.unraced(job, row):
            entries.append((job, row))
        elif job.group == "headline":
            sys.exit(f"bench: no good result for {job.name}; run it")
    if len({row.build for _, row in entries}) > 1:
        print("bench: warning: the rows come from different builds", file=sys.stderr)
    return entries


def publish(jobs: list[Job], results: Results) -> None:
    entries = _measured(jobs, results)
    TABLE.write_text(report.tsv(entries), "utf-8")

    headline = [(job, row) for job, row in entries if job.group == "headline"]
    peers = ", ".join(f"{name} {number}" for name, number in results.versions.items())
    _fill(PAGE, "machine", f"- Machine: {results.machine}.\n- Peers: {peers}.")
    _fill(PAGE, "headline", report.markdown(headline))

    weakest = min(headline, key=lambda entry: report.speedup(entry[1]))
    shown = [
        (job, row)
        for job, row in headline
        if job.name.partition("/")[2] in SHOWN and job is not weakest[0]
    ]
    note = f"The last is the weakest of the {len(headline)} headline jobs."
    _fill(README, "readme", f"{report.markdown([*shown, weakest])}\n\n{note}")
