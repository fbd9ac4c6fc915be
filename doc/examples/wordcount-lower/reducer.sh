#!/bin/sh
# Add up each word's counts.
PATH=$PWD:$PATH # where Hadoop puts the shipped tools
exec kvsum
