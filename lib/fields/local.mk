lib_libkv_a_SOURCES += \
  lib/fields/csv.c \
  lib/fields/csv.h \
  lib/fields/cut-row.c \
  lib/fields/cut-row.h \
  lib/fields/cut.c \
  lib/fields/cut.h \
  lib/fields/plan.c \
  lib/fields/plan.h \
  lib/fields/selector.c \
  lib/fields/selector.h
