"""kvjoin."""

from .records import Options, Reader, is_blank, padded, trimmed


def run(options: Options, reader: Reader, table: Reader) -> list[bytes]:
    separator, width = options.separator("-t"), options.number("-k", 1)

    def record(line: bytes) -> list[bytes] | None:
        return None if is_blank(line, separator) else padded(line, separator, width)

    values: dict[tuple[bytes, ...], list[list[bytes]]] = {}
    for fields in table.parse(record):
        values.setdefault(tuple(fields[:width]), []).append(fields[width:])

    rows = []
    for fields in reader.parse(record):
        matches = values.get(tuple(fields[:width]), [])
        if "-v" not in options:
            rows += [fields + match for match in matches]
        if not matches and ("-v" in options or "--left" in options):
            rows.append(fields)
    return [separator.join(trimmed(row)) for row in rows]
