lib_libkv_a_SOURCES += \
  lib/scan/key-index.h \
  lib/scan/numbers.c \
  lib/scan/numbers.h \
  lib/scan/scan-arithmetic.h \
  lib/scan/scan-avx2.c \
  lib/scan/scan-avx512.c \
  lib/scan/scan-chunk.h \
  lib/scan/scan-clmul.h \
  lib/scan/scan-fields.h \
  lib/scan/scan-hash.h \
  lib/scan/scan-json.h \
  lib/scan/scan-kernels.h \
  lib/scan/scan-lanes.h \
  lib/scan/scan-neon.c \
  lib/scan/scan-numbers.h \
  lib/scan/scan-portable.c \
  lib/scan/scan-rows.h \
  lib/scan/scan-sieve.h \
  lib/scan/scan-sse2.c \
  lib/scan/scan-tidy.h \
  lib/scan/scan.c \
  lib/scan/scan.h \
  lib/scan/sixteen.h

unit_programs += tests/unit/test-scan
unit_support += tests/unit/model-scan.c
