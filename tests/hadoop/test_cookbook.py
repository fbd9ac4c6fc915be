"""Every pipeline of the cookbook, unchanged, in small splits and three reducers."""

import os
import re
import shutil

import tap
from piping import require_pipes_result
from sandbox import DOC, Sandbox, add

TOOLS = set(os.environ["KVUTILS_TOOLS"].split()) - {"kvjob"}


def pipelines() -> list[str]:
    """The commands that are one pipeline, in which a tool reads files."""
    text = (DOC / "cookbook.md").read_text()
    commands = (found.replace("\n> ", "\n") for found in re.findall(r"(?m)^\$ (.*(?:\n> .*)*)", text))
    return [command for command in commands if command.split()[0] in TOOLS
            and not re.search(r";|&&|>|<[^(]", re.sub(r"'[^']*'|\"[^\"]*\"", "", command))]


def add_recipe(pipeline: str) -> None:
    def test(box: Sandbox) -> None:
        shutil.copytree(DOC / "samples", box.folder, dirs_exist_ok=True,
                        copy_function=shutil.copyfile)
        box.folder.chmod(0o755)
        # A sample may draw other lines.
        drawn = " | wc -l" if re.search("linesample(?!.* -k)", pipeline) else ""
        require_pipes_result(box, pipeline + drawn, split=100)

    add(pipeline, test)


for recipe in pipelines():
    add_recipe(recipe)
tap.main()
