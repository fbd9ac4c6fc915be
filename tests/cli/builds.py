"""What the build under test allows a test to do to it."""

import shutil
import sys
from functools import cache
from pathlib import Path

import tap

ELF_MACHINE = slice(18, 20)


@cache
def _program() -> bytes:
    return Path(shutil.which("kvsum") or "kvsum").read_bytes()


def need_plain_build() -> None:
    """Skip where a sanitizer or an emulator owns the address space."""
    if _program()[ELF_MACHINE] != Path(sys.executable).read_bytes()[ELF_MACHINE]:
        raise tap.Skip("the tools are not native programs")
    if any(mark in _program() for mark in (b"__asan_init", b"__tsan_init")):
        raise tap.Skip("the tools are built with a sanitizer")


def need_no_profiling() -> None:
    """Skip where gcov runs at exit, as it crashes without memory."""
    if b"GCOV_PREFIX" in _program():
        raise tap.Skip("the tools are built for coverage")


def need_dynamic_build() -> None:
    need_plain_build()
    if b"/ld-linux" not in _program()[:4096]:
        raise tap.Skip("the tools do not load the GNU C library")
