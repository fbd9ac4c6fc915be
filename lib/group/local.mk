lib_libkv_a_SOURCES += \
  lib/group/batch.c \
  lib/group/batch.h \
  lib/group/cursor.c \
  lib/group/cursor.h \
  lib/group/group.c \
  lib/group/group.h \
  lib/group/lane.c \
  lib/group/lane.h \
  lib/group/merge.c \
  lib/group/merge.h \
  lib/group/reducer.h \
  lib/group/reorder.c \
  lib/group/reorder.h \
  lib/group/run.c \
  lib/group/run.h \
  lib/group/table-index.c \
  lib/group/table-parts.h \
  lib/group/table.c \
  lib/group/table.h \
  lib/group/tally.c \
  lib/group/tally.h

unit_programs += tests/unit/test-table
cli_tests += \
  tests/cli/kvgroup.cases \
  tests/cli/kvjoin.cases \
  tests/cli/kvmax.cases \
  tests/cli/kvstat.cases \
  tests/cli/kvsum.cases \
  tests/cli/kvuniq.cases \
  tests/cli/reducers.cases \
  tests/cli/test_kvjoin.py \
  tests/cli/test_reducers.py
