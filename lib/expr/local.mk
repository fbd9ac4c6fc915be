lib_libkv_a_SOURCES += \
  lib/expr/filter.c \
  lib/expr/filter.h
