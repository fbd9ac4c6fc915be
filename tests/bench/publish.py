"""Writing the stored results into the manual."""

import re
import sys

import chart
import report
from job import Job
from places import ROOT
from results import Results, Row

PAGE = ROOT / "doc" / "performance.md"
CHART = ROOT / "doc" / "performance.svg"


def _fill(page: str, name: str, text: str) -> str:
    """PAGE with TEXT between the two marker comments for NAME."""
    begin, end = f"<!-- bench {name} -->", f"<!-- end {name} -->"
    pattern = re.compile(f"{begin}.*{end}", re.DOTALL)
    if not pattern.search(page):
        sys.exit(f"bench: {PAGE} lacks the markers {begin} and {end}")
    return pattern.sub(lambda _: f"{begin}\n{text}\n{end}", page)


def _complete(jobs: list[Job], results: Results) -> list[report.Entry]:
    entries = [(job, results.rows.get(job.name, Row())) for job in jobs]
    if unfit := [
        job.name
        for job, row in entries
        if row.problem or not row.ours or report.unraced(job, row)
    ]:
        sys.exit(
            f"bench: no good result for {len(unfit)} jobs, the first {unfit[0]}; run them"
        )
    if len({row.build for _, row in entries}) > 1:
        print("bench: warning: the rows come from different builds", file=sys.stderr)
    return entries


def publish(jobs: list[Job], results: Results) -> None:
    groups = report.by_group(_complete(jobs, results))
    peers = ", ".join(f"{name} {number}" for name, number in results.versions.items())
    page = _fill(
        PAGE.read_text("utf-8"),
        "machine",
        f"- Machine: {results.machine}.\n- Peers: {peers}.",
    )
    caption = "Our speed on the headline jobs, as a multiple of the fastest peer's"
    page = _fill(page, "chart", f"![{caption}]({CHART.name})")
    for name, entries in groups.items():
        page = _fill(
            page, name, f"{report.summary(entries)}\n\n{report.tables(entries)}"
        )
    PAGE.write_text(page, "utf-8")
    CHART.write_text(chart.draw(groups["headline"]), "utf-8")
