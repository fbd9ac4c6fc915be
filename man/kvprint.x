[NAME]
kvprint \- x
