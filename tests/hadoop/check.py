"""Run a group of job tests: check.py GROUP [TEXT-IN-THE-NAME]"""

import os
import sys
from collections.abc import Mapping

import cluster_tests
import engine_tests
import example_tests
import local_tests
import recipe_tests
import task_tests
from harness import Test, run_suite

# The tests of each group, and the engine that kvjob is told to use.
GROUPS: dict[str, tuple[Mapping[str, Test], list[str]]] = {
    "kvjob": (engine_tests.SUITE | local_tests.SUITE, []),
    "examples": (example_tests.SMALL, []),
    "parallel": (recipe_tests.PARALLEL, []),
    "spark": (recipe_tests.SPARK, []),
    "hadoop": (example_tests.LARGE | example_tests.SMALL | task_tests.SUITE | engine_tests.SUITE,
               ["--hadoop"]),
    "cluster": (cluster_tests.SUITE, ["--hadoop"]),
}


def main(group: str, text: str = "") -> int:
    suite, engine = GROUPS[group]
    chosen = {name: test for name, test in suite.items() if text in name}
    at_once = 1 if group in ("cluster", "spark") else min(os.cpu_count() or 1, 8)
    return run_suite(chosen, engine, at_once)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
