#!/bin/sh
# Gather the rows in one file.
exec cat
