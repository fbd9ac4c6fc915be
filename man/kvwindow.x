[NAME]
kvwindow \- x
