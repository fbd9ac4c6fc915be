"""The manual pages are complete and lint clean, and Markdown's links work."""

import re
import shutil
import subprocess
from pathlib import Path

import tap
from harness import TOOLS
from manual import MARKDOWN, TOP, shell_blocks

BUILD = Path.cwd()
COMMANDS = [*TOOLS, "kvjob"]


def page(name: str) -> Path:
    """A page is in the build tree, unless it came with the tarball."""
    built = BUILD / "man" / name
    return built if built.exists() else TOP / "man" / name


@tap.each([*(f"{command}.1" for command in COMMANDS), "kvutils.7"])
def lints_clean(name: str) -> None:
    if not shutil.which("mandoc"):
        raise tap.Skip("mandoc is missing")
    lint = subprocess.run(
        ["mandoc", "-T", "lint", page(name)], capture_output=True, text=True
    )
    tap.require(lint.returncode == 0 and not lint.stdout, lint.stdout + lint.stderr)


@tap.each(COMMANDS)
def page_is_complete(command: str) -> None:
    text = page(f"{command}.1").read_text(encoding="utf-8")
    sections = re.findall(r'^\.SH "?([A-Z ]+)', text, re.MULTILINE)
    absent = {"NAME", "EXAMPLES", "EXIT STATUS", "SEE ALSO"} - set(sections)
    tap.require(not absent, f"the page lacks {sorted(absent)}")

    usage = subprocess.check_output([command, "--help"], text=True)
    for option in re.findall(r"(?<= )--[a-z-]+", usage):
        tap.require(option.replace("-", r"\-") in text, f"the page lacks {option}")

    made, written = page(f"{command}.1"), TOP / f"man/{command}.x"
    examples = [block.text for block in shell_blocks(written)]
    same = [block.text for block in shell_blocks(made)] == examples
    tap.require(same, "the page's examples are not those that are tested")
    tap.require(re.search("mapred|--hadoop", "".join(examples)), "no Hadoop example")


def anchors(file: Path) -> set[str]:
    titles = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles}


@tap.each(file.relative_to(TOP) for file in MARKDOWN)
def links_lead_somewhere(name: Path) -> None:
    file = TOP / name
    links = re.findall(r"\]\(([^):#]*)#?([^):]*)\)", file.read_text(encoding="utf-8"))
    for path, anchor in links:
        target = file.parent / path if path else file
        tap.require(target.exists(), f"there is no {path}")
        tap.require(not anchor or anchor in anchors(target), f"no {path}#{anchor}")


tap.main()
