lib_libkv_a_SOURCES += \
  lib/cli/cli.c \
  lib/cli/cli.h \
  lib/cli/field-options.c \
  lib/cli/field-options.h \
  lib/cli/group-options.c \
  lib/cli/group-options.h \
  lib/cli/input-options.c \
  lib/cli/input-options.h \
  lib/cli/number-options.c \
  lib/cli/number-options.h \
  lib/cli/role.c \
  lib/cli/role.h

cli_tests += \
  tests/cli/test_help.py
