"""kvsplit, for a known separator and a header, if any, on the first line."""

import operator
import re
import unicodedata

from . import decimals
from .records import BadLine, Options, Reader, is_blank, trimmed
from .wordtok import decoded

ESCAPES = {b"\t": rb"\t", b"\n": rb"\n", b"\r": rb"\r", b"\\": rb"\\"}
ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
LINE_END = rb"\r\n|\r|\n"


def same(a: bytes, b: bytes) -> bool:
    """Equal as text, or as numbers that have no leading zero."""
    if all(decimals.SYNTAX.fullmatch(s.strip(b" \t")) for s in (a, b)):
        if not any(re.match(rb"0\d", s) for s in (a, b)):
            x, y = decimals.parse(a), decimals.parse(b)
            return bool(x and y and x.value == y.value)
    return a == b


class Splitter:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.separator = options.separator("-d")
        self.csv = "--quotes" in options or (
            self.separator not in (b"\t", b'"') and "--raw" not in options
        )
        self.header: list[bytes] = []
        blanks = b"[%s]*" % b" \t".replace(self.separator, b"")
        end = b"(?:%s|%s|\\Z)" % (re.escape(self.separator), LINE_END)
        quoted = b'%s"(?P<quoted>(?:[^"]|"")*)"%s' % (blanks, blanks)
        bare = b"%s(?P<bare>.*?)%s" % (blanks, blanks)
        self.field = re.compile(b"(?:%s|%s)(?P<end>%s)" % (quoted, bare, end))

    def rows(self, data: bytes) -> list[tuple[int, bytes]]:
        """The text of each row, with the number of its first line."""
        if not self.csv:
            return list(enumerate(data.splitlines(), 1))
        rows, number, start = [], 1, 0
        for field in self.field.finditer(data):
            if field["end"] != self.separator:
                rows.append((number, data[start : field.start("end")]))
                number += len(re.findall(LINE_END, data[start : field.end()]))
                start = field.end()
        return rows

    def fields(self, row: bytes) -> list[bytes]:
        if "-w" in self.options:
            return re.findall(rb"[^ \t]+", row)
        if not self.csv:
            return row.split(self.separator)
        fields = []
        for field in self.field.finditer(row):
            quoted = field["quoted"]
            fields.append(
                quoted.replace(b'""', b'"') if quoted else field["bare"] or b""
            )
            if not field["end"]:
                break
        return fields

    def pick(self, item: str, row: bytes, fields: list[bytes]) -> list[bytes]:
        def field(number: int) -> bytes:
            if number > len(fields):
                raise BadLine
            return [row, *fields][number]

        if item.startswith("="):
            return [item[1:].encode()]
        if cut := re.fullmatch(r"(\d+):(\d+)-(\d+)", item):
            return [field(int(cut[1]))[int(cut[2]) - 1 : int(cut[3])]]
        if span := re.fullmatch(r"(\d+)-(\d*)", item):
            first = int(span[1])
            last = int(span[2] or max(first, len(fields)))
            return [field(number) for number in range(first, last + 1)]
        if item.isdigit():
            return [field(int(item))]
        names = [name.lower() for name in self.header]
        return [field(names.index(item.lower().encode()) + 1)]

    def passes(self, test: str, row: bytes, fields: list[bytes]) -> bool:
        item, relation, text = re.split(r"(!?[=~]|[<>]=?)", test, maxsplit=1)
        [value], operand = self.pick(item, row, fields), text.encode()
        if relation in ORDERS:
            left, right = decimals.parse(value), decimals.parse(operand)
            return bool(left and right and ORDERS[relation](left.value, right.value))
        holds = same(value, operand) if "=" in relation else re.search(operand, value)
        return bool(holds) != relation.startswith("!")

    def printed(self, field: bytes) -> bytes:
        if "-l" in self.options:
            field = unicodedata.normalize("NFC", decoded(field).lower()).encode()
        if "--escape" in self.options:
            return re.sub(rb"[\t\n\r\\]", lambda match: ESCAPES[match[0]], field)
        return re.sub(rb"\t|" + LINE_END, b" ", field)

    def line(self, row: bytes) -> bytes | None:
        fields = self.fields(row)
        if is_blank(row, self.separator) or fields == self.header:
            return None
        if "-H" in self.options and not self.header:
            self.header = fields
            return None
        if self.header and not len(trimmed(fields)) <= len(self.header) <= len(fields):
            raise BadLine
        if not all(self.passes(test, row, fields) for test in self.options.all("-m")):
            return None
        items = self.options.text("-f", "1-").split(",")
        picked = [field for item in items for field in self.pick(item, row, fields)]
        return b"\t".join(map(self.printed, picked))


def run(options: Options, reader: Reader) -> list[bytes]:
    splitter = Splitter(options)
    return reader.parse(splitter.line, splitter.rows(reader.data))
