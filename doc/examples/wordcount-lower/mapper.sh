#!/bin/sh
# Print each lower-cased run of letters and digits once, with its count.
PATH=$PWD:$PATH # where Hadoop puts the shipped tools
exec wordtok -w -l -c
