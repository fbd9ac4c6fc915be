"""wordtok."""

import re
import unicodedata
from collections import Counter

from .records import BOM, BadLine, Options, Reader

WHITE_SPACE = re.compile("[\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")
WORDS_ALONE = ("CJK UNIFIED IDEOGRAPH", "HIRAGANA LETTER")


def decoded(text: bytes) -> str:
    try:
        return text.decode()
    except UnicodeDecodeError:
        raise BadLine from None


def split_stretch(stretch: bytes) -> list[bytes]:
    try:
        return [word.encode() for word in WHITE_SPACE.split(stretch.decode())]
    except UnicodeDecodeError:
        return [stretch]


def spaced(character: str) -> str:
    """The character as it must be for a split at spaces to give -w's words."""
    if unicodedata.name(character, "").startswith(WORDS_ALONE):
        return f" {character} "
    category = unicodedata.category(character)
    in_word = category[0] in "LM" or category == "Nd" or character == "_"
    return character if in_word else " "


def words(options: Options, text: bytes) -> list[bytes]:
    if "-l" in options:
        decoded(text)
    if "-w" in options:
        normal = unicodedata.normalize("NFC", decoded(text))
        found = "".join(map(spaced, normal)).encode().split()
    elif "-d" in options:
        tags = text.replace(options.separator("-d"), b"\t").split(b"\t")
        found = [tag.strip(b" ") for tag in tags]
    else:
        found = [word for stretch in text.split() for word in split_stretch(stretch)]
    if "-l" in options:
        found = [word.decode().lower().encode() for word in found]
    found = [re.sub(rb"\A(?:%s)+" % BOM, b"", word) for word in found]
    return [word for word in found if word]


def run(options: Options, reader: Reader) -> list[bytes]:
    size = options.number("-n", 1)

    def records(line: bytes) -> list[tuple[bytes, bytes]]:
        value = b"1"
        if "-i" in options and line.strip(b" \t"):
            if b"\t" not in line:
                raise BadLine
            value, line = line.split(b"\t", 1)
        found = words(options, line)
        starts = range(len(found) - size + 1)
        return [(b" ".join(found[i : i + size]), value) for i in starts]

    pairs = [pair for line in reader.parse(records) for pair in line]
    if "-c" in options:
        counts = Counter(word for word, _ in pairs)
        pairs = [(word, b"%d" % count) for word, count in sorted(counts.items())]
    return [word + b"\t" + value for word, value in pairs]
