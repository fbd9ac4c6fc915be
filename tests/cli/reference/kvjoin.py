"""kvjoin, on input whose first lines are as wide as any."""

from .records import Options, Reader, is_blank, trimmed


def run(options: Options, reader: Reader, table: Reader) -> list[bytes]:
    separator, width = options.separator("-t"), options.number("-k", 1)

    def record(line: bytes) -> list[bytes] | None:
        return None if is_blank(line, separator) else line.split(separator)

    def fill(fields: list[bytes], count: int) -> list[bytes]:
        return fields + [b""] * (count - len(fields))

    rows, records = table.parse(record), reader.parse(record)
    values: dict[tuple[bytes, ...], list[list[bytes]]] = {}
    for fields in rows:
        if key := tuple(trimmed(fields[:width])):
            values.setdefault(key, []).append(fields[width:])
    is_set = not any(separator.join(fields[width:]) for fields in rows)
    added = 0 if is_set or "-v" in options else max(map(len, rows)) - width
    own = max([width, *map(len, records)])

    lines = []
    for fields in records:
        matches = values.get(tuple(trimmed(fields[:width])), [])
        matches = matches if added else matches[:1]
        if "-v" in options:
            matches = [] if matches else [[]]
        elif "--left" in options:
            matches = matches or [[]]
        for match in matches:
            joined = fill(fields, own) + fill(match, added) if added else fields
            lines.append(separator.join(joined))
    return lines
