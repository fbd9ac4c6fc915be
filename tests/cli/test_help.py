"""--help, --version and usage errors, and that the help agrees with the parser."""

import os
import re
import string

import harness
import tap
from harness import TOOLS

EVERY_TOOL = "--parallel --progress -q --describe --help --version"
GROUPING = "-k -t --keep-order -a -S -T"
PROMISED = {
    "wordtok": "-w -l -d -n -i --file -c -S -T --skip-bad",
    "kvsplit": "-f -d -w --quotes --raw --escape -H --columns -m -l --skip-bad",
    "linesample": "-p -n -s -k -H --partial --merge -S -T",
    "kvsum": f"{GROUPING} --skip-bad",
    "kvmax": f"{GROUPING} -r -n -v --text --skip-bad",
    "kvuniq": f"{GROUPING} -c -d -u",
    "kvgroup": f"{GROUPING} -s -u -j -c --skip-bad",
    "kvstat": f"{GROUPING} -p -o --skip-bad",
    "kvjoin": "-k -t --left -v -S",
}
HABITS = [
    ("kvsum -d,", " -t"),
    ("kvsplit -t,", " -d"),
    ("kvjoin -a1", "--left"),
    ("kvsum -k1,2", "-k N .* kvsplit -f"),
]


def help_text(tool: str) -> str:
    return harness.output_of(harness.execute([tool, "--help"])).decode()


def documented(tool: str) -> dict[str, bool]:
    """The options that the help lists, and whether each takes an argument."""
    rows = re.findall(r"^ {2,6}(-\S+(?: \S+)*)", help_text(tool), re.M)
    return {
        option: bool(re.search("[= ][A-Z]+$", row))
        for row in rows
        for option in re.findall(r"(?:^|, )(--?[\w-]+)", row)
    }


def complaint(tool: str, option: str) -> str:
    return harness.execute([tool, option]).stderr.decode()


@tap.each(TOOLS)
def help_and_version(tool: str) -> None:
    for option, start in (
        ("--help", f"Usage: {tool} "),
        ("--version", rf"{tool} \(kvutils\) \d"),
    ):
        outcome = harness.execute([tool, option])
        text = harness.output_of(outcome).decode()
        tap.require(re.match(start, text) and not outcome.stderr, text)
        tap.require(max(map(len, text.splitlines())) <= 80, f"{option} is too wide")
        if os.path.exists("/dev/full"):
            full = harness.execute(["sh", "-c", f"{tool} {option} >/dev/full"])
            harness.require_error(full, "no space")


@tap.each(TOOLS)
def usage_error_points_at_the_help(tool: str) -> None:
    for option in ("--no-such-option", "-%", "--parallel", "--parallel=0", "--help=1"):
        outcome = harness.execute([tool, option])
        harness.require_error(outcome, rf"\A{tool}: .*{tool} --help", status=2)
        tap.require(not outcome.stdout, f"{option} printed {outcome.stdout!r}")


@tap.each(HABITS)
def a_habit_is_told_what_to_type(habit: tuple[str, str]) -> None:
    harness.require_error(harness.execute(habit[0].split()), habit[1], status=2)


@tap.each(TOOLS)
def help_lists_the_promised_options(tool: str) -> None:
    absent = {*EVERY_TOOL.split(), *PROMISED.get(tool, "").split()} - set(documented(tool))
    tap.require(not absent, f"the help lacks {sorted(absent)}")


@tap.each(TOOLS)
def parser_takes_what_the_help_lists(tool: str) -> None:
    tap.require("--parallel" in documented(tool), "this is not the help of a tool")
    for option, takes_argument in documented(tool).items():
        message = complaint(tool, option)
        tap.require(not re.search("(invalid|unrecognized) option", message), message)
        wants_argument = "requires an argument" in message
        tap.require(wants_argument == takes_argument, f"{option}: {message}")


@tap.each(TOOLS)
def help_lists_what_the_parser_takes(tool: str) -> None:
    """To getopt, an empty name is short for every long option: it lists them."""
    long = re.findall(r"'(--[\w-]+)'", complaint(tool, "--="))
    tap.require("--help" in long, "the parser does not list its long options")
    short = [
        f"-{letter}"
        for letter in string.ascii_letters + string.digits
        if "invalid option" not in complaint(tool, f"-{letter}")
    ]
    hidden = {*long, *short} - set(documented(tool))
    tap.require(not hidden, f"the help lacks {sorted(hidden)}")


tap.main()
