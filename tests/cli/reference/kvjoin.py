"""kvjoin."""

from .records import Options, Reader, is_blank, padded, trimmed


def run(options: Options, reader: Reader, table: Reader) -> list[bytes]:
    separator, width = options.separator("-t"), options.number("-k", 1)

    def record(line: bytes) -> tuple[bytes, list[bytes]] | None:
        if is_blank(line, separator):
            return None
        return line, padded(line, separator, width)

    values: dict[tuple[bytes, ...], list[list[bytes]]] = {}
    for _, fields in table.parse(record):
        values.setdefault(tuple(fields[:width]), []).append(fields[width:])

    lines = []
    for line, fields in reader.parse(record):
        matches = values.get(tuple(fields[:width]), [])
        # Empty last fields stay, but for the one that Hadoop adds to a bare key.
        written = line.split(separator)
        if written[width:] not in ([], [b""]):
            fields = written
        if "-v" not in options:
            lines += [separator.join(trimmed(fields + match)) for match in matches]
        if not matches and ("-v" in options or "--left" in options):
            lines.append(line)
    return lines
