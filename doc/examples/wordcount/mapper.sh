#!/bin/sh
# Print WORD<TAB>1 for each word between blanks.
PATH=$PWD:$PATH # where Hadoop puts the shipped tools
exec wordtok
