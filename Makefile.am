## Process this file with autoreconf -i.

ACLOCAL_AMFLAGS = -I lib/m4

## gnulib.mk and the other fragments append to these.
noinst_LIBRARIES = lib/libkv.a
BUILT_SOURCES =
EXTRA_DIST = README.md lib/m4/modules
SUFFIXES =
TESTS =
check_PROGRAMS =
MOSTLYCLEANDIRS =
MOSTLYCLEANFILES =
CLEANFILES =
DISTCLEANFILES =
MAINTAINERCLEANFILES =

AM_CPPFLAGS = -Ilib/gnulib -I$(srcdir)/lib/gnulib -I$(srcdir)/lib
AM_CFLAGS = $(WARN_CFLAGS)
AM_LDFLAGS = $(PROGRAM_LDFLAGS)

include lib/gnulib/gnulib.mk
lib/gnulib/%.$(OBJEXT): WARN_CFLAGS = -w

lib_libkv_a_SOURCES = \
  lib/arena.c lib/arena.h lib/batch.c lib/batch.h lib/blob.c lib/blob.h \
  lib/buffer.c lib/buffer.h lib/bytes.h lib/cli.c lib/cli.h lib/csv.c \
  lib/csv.h lib/cursor.c lib/cursor.h lib/cut-row.c lib/cut-row.h lib/cut.c \
  lib/cut.h lib/decimal-big.c lib/decimal-big.h lib/decimal-print.c \
  lib/decimal.c lib/decimal.h lib/digits.c lib/digits.h lib/filter.c \
  lib/filter.h lib/fold.c lib/fold.h lib/group-options.c lib/group.c \
  lib/group.h lib/hash.c lib/hash.h lib/input.c lib/input.h lib/lane.c \
  lib/lane.h lib/lottery.c lib/lottery.h lib/machine.c lib/machine.h \
  lib/magic.c lib/magic.h lib/merge.c lib/merge.h lib/message.c \
  lib/message.h lib/ngrams.c lib/ngrams.h lib/number.c lib/number.h \
  lib/output.c lib/output.h lib/parallel.c lib/parallel.h lib/plan.c \
  lib/plan.h lib/progress.c lib/progress.h lib/reducer.h lib/reorder.c \
  lib/reorder.h lib/reservoir.c lib/reservoir.h lib/row.c lib/row.h \
  lib/run.c lib/run.h lib/scan-avx2.c lib/scan-chunk.h lib/scan-fields.h \
  lib/scan-kernels.h lib/scan-neon.c lib/scan-numbers.h lib/scan-portable.c \
  lib/scan-sse2.c lib/scan.c lib/scan.h lib/selector.c lib/selector.h \
  lib/sort.c lib/sort.h lib/source.c lib/source.h lib/stats.c lib/stats.h \
  lib/table-index.c lib/table-parts.h lib/table.c lib/table.h lib/tally.c \
  lib/tally.h lib/task.c lib/task.h lib/tournament.h lib/values.c \
  lib/values.h lib/words.c lib/words.h

bin_PROGRAMS = src/wordtok src/kvsplit src/linesample src/kvsum src/kvmax \
  src/kvuniq src/kvgroup src/kvstat src/kvjoin

## Each tool links only the libraries that it uses, to start quickly.
LDADD = lib/libkv.a lib/gnulib/libgnu.a
src_kvsum_LDADD = $(LDADD) $(GMP_LIBS)
src_kvmax_LDADD = $(LDADD) $(GMP_LIBS)
src_kvstat_LDADD = $(LDADD) $(GMP_LIBS)
src_kvsplit_LDADD = $(LDADD) $(GMP_LIBS) $(PCRE2_LIBS)

include src/kvjob.mk
include src/bundle.mk
include man/local.mk
include doc/local.mk
include tests/local.mk
include tests/bench/local.mk
include tests/hadoop/local.mk
