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
  tests/cli/wordtok.cases

TESTS += $(cli_tests)
EXTRA_DIST += $(cli_tests) \
  tests/cli/cases.py \
  tests/cli/tap.py

include tests/unit/local.mk
