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
    KVUTILS_TOOLS='$(tools)' \
    PYTHONDONTWRITEBYTECODE=1 PYTHONUTF8=1;

## These hold for every tool.  Each layer of lib/ adds the tests of its own.
cli_tests += tests/cli/test_any_bytes.py tests/cli/test_contract.py \
  tests/cli/test_faults.py

TESTS += $(cli_tests)
EXTRA_DIST += $(call matching,tests/cli/*.c tests/cli/*.cases tests/cli/*.py) \
  $(call matching,tests/cli/reference/*.py tests/large/*.cases tests/large/*.py)

## The limits at full size, which take minutes and gigabytes of $TMPDIR.
## ONLY=TEXT runs just the cases that hold TEXT.
.PHONY: check-large
check-large: all
	$(AM_V_at)$(AM_TESTS_ENVIRONMENT) $(run_cases) --patience 3600 \
	  $(srcdir)/tests/large/limits.cases $${ONLY:+"$$ONLY"}

include tests/unit/local.mk
