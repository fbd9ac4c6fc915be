"""The results as Markdown tables."""

from collections.abc import Callable

from job import Job
from results import Row, Timing

Entry = tuple[Job, Row]
Cells = dict[str, str]

TEXT_COLUMNS = {"job", "command", "input", "fastest peer", "against"}


def speedup(row: Row) -> float | None:
    return row.peer.wall / row.ours.wall if row.peer and row.ours else None


def _cost(row: Row, other: Timing | None) -> float | None:
    return row.ours.wall / other.wall if row.ours and other else None


def unraced(job: Job, row: Row) -> bool:
    """Tell whether the job has rivals, and none of them ran."""
    return bool(job.rivals and not row.peer)


def _too_slow(job: Job, row: Row) -> bool:
    ratio = speedup(row)
    return ratio is not None and ratio < job.target


def _too_costly(job: Job, row: Row) -> bool:
    return bool(job.baseline and (_cost(row, row.baseline) or 0) > job.baseline.limit)


def _too_big(job: Job, row: Row) -> bool:
    return bool(job.memory and (row.peak_mib or 0) > job.memory)


def _milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{2 if seconds < 0.001 else 1 if seconds < 0.1 else 0}f}"


def _times(timing: Timing | None) -> str:
    if not timing:
        return "-"
    mark = " ?" if timing.disturbed else ""
    return f"{_milliseconds(timing.wall)} ({_milliseconds(timing.cpu)}){mark}"


def _figure(
    value: float | None, unit: str, missed: bool = False, places: int = 1
) -> str:
    if value is None:
        return "-"
    text = f"{value:,.{places}f}{unit}"
    return f"**{text}** ✗" if missed else text


def _code(text: str) -> str:
    return "`" + text.replace("|", "\\|") + "`"


def _subject(job: Job) -> Cells:
    return {"job": job.name.partition("/")[2], "command": _code(job.our_command())}


def _race_cells(job: Job, row: Row) -> Cells:
    return _subject(job) | {
        "ms (CPU)": _times(row.ours),
        "fastest peer": row.peer_name or "-",
        "its ms (CPU)": _times(row.peer),
        "ratio": _figure(speedup(row), "×", _too_slow(job, row), places=2),
        "target": f"{job.target:g}×",
        "to cat": _figure(_cost(row, row.cat), "×"),
        "MiB": _figure(row.peak_mib, "", places=0),
    }


def _cost_cells(job: Job, row: Row) -> Cells:
    assert job.baseline
    return _subject(job) | {
        "ms (CPU)": _times(row.ours),
        "against": job.baseline.label,
        "its ms (CPU)": _times(row.baseline),
        "cost": _figure(_cost(row, row.baseline), "×", _too_costly(job, row), places=2),
        "limit": f"{job.baseline.limit:g}×",
    }


def _memory_cells(job: Job, row: Row) -> Cells:
    return _subject(job) | {
        "peak MiB": _figure(row.peak_mib, "", _too_big(job, row)),
        "limit": str(job.memory),
    }


def _table(rows: list[Cells]) -> str:
    rule = ["---" if name in TEXT_COLUMNS else "--:" for name in rows[0]]
    lines = [list(rows[0]), rule, *(list(row.values()) for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def tables(entries: list[Entry]) -> str:
    """A table for each kind of goal that the jobs in ENTRIES have."""
    kinds: list[tuple[Callable[[Job, Row], Cells], list[Entry]]] = [
        (_race_cells, [entry for entry in entries if entry[0].rivals]),
        (_cost_cells, [entry for entry in entries if entry[0].baseline]),
        (_memory_cells, [entry for entry in entries if entry[0].memory]),
    ]
    return "\n\n".join(
        _table([cells(*entry) for entry in chosen]) for cells, chosen in kinds if chosen
    )


def by_group(entries: list[Entry]) -> dict[str, list[Entry]]:
    groups: dict[str, list[Entry]] = {}
    for job, row in entries:
        groups.setdefault(job.group, []).append((job, row))
    return groups


def summary(entries: list[Entry]) -> str:
    goals = (unraced, _too_slow, _too_costly, _too_big)
    met = sum(
        not row.problem and not any(missed(job, row) for missed in goals)
        for job, row in entries
    )
    return f"{met} of {len(entries)} jobs meet their goals."


def progress(job: Job, row: Row) -> str:
    """One line about a job that has just been measured."""
    other = (
        f"{row.peer_name} {_times(row.peer)}"
        if row.peer
        else f"against {_times(row.baseline)}"
    )
    return f"{job.name}: {row.problem or f'ours {_times(row.ours)}, {other}'}"
