#!/bin/sh
# Count lines, words and bytes, with the TAB that Hadoop adds to a line.
exec /usr/bin/wc
