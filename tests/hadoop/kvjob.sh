#!/bin/sh
# kvjob on the local engine.
here=${top_srcdir:?}/tests/hadoop skip_status=77
# shellcheck source=tests/hadoop/needs
. "$here/needs"
need python3 python3
need bzip2 bzip2
need pgrep procps
exec python3 -B "$here/check.py" kvjob
