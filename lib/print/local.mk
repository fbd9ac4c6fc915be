lib_libkv_a_SOURCES += \
  lib/print/cell.c \
  lib/print/cell.h \
  lib/print/export.c \
  lib/print/export.h \
  lib/print/grid.c \
  lib/print/grid.h \
  lib/print/pivot.c \
  lib/print/pivot.h

cli_tests += tests/cli/kvprint.cases tests/cli/test_kvprint.py
