## Process this file with autoreconf -i.

ACLOCAL_AMFLAGS = -I lib/m4

## The one list of the tools.  Pages, completion, packages and the contract
## tests follow from it.
bin_PROGRAMS = src/wordtok src/kvsplit src/kvmap src/kvjoin src/linesample \
  src/kvsum src/kvmax src/kvuniq src/kvgroup src/kvstat src/kvsort \
  src/kvwindow src/kvprint src/kvjob
tools = $(notdir $(bin_PROGRAMS:$(EXEEXT)=))

## gnulib.mk and the other fragments append to these.
noinst_LIBRARIES = lib/libkv.a
BUILT_SOURCES =
EXTRA_DIST = README.md lib/m4/modules
SUFFIXES =
TESTS =
check_PROGRAMS =
cli_tests =
unit_programs =
unit_support =
MOSTLYCLEANDIRS =
MOSTLYCLEANFILES =
CLEANFILES =
DISTCLEANFILES =
MAINTAINERCLEANFILES =

AM_CPPFLAGS = -Ilib/gnulib -I$(srcdir)/lib/gnulib -I$(srcdir)/lib
AM_CFLAGS = $(WARN_CFLAGS)
AM_LDFLAGS = -Wl,--as-needed $(PROGRAM_LDFLAGS)

## The distributed files that match the patterns in $1.
matching = $(patsubst $(srcdir)/%,%,$(sort $(wildcard $(addprefix $(srcdir)/,$1))))

include lib/gnulib/gnulib.mk
lib/gnulib/%.$(OBJEXT): WARN_CFLAGS = -w

## The layers.  Each includes only those before it, as .ci/layers checks.
## Each lists its sources and their tests.
lib_libkv_a_SOURCES =
include lib/base/local.mk
include lib/sys/local.mk
include lib/num/local.mk
include lib/scan/local.mk
include lib/text/local.mk
include lib/io/local.mk
include lib/fields/local.mk
include lib/expr/local.mk
include lib/group/local.mk
include lib/print/local.mk
include lib/sample/local.mk
include lib/cli/local.mk
include lib/job/local.mk

## Each tool links only the libraries that it uses, to start quickly.
LDADD = lib/libkv.a lib/gnulib/libgnu.a $(KV_LIBS)

include src/bundle.mk
include man/local.mk
include doc/local.mk
include tests/local.mk
include tests/bench/local.mk
include tests/hadoop/local.mk
