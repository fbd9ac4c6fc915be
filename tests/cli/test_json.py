"""kvsplit --json against Python's json, on random and on mangled documents."""

import json
import re
from random import Random
from typing import NoReturn

import harness
import tap
from harness import Setting, randomly

KEYS = ["a", "b", "id", "é", "long key of many bytes", "long key of many bites", 'q"']
PIECES = ["x", " ", "é", "😀", '"', "\\", "/", "\t", "\n", "\0", "{", "]", ",", "y" * 61]
WORDS = "0 -0 7 -12 1.10 0.5e-3 1E+400 144126219108390099 true false null".split()
MANGLES = [*'{}[]:,"\\ \t0-.eu\x01', "", "nul", "\\u12", "NaN"]


class Number(str):
    """As it was written."""


def string(random: Random, text: str) -> str:
    written = json.dumps(text, ensure_ascii=random.random() < 0.3)
    return written.replace("/", random.choice(["/", "\\/"]))


def document(random: Random, depth: int, blank: str) -> str:
    kind = random.random() if depth else 1
    size = range(random.choice([0, 1, 2, 5]))
    if depth > 3 or kind < 0.3:
        return random.choice(WORDS)
    if kind < 0.55:
        return string(random, "".join(random.choice(PIECES) for _ in size))
    values = [blank + document(random, depth + 1, blank) + blank for _ in size]
    if kind < 0.75:
        return f"[{','.join(values)}]"
    members = [f"{string(random, random.choice(KEYS))}{blank}:{v}" for v in values]
    return f"{{{blank}{','.join(members)}}}"


def refuse(word: str) -> NoReturn:
    raise ValueError(word)


def parse(text: str) -> object:
    return json.loads(text, parse_int=Number, parse_float=Number, parse_constant=refuse)


def follow(value: object, path: list[str]) -> list[object]:
    if not path:
        return [value]
    step, *rest = path
    if step == "[]":
        items = value if isinstance(value, list) else [value] * (value is not None)
        return [found for item in items for found in follow(item, rest)]
    if isinstance(value, list):
        value = dict((str(index), item) for index, item in enumerate(value))
    return follow(value.get(step) if isinstance(value, dict) else None, rest)


def require_value(field: bytes, value: object) -> None:
    escapes = {"t": "\t", "n": "\n", "r": "\r", "\\": "\\"}
    text = re.sub(r"\\(.)", lambda match: escapes[match[1]], field.decode())
    if isinstance(value, str):
        same = text == re.sub("[\ud800-\udfff]", "\ufffd", value)
    else:
        same = text == "" if value is None else parse(text) == value
    tap.require(same, f"{field!r} is not {value!r}")


@randomly(20, ["valid", "mangled"])
def documents(random: Random, form: str) -> None:
    lines = [document(random, 0, random.choice(["", "", " ", "\t "])) for _ in range(200)]
    for i in range(len(lines) * (form == "mangled")):
        at = random.randrange(1, len(lines[i]))
        rest = lines[i][at + random.randrange(2) :]
        lines[i] = lines[i][:at] + random.choice(MANGLES) + rest
    path = [random.choice(KEYS)]
    path += random.choices([*KEYS, "0", "1", "[]", "[]"], k=random.randrange(3))
    other = random.choice(KEYS)

    wanted, bad = [], 0
    for line in lines:
        try:
            value = parse(line)
        except ValueError:
            bad += 1
            continue
        wanted += [(found, *follow(value, [other])) for found in follow(value, path)]

    fields = f"{'.'.join(path).replace('.[]', '[]')},{other},=end"
    command = ["kvsplit", "--json", "--escape", "--skip-bad", "-f", fields]
    setting = Setting(threads=2, block_size=random.choice([100, 262144]))
    outcome = setting.run(command, "\n".join(lines).encode())
    rows = harness.output_of(outcome).split(b"\n")[:-1]
    skipped = re.search(rb"skipped (\d+)", outcome.stderr)
    tap.require(int(skipped[1] if skipped else 0) == bad, harness.describe(outcome))
    tap.require(len(rows) == len(wanted), f"{len(rows)} rows, not {len(wanted)}")
    for row, values in zip(rows, wanted):
        for field, value in zip(row.split(b"\t"), values):
            require_value(field, value)


tap.main()
