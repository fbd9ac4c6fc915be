#!/bin/sh
# Pass each line on.
exec /bin/cat
