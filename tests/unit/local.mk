## The cmocka tests of lib/.  Included by tests/local.mk.

LOG_DRIVER = $(tap_driver)

unit_support += tests/unit/model.h tests/unit/support.c tests/unit/support.h
unit_libs = $(CMOCKA_LIBS) $(KV_LIBS)

if HAVE_CMOCKA
unit_tests = $(unit_programs)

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
