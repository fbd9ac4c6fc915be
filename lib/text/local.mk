lib_libkv_a_SOURCES += \
  lib/text/callouts.c \
  lib/text/callouts.h \
  lib/text/date-read.c \
  lib/text/date.c \
  lib/text/date.h \
  lib/text/fold-table.c \
  lib/text/fold-table.h \
  lib/text/fold.c \
  lib/text/fold.h \
  lib/text/ngrams.c \
  lib/text/ngrams.h \
  lib/text/regex.c \
  lib/text/regex.h \
  lib/text/utf8.h \
  lib/text/words.c \
  lib/text/words.h

unit_programs += tests/unit/test-words
unit_support += tests/unit/model-words.c
cli_tests += \
  tests/cli/wordtok.cases \
  tests/cli/test_wordtok.py
