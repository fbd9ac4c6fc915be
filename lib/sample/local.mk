lib_libkv_a_SOURCES += \
  lib/sample/lottery.c \
  lib/sample/lottery.h \
  lib/sample/reservoir.c \
  lib/sample/reservoir.h \
  lib/sample/sheet.c \
  lib/sample/sheet.h \
  lib/sample/ticket-rows.c \
  lib/sample/ticket-rows.h

unit_programs += tests/unit/test-lottery
cli_tests += \
  tests/cli/linesample.cases \
  tests/cli/test_linesample.py
