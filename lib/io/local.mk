lib_libkv_a_SOURCES += \
  lib/io/bad-lines.c \
  lib/io/codec.c \
  lib/io/codec.h \
  lib/io/input.c \
  lib/io/input.h \
  lib/io/lines.c \
  lib/io/magic.c \
  lib/io/magic.h \
  lib/io/row.c \
  lib/io/row.h \
  lib/io/separator.c \
  lib/io/separator.h \
  lib/io/source.c \
  lib/io/source.h \
  lib/io/stream.c \
  lib/io/stream.h

if HAVE_ISAL
lib_libkv_a_SOURCES += lib/io/gzip-isal.c
else
lib_libkv_a_SOURCES += lib/io/gzip-zlib.c
endif

unit_programs += tests/unit/test-input
unit_support += tests/unit/model-input.c
cli_tests += \
  tests/cli/input.cases \
  tests/cli/packed.cases \
  tests/cli/test_packed.py
