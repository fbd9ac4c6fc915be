lib_libkv_a_SOURCES += \
  lib/cli/input-options.c \
  lib/cli/input-options.h \
  lib/io/input.c \
  lib/io/input.h \
  lib/io/magic.c \
  lib/io/magic.h \
  lib/io/row.c \
  lib/io/row.h \
  lib/io/separator.c \
  lib/io/separator.h \
  lib/io/source.c \
  lib/io/source.h

unit_programs += tests/unit/test-input
unit_support += tests/unit/model-input.c
cli_tests += \
  tests/cli/input.cases
