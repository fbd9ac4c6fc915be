"""What the benchmark needs to know about the text of a shell command."""

import re
import shlex


def _outside_quotes(command: str) -> str:
    return re.sub(r"""'[^']*'|"[^"]*"|\\.""", "", command)


def programs(command: str) -> list[str]:
    """The first word of each stage of a pipeline."""
    return [stage.split()[0] for stage in _outside_quotes(command).split("|")]


def executable(command: str) -> str:
    """COMMAND in a form that needs no shell, adding one only if it must."""
    if re.search(r"[|<>;&$]", _outside_quotes(command)):
        return shlex.join(["bash", "-c", command])
    return command
