#!/bin/sh
# Keep 10% of the rows.  With -k 1 and a seed, the choice goes by the text
# of a row, so it is the same however the input is split.
PATH=$PWD:$PATH # where Hadoop puts the shipped tools
exec linesample -p 10 -k 1 -s 1
