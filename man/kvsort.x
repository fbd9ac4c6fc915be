[NAME]
kvsort \- x
