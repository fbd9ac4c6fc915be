## Included by the top Makefile.am.
##
## A test's extension says how it runs:
##   .cases  a table of commands, in the format of tests/cli/cases.py
##   .py     a Python script that prints TAP, as tests/cli/tap.py does
##   .sh     an executable script; status 0 passes and 77 skips

TEST_EXTENSIONS = .cases .py .sh
tap_driver = env AM_TAP_AWK='$(AWK)' $(SHELL) \
  $(top_srcdir)/lib/build-aux/tap-driver.sh
run_cases = python3 $(abs_top_srcdir)/tests/cli/cases.py
CASES_LOG_DRIVER = $(tap_driver)
CASES_LOG_COMPILER = $(run_cases)
PY_LOG_DRIVER = $(tap_driver)
PY_LOG_COMPILER = python3

## The folder of the tools under test.  Override it to test installed tools, or
## wrappers that run them in an emulator.
TOOL_DIR = $(abs_top_builddir)/src

AM_TESTS_ENVIRONMENT = \
  export PATH='$(TOOL_DIR)$(PATH_SEPARATOR)'"$$PATH" \
    top_srcdir='$(abs_top_srcdir)' \
    PYTHONPATH='$(abs_top_srcdir)/tests/cli' \
    PYTHONDONTWRITEBYTECODE=1 PYTHONUTF8=1;

cli_tests = \
  tests/cli/input.cases \
  tests/cli/kvgroup.cases \
  tests/cli/kvjoin.cases \
  tests/cli/kvmax.cases \
  tests/cli/kvsplit.cases \
  tests/cli/kvstat.cases \
  tests/cli/kvsum.cases \
  tests/cli/kvuniq.cases \
  tests/cli/linesample.cases \
  tests/cli/messy.cases \
  tests/cli/reducers.cases \
  tests/cli/task.cases \
  tests/cli/wordtok.cases \
  tests/cli/test_any_bytes.py \
  tests/cli/test_contract.py \
  tests/cli/test_faults.py \
  tests/cli/test_help.py \
  tests/cli/test_kvjoin.py \
  tests/cli/test_kvsplit.py \
  tests/cli/test_linesample.py \
  tests/cli/test_messy.py \
  tests/cli/test_reducers.py \
  tests/cli/test_wordtok.py

TESTS += $(cli_tests)
EXTRA_DIST += $(cli_tests) \
  tests/cli/builds.py \
  tests/cli/cases.py \
  tests/cli/faults.c \
  tests/cli/generate.py \
  tests/cli/harness.py \
  tests/cli/jobs.py \
  tests/cli/reference/__init__.py \
  tests/cli/reference/decimals.py \
  tests/cli/reference/kvjoin.py \
  tests/cli/reference/kvsplit.py \
  tests/cli/reference/records.py \
  tests/cli/reference/reducers.py \
  tests/cli/reference/wordtok.py \
  tests/cli/tap.py \
  tests/large/colliding.py \
  tests/large/limits.cases \
  tests/large/within.py

## The limits at full size, which take minutes and gigabytes of $TMPDIR.
## ONLY=TEXT runs just the cases that hold TEXT.
.PHONY: check-large
check-large: all
	$(AM_V_at)$(AM_TESTS_ENVIRONMENT) $(run_cases) --patience 3600 \
	  $(srcdir)/tests/large/limits.cases $${ONLY:+"$$ONLY"}

include tests/unit/local.mk
