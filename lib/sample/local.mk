lib_libkv_a_SOURCES += \
  lib/sample/lottery.c \
  lib/sample/lottery.h \
  lib/sample/reservoir.c \
  lib/sample/reservoir.h
