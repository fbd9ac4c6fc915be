# The benchmark; see doc/performance.md.

BENCH = python3 -B $(srcdir)/tests/bench/bench.py

.PHONY: bench bench-doc
bench: all
	$(BENCH) --programs src $(BENCHFLAGS)

bench-doc:
	$(BENCH) --doc

EXTRA_DIST += \
  tests/bench/answers.py \
  tests/bench/bench.py \
  tests/bench/chart.py \
  tests/bench/generate.c \
  tests/bench/inputs.py \
  tests/bench/job.py \
  tests/bench/jobs/__init__.py \
  tests/bench/jobs/dialects.py \
  tests/bench/jobs/families.py \
  tests/bench/jobs/headline.py \
  tests/bench/jobs/scale.py \
  tests/bench/jobs/small.py \
  tests/bench/jobs/wide_mappers.py \
  tests/bench/jobs/wide_reducers.py \
  tests/bench/machine.py \
  tests/bench/peers.py \
  tests/bench/places.py \
  tests/bench/publish.py \
  tests/bench/race.py \
  tests/bench/report.py \
  tests/bench/results.py \
  tests/bench/running.py \
  tests/bench/shell.py
