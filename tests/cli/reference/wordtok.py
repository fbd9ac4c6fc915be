"""wordtok."""

import re
import unicodedata
from collections import Counter

from .records import BOM, BadLine, Options, Reader

WHITE_SPACE = re.compile("[\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")
INVISIBLE = re.compile("[\xad\u200e\u200f\u2060\ufe00-\ufe0f]")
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


def in_word(character: str) -> bool:
    if unicodedata.name(character, "").startswith(WORDS_ALONE):
        return False
    category = unicodedata.category(character)
    return category[0] in "LM" or category == "Nd" or character == "_"


def spaced(text: str) -> str:
    """The text as it must be for a split at spaces to give -w's words."""
    text = unicodedata.normalize("NFC", INVISIBLE.sub("", text))
    out = [" "]
    for character, after in zip(text, text[1:] + " "):
        if unicodedata.name(character, "").startswith(WORDS_ALONE):
            out += [" ", character, " "]
        elif character in "\u200c\u200d":
            out += character if out[-1] != " " and in_word(after) else " "
        elif unicodedata.category(character)[0] != "M" or out[-1] != " ":
            out += character if in_word(character) else " "
    return "".join(out)


def words(options: Options, text: bytes) -> list[bytes]:
    if "-l" in options:
        decoded(text)
    if "-w" in options:
        found = spaced(decoded(text)).encode().split()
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
