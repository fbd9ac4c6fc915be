"""Run checks, each in an empty folder of its own, and report them as TAP.

A check is a function that fails by raising an exception.  A failed check's
folder is kept.  A test script's arguments choose the checks whose names hold
one of them.

KVUTILS_IMPOSTOR says that every tool has been replaced by the program that it
names, true or false.  A check must then fail, unless it is marked as expecting
just what that program does.
"""

import os
import shutil
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

T = TypeVar("T")
Check = Callable[[], None]

IMPOSTOR = os.environ.get("KVUTILS_IMPOSTOR")

_checks: list[tuple[str, Check]] = []


class Skip(Exception):
    """The check cannot run on this system or with this build."""


class Failure(Exception):
    """The check failed, and the message says all there is to say."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise Failure(message)


def _must_fail(function: Check) -> None:
    try:
        function()
    except Skip:
        raise
    except Exception:
        return
    raise Failure(f"it passes with every tool replaced by {IMPOSTOR}")


def add(name: str, function: Check, expects: str | None = None) -> None:
    """Add a check.  It may say that it expects just what true or false does."""
    if IMPOSTOR and IMPOSTOR != expects:
        function = partial(_must_fail, function)
    _checks.append((name, function))


def check(function: Check) -> Check:
    """Decorator: make the function a check."""
    add(function.__name__, function)
    return function


def each(items: Iterable[T]) -> Callable[[Callable[[T], None]], None]:
    """Decorator: make the function one check for each item."""

    def register(function: Callable[[T], None]) -> None:
        for item in items:
            add(f"{function.__name__}: {item}", partial(function, item))

    return register


def _report(number: int, name: str, function: Check) -> bool:
    title = f"{number} - " + name.replace("#", r"\#").replace("\n", " ")
    home, folder = os.getcwd(), tempfile.mkdtemp(prefix="kvutils-test-")
    os.chdir(folder)
    try:
        function()
    except Skip as reason:
        title += f" # SKIP {reason}"
    except Exception as error:
        why = str(error) if isinstance(error, Failure) else traceback.format_exc()
        print(f"not ok {title}", *why.splitlines(), f"see {folder}", sep="\n#   ")
        return False
    finally:
        os.chdir(home)
    shutil.rmtree(folder)
    print(f"ok {title}")
    return True


def run(wanted: Iterable[str] = ()) -> int:
    """Run the checks, or those that are wanted, and return an exit status."""
    words = list(wanted) or [""]
    chosen = [c for c in _checks if any(word in c[0] for word in words)]
    print(f"1..{len(chosen)}")
    passed = 0
    for number, (name, function) in enumerate(chosen, 1):
        passed += _report(number, name, function)
        sys.stdout.flush()
    return 0 if chosen and passed == len(chosen) else 1


def main() -> None:
    sys.exit(run(sys.argv[1:]))
