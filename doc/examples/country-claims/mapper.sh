#!/bin/sh
# Print COUNTRY<TAB>CLAIMS for each patent whose claims are known.
PATH=$PWD:$PATH # where Hadoop puts the shipped tools
exec kvsplit -d, -H -f5,9 -m 9!=
