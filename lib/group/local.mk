lib_libkv_a_SOURCES += \
  lib/group/adjacent.c \
  lib/group/adjacent.h \
  lib/group/batch.c \
  lib/group/batch.h \
  lib/group/cursor.c \
  lib/group/cursor.h \
  lib/group/feeder.c \
  lib/group/feeder.h \
  lib/group/finish.c \
  lib/group/finish.h \
  lib/group/group.c \
  lib/group/group.h \
  lib/group/heading.c \
  lib/group/heading.h \
  lib/group/join-spill.c \
  lib/group/join-spill.h \
  lib/group/join-table.c \
  lib/group/join-table.h \
  lib/group/key.c \
  lib/group/key.h \
  lib/group/merge.c \
  lib/group/merge.h \
  lib/group/partition.c \
  lib/group/partition.h \
  lib/group/records.c \
  lib/group/records.h \
  lib/group/reducer.h \
  lib/group/reorder.c \
  lib/group/reorder.h \
  lib/group/router.c \
  lib/group/router.h \
  lib/group/run.c \
  lib/group/run.h \
  lib/group/sort-key.c \
  lib/group/sort-key.h \
  lib/group/sorter.c \
  lib/group/sorter.h \
  lib/group/spill-file.c \
  lib/group/spill-file.h \
  lib/group/stat-list.c \
  lib/group/stat-list.h \
  lib/group/stat-result.c \
  lib/group/stat-result.h \
  lib/group/stat-rows.c \
  lib/group/stat-rows.h \
  lib/group/stat-state.c \
  lib/group/stat-state.h \
  lib/group/table-index.c \
  lib/group/table-parts.h \
  lib/group/table.c \
  lib/group/table.h \
  lib/group/tally.c \
  lib/group/tally.h \
  lib/group/top.c \
  lib/group/top.h \
  lib/group/window.c \
  lib/group/window.h

unit_programs += \
  tests/unit/test-code \
  tests/unit/test-partition \
  tests/unit/test-table
cli_tests += \
  tests/cli/headings.cases \
  tests/cli/kvgroup.cases \
  tests/cli/kvjoin.cases \
  tests/cli/kvmax.cases \
  tests/cli/kvsort.cases \
  tests/cli/kvstat.cases \
  tests/cli/kvsum.cases \
  tests/cli/kvuniq.cases \
  tests/cli/kvwindow.cases \
  tests/cli/reducers.cases \
  tests/cli/test_kvjoin.py \
  tests/cli/test_kvsort.py \
  tests/cli/test_reducers.py \
  tests/cli/test_statistics.py
