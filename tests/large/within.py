#!/usr/bin/env python3
"""Usage: within.py MIB SECONDS COMMAND...

Run the command, and fail if it ever holds more memory than that, or uses more
processor time.  The time is there to stop a runaway, not to measure speed.
"""

import os
import resource
import sys


def main() -> int:
    mebibytes, seconds, command = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    peak = usage.ru_maxrss / 1024
    if peak > mebibytes:
        print(f"{command[0]} held {peak:.0f} MiB, over {mebibytes}", file=sys.stderr)
        return 3
    code = os.waitstatus_to_exitcode(status)
    return 128 - code if code < 0 else code


sys.exit(main())
