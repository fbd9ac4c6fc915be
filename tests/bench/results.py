"""What was measured, and the JSON file that keeps it."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Timing:
    """Seconds.  `disturbed` tells that other programs were busy meanwhile."""

    wall: float
    cpu: float
    runs: int
    disturbed: bool = False


@dataclass
class Row:
    """One job's figures; None stands for what was not measured.

    `probes` maps each rival's command to the seconds of its one checked run,
    or to those after which it was stopped.  `answer` is what the rivals
    printed, in short, and `build` identifies our programs.
    """

    ours: Timing | None = None
    peak_mib: float | None = None
    cat: Timing | None = None
    baseline: Timing | None = None
    baseline_mib: float | None = None
    peer: Timing | None = None
    peer_name: str = ""
    probes: dict[str, float] = field(default_factory=dict)
    answer: str = ""
    build: str = ""
    problem: str = ""

    def rivals_part(self) -> "Row":
        """This row without our figures."""
        return Row(
            peer=self.peer,
            peer_name=self.peer_name,
            probes=self.probes,
            answer=self.answer,
        )


@dataclass
class Results:
    machine: str = ""
    versions: dict[str, str] = field(default_factory=dict)
    rows: dict[str, Row] = field(default_factory=dict)


def _row(fields: dict[str, Any]) -> Row:
    for name in ("ours", "cat", "baseline", "peer"):
        fields[name] = fields[name] and Timing(**fields[name])
    return Row(**fields)


def load(path: Path) -> Results:
    if not path.exists():
        return Results()
    data = json.loads(path.read_text())
    rows = {name: _row(fields) for name, fields in data["rows"].items()}
    return Results(data["machine"], data["versions"], rows)


def save(results: Results, path: Path) -> None:
    unfinished = path.with_suffix(".part")
    unfinished.write_text(json.dumps(asdict(results), indent=1) + "\n")
    unfinished.replace(path)
