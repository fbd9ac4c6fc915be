lib_libkv_a_SOURCES += \
  lib/base/arena.c \
  lib/base/arena.h \
  lib/base/blob.c \
  lib/base/blob.h \
  lib/base/buffer.c \
  lib/base/buffer.h \
  lib/base/bytes.h \
  lib/base/escape.c \
  lib/base/escape.h \
  lib/base/fault.h \
  lib/base/hash.c \
  lib/base/hash.h \
  lib/base/hex.h \
  lib/base/message.c \
  lib/base/message.h \
  lib/base/pages.c \
  lib/base/pages.h \
  lib/base/sort.c \
  lib/base/sort.h \
  lib/base/tournament.h \
  lib/base/values.c \
  lib/base/values.h

unit_programs += tests/unit/test-message tests/unit/test-sort tests/unit/test-values
