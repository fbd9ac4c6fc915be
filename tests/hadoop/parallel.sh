#!/bin/sh
# The recipes for GNU parallel.
here=${top_srcdir:?}/tests/hadoop skip_status=77
# shellcheck source=tests/hadoop/needs
. "$here/needs"
need python3 python3
need parallel parallel
exec python3 -B "$here/check.py" parallel
