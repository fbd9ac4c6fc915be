#!/bin/sh
# Add up each country's claims.
PATH=$PWD:$PATH # where Hadoop puts the shipped tools
exec kvsum
