#!/bin/bash
# Print most<TAB>CLAIMS<TAB>PATENT for the patent with the most claims.
set -o pipefail
PATH=$PWD:$PATH # where Hadoop puts the shipped tools
kvsplit -d, -H -f=most,9,1 -m 9!= | kvmax
