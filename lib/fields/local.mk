lib_libkv_a_SOURCES += \
  lib/fields/copy.h \
  lib/fields/csv.c \
  lib/fields/csv.h \
  lib/fields/formats.h \
  lib/fields/framing.c \
  lib/fields/framing.h \
  lib/fields/json-paths.c \
  lib/fields/json-paths.h \
  lib/fields/json-text.c \
  lib/fields/json-text.h \
  lib/fields/json.c \
  lib/fields/layout.c \
  lib/fields/layout.h \
  lib/fields/log-time.h \
  lib/fields/log.c \
  lib/fields/names.c \
  lib/fields/names.h \
  lib/fields/pattern.c \
  lib/fields/preamble.c \
  lib/fields/preamble.h \
  lib/fields/print-batch.c \
  lib/fields/print.c \
  lib/fields/reader.c \
  lib/fields/reader.h \
  lib/fields/request.c \
  lib/fields/request.h \
  lib/fields/rows.c \
  lib/fields/rows.h \
  lib/fields/schema.c \
  lib/fields/schema.h \
  lib/fields/search.c \
  lib/fields/search.h \
  lib/fields/selector.c \
  lib/fields/selector.h \
  lib/fields/separated.c \
  lib/fields/sieve.c \
  lib/fields/sieve.h \
  lib/fields/totals.c \
  lib/fields/totals.h \
  lib/fields/tsv.c \
  lib/fields/tsv.h

unit_programs += tests/unit/test-csv tests/unit/test-formats
unit_support += tests/unit/model-csv.c tests/unit/model-fields.c \
  tests/unit/model-fields.h
cli_tests += \
  tests/cli/formats.cases \
  tests/cli/headers.cases \
  tests/cli/test_json.py \
  tests/cli/kvsplit.cases \
  tests/cli/test_kvsplit.py \
  tests/cli/messy.cases \
  tests/cli/test_messy.py

tests/fuzz/preamble: fuzz_ldflags = -Wl,--wrap=block_fail
