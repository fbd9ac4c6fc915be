#!/bin/sh
# Print each patent once.
PATH=$PWD:$PATH # where Hadoop puts the shipped tools
exec kvuniq
