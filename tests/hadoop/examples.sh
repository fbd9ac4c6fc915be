#!/bin/sh
# The jobs of doc/examples on the local engine.
here=${top_srcdir:?}/tests/hadoop skip_status=77
# shellcheck source=tests/hadoop/needs
. "$here/needs"
need python3 python3
exec python3 -B "$here/check.py" examples
