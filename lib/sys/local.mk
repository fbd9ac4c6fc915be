lib_libkv_a_SOURCES += \
  lib/sys/cgroup.c \
  lib/sys/cgroup.h \
  lib/sys/machine.c \
  lib/sys/machine.h \
  lib/sys/output.c \
  lib/sys/output.h \
  lib/sys/parallel.c \
  lib/sys/parallel.h \
  lib/sys/pipe.c \
  lib/sys/pipe.h \
  lib/sys/progress.c \
  lib/sys/progress.h \
  lib/sys/streaming-command.c \
  lib/sys/streaming-command.h \
  lib/sys/task.c \
  lib/sys/task.h

unit_programs += \
  tests/unit/test-cgroup \
  tests/unit/test-parallel \
  tests/unit/test-pipe \
  tests/unit/test-task
cli_tests += \
  tests/cli/task.cases
