lib_libkv_a_SOURCES += \
  lib/base/escape.c \
  lib/base/escape.h \
  lib/base/hex.h \
  lib/cli/cli.c \
  lib/cli/cli.h \
  lib/cli/group-options.c \
  lib/cli/group-options.h \
  lib/cli/role.c \
  lib/cli/role.h

cli_tests += \
  tests/cli/test_help.py
