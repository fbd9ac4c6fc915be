## The cmocka tests of lib/.  Included by tests/local.mk.

LOG_DRIVER = $(tap_driver)

unit_support = \
  tests/unit/model-csv.c \
  tests/unit/model-input.c \
  tests/unit/model-number.c \
  tests/unit/model-scan.c \
  tests/unit/model-words.c \
  tests/unit/model.h \
  tests/unit/support.c \
  tests/unit/support.h
unit_libs = $(CMOCKA_LIBS) $(GMP_LIBS) $(PCRE2_LIBS)

if HAVE_CMOCKA
unit_tests = \
  tests/unit/test-csv \
  tests/unit/test-decimal \
  tests/unit/test-input \
  tests/unit/test-lottery \
  tests/unit/test-message \
  tests/unit/test-number \
  tests/unit/test-scan \
  tests/unit/test-sort \
  tests/unit/test-table \
  tests/unit/test-task \
  tests/unit/test-values \
  tests/unit/test-words

check_LIBRARIES = tests/unit/libsupport.a
tests_unit_libsupport_a_SOURCES = $(unit_support)
check_PROGRAMS += $(unit_tests)
TESTS += $(unit_tests)

## There is no static cmocka.
$(unit_tests): PROGRAM_LDFLAGS =
$(unit_tests): LDADD := tests/unit/libsupport.a $(LDADD) $(unit_libs)
$(unit_tests): tests/unit/libsupport.a
endif

include tests/fuzz/local.mk
