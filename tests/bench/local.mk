# The benchmark; see doc/performance.md.

BENCH = python3 -B $(srcdir)/tests/bench/bench.py

.PHONY: bench bench-doc
bench: all
	$(BENCH) --programs src $(BENCHFLAGS)

bench-doc:
	$(BENCH) --doc

EXTRA_DIST += tests/bench/generate.c \
  $(call matching,tests/bench/*.py tests/bench/jobs/*.py)
dist_doc_DATA += doc/performance.tsv
