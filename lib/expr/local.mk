lib_libkv_a_SOURCES += \
  lib/expr/arithmetic.c \
  lib/expr/compare.c \
  lib/expr/date-order.c \
  lib/expr/dates.c \
  lib/expr/eval.c \
  lib/expr/eval.h \
  lib/expr/functions.c \
  lib/expr/items.c \
  lib/expr/items.h \
  lib/expr/lex.c \
  lib/expr/lex.h \
  lib/expr/logic.c \
  lib/expr/node.c \
  lib/expr/node.h \
  lib/expr/order.h \
  lib/expr/parse.c \
  lib/expr/patterns.c \
  lib/expr/program.h \
  lib/expr/run.c \
  lib/expr/slips.c \
  lib/expr/split.c \
  lib/expr/strings.c

cli_tests += \
  tests/cli/kvmap.cases \
  tests/cli/test_kvmap.py
tests/fuzz/program: fuzz_ldflags = -Wl,--wrap=die_usage
