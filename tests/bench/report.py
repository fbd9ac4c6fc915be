"""The results as tables."""

from job import Job
from results import Row, Timing

Entry = tuple[Job, Row]
Cells = dict[str, str]


def speedup(row: Row) -> float:
    """The fastest peer's time over ours; 0 if either is unknown."""
    return row.peer.wall / row.ours.wall if row.peer and row.ours else 0


def unraced(job: Job, row: Row) -> bool:
    """Tell whether the job has rivals, and none of them ran."""
    return bool(job.rivals and not row.peer)


def _times(prefix: str, timing: Timing | None, mib: float | None) -> Cells:
    return {
        f"{prefix}ms": f"{timing.wall * 1000:.1f}" if timing else "",
        f"{prefix}cpu_ms": f"{timing.cpu * 1000:.1f}" if timing else "",
        f"{prefix}mib": f"{mib:.0f}" if mib else "",
    }


def comparisons(job: Job, row: Row) -> list[Cells]:
    """A record for the job's fastest peer, and one for its baseline."""

    def record(name: str, other: Timing | None, mib: float | None, goal: float) -> Cells:
        return {
            "job": job.name,
            **_times("", row.ours, row.peak_mib),
            "against": name,
            **_times("its_", other, mib),
            "ratio": f"{other.wall / row.ours.wall:.2f}" if other and row.ours else "",
            "goal": f"{goal:.2f}" if goal else "",
            "cat_ms": _times("", row.cat, None)["ms"],
            "busy": str(int(any(t and t.disturbed for t in (row.ours, other)))),
            "command": job.our_command().replace("\t", "\\t"),
        }

    records = []
    if job.rivals or not job.baseline:
        goal = job.target if job.rivals else 0
        records.append(record(row.peer_name, row.peer, None, goal))
    if base := job.baseline:
        records.append(record(base.label, row.baseline, row.baseline_mib, 1 / base.limit))
    return records


def _records(entries: list[Entry]) -> list[list[str]]:
    records = [record for entry in entries for record in comparisons(*entry)]
    return [list(records[0]), *(list(record.values()) for record in records)]


def tsv(entries: list[Entry]) -> str:
    return "".join("\t".join(record) + "\n" for record in _records(entries))


def aligned(entries: list[Entry]) -> str:
    """The same for a terminal, without the commands."""
    records = [record[:-1] for record in _records(entries)]
    widths = [max(map(len, column)) for column in zip(*records)]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for name, *cells in records
    )


def markdown(entries: list[Entry]) -> str:
    lines = ["| job | tools | kvutils | fastest peer | ratio |", "|---|---|--:|---|--:|"]
    for job, row in entries:
        assert row.ours and row.peer
        tools = " \\| ".join(job.tools)
        peer = f"{row.peer_name.removesuffix(' streaming')}, {row.peer.wall:.2f} s"
        lines.append(
            f"| {job.title} | `{tools}` | {row.ours.wall:.2f} s | {peer}"
            f" | {speedup(row):.1f}× |"
        )
    return "\n".join(lines)


def progress(job: Job, row: Row) -> str:
    """One line about a job that has just been measured."""
    figures = "; ".join(
        "{ms} ms; {against} {its_ms} ms; ratio {ratio}".format(**record)
        for record in comparisons(job, row)
    )
    return f"{job.name}: {row.problem or figures}"
