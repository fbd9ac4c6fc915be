#!/usr/bin/env python3
"""Usage: colliding.py FAMILY

Print 2^20 records whose distinct keys collide under some simple hash function
or defeat a sort on prefixes.
"""

import sys
from collections.abc import Callable


def spelled(number: int, zero: bytes, one: bytes) -> bytes:
    return b"".join(one if number >> bit & 1 else zero for bit in range(20))


FAMILIES: dict[str, Callable[[int], bytes]] = {
    "times-31": lambda n: spelled(n, b"Aa", b"BB"),
    "top-bits": lambda n: spelled(n, b"A", b"\xc1"),
    "anagrams": lambda n: spelled(n, b"ab", b"ba"),
    "same-ends": lambda n: b"x" * 100 + b"%07d" % n + b"x" * 100,
    "equal-halves": lambda n: b"%08d" % n * 2,
    "zero-first": lambda n: b"\0" * 8 + b"%08d" % n,
    "zero-last": lambda n: b"%08d" % n + b"\0" * 8,
}

key = FAMILIES[sys.argv[1]]
sys.stdout.buffer.writelines(key(n * 7919 % 2**20) + b"\t1\n" for n in range(2**20))
