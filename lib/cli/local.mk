lib_libkv_a_SOURCES += \
  lib/cli/cli.c \
  lib/cli/cli.h \
  lib/cli/group-options.c \
  lib/cli/group-options.h

cli_tests += \
  tests/cli/test_help.py
