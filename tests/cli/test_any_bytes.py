"""On any bytes at all, a tool's answer or complaint is the same in any setting.

The input is a jumble of the bytes that mean something to a tool, so it reaches
corners where the reference has no opinion.
"""

import re
from random import Random

import harness
import jobs
import tap
from harness import Outcome, randomly
from reference.records import BOM

PIECES = [
    *(bytes([byte]) for byte in b'\t\t\n\n\r ,,;|""\\ab0159.-e\0\xa0\xc3'),
    *(text.encode() for text in ("\r\n", "NA", "É", "\u0301", "\xa0", "春", "a,b\n")),
    BOM,
    b"x" * 61,
    b"1" * 19,
]
FORMS = [
    "wordtok -n 2",
    "wordtok -w -l -n 2",
    "wordtok -d || -i",
    "wordtok -d aba -c",
    "kvsplit -d ,",
    "kvsplit -d , -f 2,1 --escape",
    "kvsplit -d , -H",
    "kvsplit -d ||",
    "kvsplit -d ,; -f 1",
    "kvsplit -f b,a",
    "kvsplit -d , --columns=a,b -m b>1",
    "kvsplit --quotes -f 1,0:1-3",
    "kvsplit -w -f 2- -l",
    "linesample -H -p 50 -s 1",
    "linesample -p 50 -k 2 -s 1",
    "linesample -n 9 -s 1 --partial",
    "kvsum -k 0",
    "kvsum -t , -a",
    "kvmax -n 3",
    "kvuniq -k 2",
    "kvgroup -t , --keep-order",
    "kvstat -k 0",
    "kvjoin --left -k 2 table",
    "kvsum -H -t ,",
    "kvuniq --merge -c",
    "kvstat -k 1 -o mode:1,last:3,median:2 --partial",
    "kvsort -k 2,2nr -k 1.2f",
    "kvsort -H -r --top 3",
    "kvwindow -k 2 -o lead:3,rank:1,cumsum:4",
    "kvmap -d , $1,$2+1,lower($0)",
    "kvprint",
    "kvprint --bars -t ,",
    "kvprint --pivot --markdown",
    "kvprint -H --json",
]


def jumble(random: Random, form: str) -> bytes:
    separator = "".join(re.findall(r" -[dt] (\S+)", form)).encode() or b"\t"
    pieces = [b"\n", b'"', separator, separator[:1]]
    pieces += random.sample(PIECES, random.choice([1, 4, 9, len(PIECES)]))
    start = random.choice([b"", b"a,b\n", b"title\n\nb;a\n"])
    return start + b"".join(random.choices(pieces, k=random.choice([8, 60, 600])))


def verdict(outcome: Outcome) -> bytes:
    """The status, the messages less the input's name, and a whole output."""
    tap.require(outcome.returncode in (0, 1), harness.describe(outcome))
    messages = re.sub(rb"(?m)^(\w+: )(input|standard input|-):", rb"\1", outcome.stderr)
    output = b"" if outcome.returncode else outcome.stdout
    return b"status %d\n%s%s" % (outcome.returncode, messages, output)


def compare_settings(random: Random, form: str) -> Outcome:
    command, data = jobs.command(form), jumble(random, form)
    if command[0] not in ("linesample", "kvuniq", "kvjoin") and random.random() < 0.6:
        command.append("--skip-bad")
    first, *others = (s.run(command, data) for s in harness.settings(random, len(data)))
    for other in others:
        harness.require_equal(verdict(other), verdict(first), harness.describe(other))
    return first


@randomly(1, FORMS)
def same_in_any_setting(random: Random, form: str) -> None:
    outcomes = [compare_settings(random, form) for _ in range(8)]
    tap.require(any(o.stdout or o.stderr for o in outcomes), "the tool said nothing")


tap.main()
