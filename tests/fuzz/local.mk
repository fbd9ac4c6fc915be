## The libFuzzer targets, which tests/fuzz/run builds and runs.
## Included by tests/unit/local.mk.

fuzzers = $(basename $(filter-out %/fuzz.c,$(call matching,tests/fuzz/*.c)))
EXTRA_DIST += tests/fuzz/run $(call matching,tests/fuzz/*.[ch])

## They have objects of their own, whatever the configured compiler.  The
## models are not traced, as only new paths in lib/ are worth seeking.
FUZZ_CC = clang -g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all
lib/%.fuzz.o: fuzz_tracing = -fsanitize=fuzzer-no-link
tests/fuzz/fields: fuzz_ldflags = -Wl,--wrap=die_usage

fuzz_sources = $(lib_libkv_a_SOURCES) $(unit_support) tests/fuzz/fuzz.c \
  tests/fuzz/fuzz.h
fuzz_objects = $(patsubst %.c,%.fuzz.o,$(filter %.c,$(fuzz_sources)))

%.fuzz.o: %.c $(filter %.h,$(fuzz_sources))
	$(AM_V_CC)$(MKDIR_P) $(@D) && \
	  $(FUZZ_CC) $(fuzz_tracing) $(AM_CPPFLAGS) $(CPPFLAGS) -c -o $@ $<

$(fuzzers): %: %.fuzz.o $(fuzz_objects) lib/gnulib/libgnu.a
	$(AM_V_CCLD)$(FUZZ_CC) -fsanitize=fuzzer $(fuzz_ldflags) $(LDFLAGS) \
	  -o $@ $^ $(unit_libs) $(LIBS)

CLEANFILES += $(fuzzers) $(fuzzers:=.fuzz.o) $(fuzz_objects)
