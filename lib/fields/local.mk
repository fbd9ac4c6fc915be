lib_libkv_a_SOURCES += \
  lib/fields/csv.c \
  lib/fields/csv.h \
  lib/fields/cut-row.c \
  lib/fields/cut-row.h \
  lib/fields/cut.c \
  lib/fields/cut.h \
  lib/fields/plan.c \
  lib/fields/plan.h \
  lib/fields/selector.c \
  lib/fields/selector.h

unit_programs += tests/unit/test-csv
unit_support += tests/unit/model-csv.c
cli_tests += \
  tests/cli/kvsplit.cases \
  tests/cli/test_kvsplit.py \
  tests/cli/messy.cases \
  tests/cli/test_messy.py
