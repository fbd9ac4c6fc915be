# Tests of the documentation and of bash completion.

docs_tests = tests/docs/completion.cases tests/docs/released.cases \
  tests/docs/test_examples.py \
  tests/docs/test_pages.py
TESTS += $(docs_tests)
EXTRA_DIST += $(docs_tests) tests/docs/manual.py

.PHONY: check-docs-hadoop
check-docs-hadoop: all
	@$(AM_TESTS_ENVIRONMENT) $(quick_java) '$(hadoop_dir)/with-hadoop' client \
	  python3 $(srcdir)/tests/docs/test_examples.py --hadoop '$(ONLY)'
