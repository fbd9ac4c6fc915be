"""An SVG bar chart of how many times as fast as the fastest peer we are."""

import math
from xml.sax.saxutils import escape

from report import Entry, speedup

WIDTH = 890
LEFT = 190
PLOT_WIDTH = 470
TOP = 56
PITCH = 24

STYLE = """<style>
text { font: 13px sans-serif; fill: #1f2328 }
.title { font-weight: bold; font-size: 15px }
.note { fill: #59636e }
.grid { stroke: #d1d9e0 }
.target { stroke: #1f2328; stroke-width: 2 }
.met { fill: #2f7fc1 }
.missed { fill: #e08a2e }
</style>"""


def _text(x: float, y: float, text: str, anchor: str = "start", kind: str = "") -> str:
    place = f'x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"'
    return f'<text {place} class="{kind}">{escape(text)}</text>'


def _upright(x: float, top: float, bottom: float, kind: str) -> str:
    return f'<path d="M{x:.1f} {top:.0f}V{bottom:.0f}" class="{kind}"/>'


def _axis(end: int, scale: float, bottom: int) -> list[str]:
    parts = []
    for tick in range(0, end + 1, math.ceil(end / 10)):
        x = LEFT + tick * scale
        parts.append(_upright(x, TOP, bottom, "grid"))
        parts.append(_text(x, bottom + 16, f"{tick}×", "middle", "note"))
    return parts


def _bar(entry: Entry, y: int, scale: float) -> list[str]:
    job, row = entry
    ratio = speedup(row) or 0
    kind = "met" if ratio >= job.target else "missed"
    return [
        _text(LEFT - 10, y + 16, job.name.partition("/")[2], "end"),
        f'<rect x="{LEFT}" y="{y + 4}" width="{ratio * scale:.1f}" height="16" class="{kind}"/>',
        _upright(LEFT + job.target * scale, y + 1, y + PITCH - 1, "target"),
        _text(LEFT + PLOT_WIDTH + 50, y + 16, f"{ratio:.1f}×", "end"),
        _text(LEFT + PLOT_WIDTH + 58, y + 16, row.peer_name, kind="note"),
    ]


def draw(entries: list[Entry]) -> str:
    end = math.ceil(max(max(speedup(row) or 0, job.target) for job, row in entries))
    scale = PLOT_WIDTH / end
    bottom = TOP + PITCH * len(entries)
    size = f'width="{WIDTH}" height="{bottom + 28}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img">',
        STYLE,
        f'<rect {size} fill="white"/>',
        _text(LEFT, 22, "Speed, as a multiple of the fastest peer's", kind="title"),
        _text(
            LEFT,
            42,
            "The black mark is the target; orange bars fall short of it.",
            kind="note",
        ),
        *_axis(end, scale, bottom),
    ]
    for number, entry in enumerate(entries):
        parts += _bar(entry, TOP + number * PITCH, scale)
    return "\n".join([*parts, "</svg>", ""])
