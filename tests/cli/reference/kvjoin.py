"""kvjoin."""

from .records import Options, Reader, is_blank, loose_key


def run(options: Options, reader: Reader, table: Reader) -> list[bytes]:
    separator, width = options.separator("-t"), options.number("-k", 1)

    def record(line: bytes) -> tuple[bytes, bytes] | None:
        if is_blank(line, separator):
            return None
        return loose_key(line, separator, width), line.rstrip(separator)

    values: dict[bytes, list[list[bytes]]] = {}
    for key, line in table.parse(record):
        values.setdefault(key, []).append(line.split(separator)[width:])

    lines = []
    for key, line in reader.parse(record):
        if key in values and "-v" not in options:
            lines += [separator.join([line, *row]) for row in values[key]]
        if key not in values and ("-v" in options or "--left" in options):
            lines.append(line)
    return lines
