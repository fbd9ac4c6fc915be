#!/bin/sh
# Print the CITED column.
PATH=$PWD:$PATH # where Hadoop puts the shipped tools
exec kvsplit -d, -H -f2
