"""kvmap against Python's Decimal, re and datetime, on random expressions."""

import decimal
import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Decimal
from random import Random
from typing import Any

import harness
import tap
from harness import randomly

decimal.setcontext(decimal.Context(prec=5000, Emin=-(10**9), Emax=10**9))
ROUGH = decimal.Context(prec=150, Emin=-(10**9), Emax=10**9)
Row = Sequence[str]


@dataclass
class Term:
    """An expression, and what it gives: a Decimal, a str, or None if missing."""

    source: str
    value: Callable[[Row], Any]


def printed(value: Decimal | str | int | None) -> str:
    if isinstance(value, Decimal):
        return f"{value if value else abs(value):f}"
    return "" if value is None else value if isinstance(value, str) else f"{value:d}"


def verify(
    random: Random, terms: list[Term], rows: Sequence[Row], test: Term | None = None
) -> None:
    command = ["kvmap", ", ".join(["$1", *(term.source for term in terms)])]
    command += ["-m", test.source] if test else []
    data = "".join("\t".join(["k", *row]) + "\n" for row in rows).encode()
    wanted = "".join(
        "\t".join(["k", *(printed(term.value(row)) for term in terms)]) + "\n"
        for row in rows
        if not test or test.value(row)
    )
    for setting in random.sample(harness.settings(random, len(data)), 2):
        harness.require_output(setting.run(command, data), wanted.encode())


def field(index: int, convert: Callable[[str], Any] = str) -> Term:
    return Term(f"${index + 2}", lambda row: convert(row[index]))


def call(form: str, function: Callable[..., Any], *terms: Term) -> Term:
    """A term that is missing if any argument is."""

    def value(row: Row) -> Any:
        values = [term.value(row) for term in terms]
        return None if None in values else function(*values)

    return Term(form.format(*(term.source for term in terms)), value)


def to_places(x: Decimal, places: int, rounding: str = ROUND_HALF_UP) -> Decimal:
    return Decimal(f"{x.quantize(Decimal(1).scaleb(-places), rounding):f}")


def significant(x: Decimal) -> Decimal:
    return Decimal(f"{to_places(x, max(14 - x.adjusted(), 0)).normalize():f}")


def number(random: Random) -> str:
    sizes = random.choice([[0, 1, 2], [1, 2, 3, 4], [0, 1, 8, 9, 17, 19, 20, 35]])
    whole, places = random.choice(sizes), random.choice(sizes)
    digits = random.choice(["0123456789", "09", "05"])
    text = str(int("0" + "".join(random.choices(digits, k=whole))))
    text += "." + "".join(random.choices(digits, k=places)) if places else ""
    return random.choice(["", "", "-"]) + text


def to_number(text: str) -> Decimal | None:
    return None if text in ("", "NA") else Decimal(text)


def number_rows(random: Random, count: int) -> list[list[str]]:
    def cell() -> str:
        return number(random) if random.random() < 0.95 else random.choice(["", "NA"])

    return [[cell(), cell(), cell(), "end"] for _ in range(count)]


BINARY: dict[str, Callable[[Decimal, Decimal], Decimal | None]] = {
    "({} + {})": operator.add,
    "({} - {})": operator.sub,
    "({} * {})": operator.mul,
    "({} / {})": lambda x, y: significant(x / y) if y else None,
    "({} % {})": lambda x, y: x % y if y else None,
    "min({}, {})": min,
    "max({}, {})": max,
}
UNARY: dict[str, Callable[[Decimal], Decimal | None]] = {
    "(- {})": operator.neg,
    "abs({})": abs,
    "floor({})": lambda x: to_places(x, 0, ROUND_FLOOR),
    "ceil({})": lambda x: to_places(x, 0, ROUND_CEILING),
    "round({})": lambda x: to_places(x, 0),
    "round({}, 2)": lambda x: to_places(x, 2),
    "round({}, -2)": lambda x: to_places(x, -2),
    "sqrt({})": lambda x: significant(x.sqrt(ROUGH)) if x >= 0 else None,
}
RELATIONS = {"<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne}


def arithmetic(random: Random, depth: int) -> Term:
    choice = random.random()
    if not depth and choice < 0.3:
        text = number(random).lstrip("-")
        return Term(text, lambda row: Decimal(text))
    if not depth:
        return call("({} + 0)", operator.pos, field(random.randrange(3), to_number))
    a, b = (arithmetic(random, random.randrange(depth)) for _ in "ab")
    if choice < 0.55:
        return call(*random.choice(list(BINARY.items())), a, b)
    if choice < 0.85:
        return call(*random.choice(list(UNARY.items())), a)
    if choice < 0.9:
        return Term(
            f"default({a.source}, {b.source})",
            lambda row: (b if a.value(row) is None else a).value(row),
        )
    test = condition(random, depth - 1)
    return Term(
        f"if({test.source}, {a.source}, {b.source})",
        lambda row: (a if test.value(row) else b).value(row),
    )


def condition(random: Random, depth: int) -> Term:
    if not depth or random.random() < 0.4:
        sign, holds = random.choice(list(RELATIONS.items()))
        x, y = arithmetic(random, depth), arithmetic(random, 0)
        term = call(f"{{}} {sign} {{}}", holds, x, y)
        return Term(term.source, lambda row: bool(term.value(row)))
    a, b, c = (condition(random, depth - 1) for _ in "abc")
    return Term(
        f"({a.source} or not {b.source} and {c.source})",
        lambda row: a.value(row) or not b.value(row) and c.value(row),
    )


@randomly(12, ["Decimal"])
def numbers(random: Random, _: str) -> None:
    terms = [arithmetic(random, 3) for _ in range(10)] + [condition(random, 2)]
    rows = number_rows(random, random.choice([30, 100, 1500]))
    verify(random, terms, rows, random.choice([None, condition(random, 1)]))


def power(x: Decimal, y: Decimal) -> Decimal | None:
    if (x < 0 and y % 1) or (not x and y < 0):
        return None
    return significant(ROUGH.power(x, y)) if y else Decimal(1)


@randomly(2, ["Decimal"])
def logarithms_and_powers(random: Random, _: str) -> None:
    def cell(limit: int) -> str:
        places = random.choice([0, 1, 1, 2, 6, 15, 25])
        units = limit * 10**places // random.choice([1, 10])
        return f"{Decimal(random.randint(-units // 4, units)).scaleb(-places):f}"

    x, y = field(0, Decimal), field(1, Decimal)
    terms = [
        call("log({})", lambda v: significant(v.ln(ROUGH)) if v > 0 else None, x),
        call("exp({})", lambda v: significant(v.exp(ROUGH)), x),
        call("pow({}, {})", power, x, y),
    ]
    verify(random, terms, [[cell(40), cell(20)] for _ in range(500)])


def substring(s: str, start: int, count: int) -> str:
    first = start + len(s) if start < 0 else start - 1
    return s[max(first, 0) : max(first + count, 0)]


def part(s: str, n: int) -> str:
    parts = s.split(",")
    return parts[n - (n > 0)] if 0 < abs(n) <= len(parts) else ""


def first_group(pattern: str, s: str) -> str:
    match = re.search(pattern, s)
    return match[1] if match else ""


def text(random: Random, depth: int) -> Term:
    if not depth:
        return field(random.randrange(2))
    a, b = (text(random, random.randrange(depth)) for _ in "ab")
    i, n = random.randint(-4, 6), random.randint(0, 20)
    pattern = random.choice([r"(\w+)", "(a*)", r"(.)\1", "^(.)", "([^,]*)$", "(é|b)"])
    simple = random.choice([",", "[a-b ]", "[^,]+", r"\w", r"\W+", ".", "^", "$"])
    forms: dict[str, Callable[[str, str], str]] = {
        "lower({})": lambda s, t: s.lower(),
        "upper({})": lambda s, t: s.upper(),
        "trim({})": lambda s, t: s.strip(" "),
        'concat({}, "-", {})': lambda s, t: f"{s}-{t}",
        f"substr({{}}, {i}, {n})": lambda s, t: substring(s, i, n),
        f'part({{}}, ",", {i})': lambda s, t: part(s, i),
        'parts({}, ",")': lambda s, t: str(s.count(",") + bool(s)),
        "length({})": lambda s, t: str(len(s)),
        f'capture({{}}, "{pattern}")': lambda s, t: first_group(pattern, s),
        f'replace({{}}, "{pattern}", "<\\1>")': lambda s, t: re.sub(
            pattern, r"<\1>", s
        ),
        f'replace({{}}, "{simple}", "_")': lambda s, t: re.sub(simple, "_", s),
        'if({0} ~ "b,", {0}, {1})': lambda s, t: s if "b," in s else t,
        "(concat({}) < concat({}))": lambda s, t: str(int(s < t)),
    }
    return call(*random.choice(list(forms.items())), a, b)


@randomly(8, ["re"])
def strings(random: Random, _: str) -> None:
    def cell() -> str:
        letters = random.choice(["ab, ", "aAbZ@[`{,", "aéÉßΣ山🙂, b"])
        return "".join(random.choices(letters, k=random.choice([0, 1, 3, 16, 40])))

    rows = [[cell(), cell(), "end"] for _ in range(200)]
    verify(random, [text(random, 3) for _ in range(12)], rows)


EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
SPELLINGS = ["%FT%T%z", "[%d/%b/%Y:%T %z]", "%a, %d %b %Y %T %z", "%a %b %d %T %z %Y"]
SPELLINGS += ["%Y/%m/%d %T %z", "%d.%m.%Y %T%z", "%B %-d, %Y %I:%M:%S %p %z"]
WRITTEN = "%Y %m %d %H %M %S %a %b %j %G-%V %u %y %z %%"


@randomly(2, ["datetime"])
def dates(random: Random, _: str) -> None:
    def cells() -> list[str]:
        zone = timezone(timedelta(minutes=15 * random.randint(-48, 56)))
        reach = random.choice([2 * 10**9, 3 * 10**10])
        seconds = random.randint(-reach, 8 * reach)
        moment = (EPOCH + timedelta(seconds=seconds)).astimezone(zone)
        formats = [random.choice(SPELLINGS), "%m/%d/%Y %T %z"]
        return [moment.isoformat(), *map(moment.strftime, formats), str(seconds)]

    def term(source: str, value: Callable[[datetime], Any]) -> Term:
        return Term(source, lambda row: value(datetime.fromisoformat(row[0])))

    terms = [
        term("date($3)", datetime.isoformat),
        term('date($4, "%m/%d/%Y %T %z")', datetime.isoformat),
        term("seconds($2)", lambda d: int(d.timestamp())),
        term("days($3)", lambda d: (d.date() - EPOCH.date()).days),
        term(f'strftime($3, "{WRITTEN}")', lambda d: d.strftime(WRITTEN)),
        term('strftime($5, "%F %T")', lambda d: f"{d.astimezone(timezone.utc):%F %T}"),
    ]
    verify(random, terms, [cells() for _ in range(1500)])


@randomly(3, ["product"])
def each_and_bad_lines(random: Random, _: str) -> None:
    def cell() -> list[str]:
        return [str(i) for i in range(random.choice([0, 1, 2, 3, 50]))]

    rows = [(random.choice([*"123456789", "x"]), cell(), cell()) for _ in range(200)]
    data = "".join(f"{k}\t{','.join(a)}\t{';'.join(b)}\t.\n" for k, a, b in rows)
    command = ["kvmap", 'each($2, ","), $1 * each($3, ";")']
    wanted = "".join(
        f"{x}\t{int(k) * int(y)}\n" for k, a, b in rows if k != "x" for x in a for y in b
    )
    bad = [i for i, (k, a, b) in enumerate(rows, 1) if k == "x" and a and b]
    for setting in harness.settings(random, len(data)):
        harness.require_error(setting.run(command, data.encode()), f":{bad[0]}: ")
        outcome = setting.run([*command, "--skip-bad"], data.encode())
        harness.require_output(outcome, wanted.encode())
        harness.require_error(outcome, rf"\b{len(bad)} bad line", status=0)


tap.main()
