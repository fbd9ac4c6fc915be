lib_libkv_a_SOURCES += \
  lib/text/fold.c \
  lib/text/fold.h \
  lib/text/ngrams.c \
  lib/text/ngrams.h \
  lib/text/words.c \
  lib/text/words.h
