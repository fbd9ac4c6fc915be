lib_libkv_a_SOURCES += \
  lib/num/code.c \
  lib/num/code.h \
  lib/num/decimal-big.c \
  lib/num/decimal-big.h \
  lib/num/decimal-print.c \
  lib/num/decimal.c \
  lib/num/decimal.h \
  lib/num/digits.c \
  lib/num/digits.h \
  lib/num/number-run.c \
  lib/num/number.c \
  lib/num/number.h \
  lib/num/numeral.h \
  lib/num/rounded-real.c \
  lib/num/rounded.c \
  lib/num/rounded.h \
  lib/num/saved.c \
  lib/num/stats.c \
  lib/num/stats.h

unit_programs += tests/unit/test-decimal tests/unit/test-number
unit_support += tests/unit/model-number.c
cli_tests += tests/cli/numbers.cases
