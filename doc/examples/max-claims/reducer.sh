#!/bin/sh
# Keep the greatest of the mappers' winners.
PATH=$PWD:$PATH # where Hadoop puts the shipped tools
exec kvmax
