# The documentation, bash completion and the Debian package.

dist_doc_DATA = doc/COPYING doc/NEWS.md doc/contributing.md doc/cookbook.md \
  doc/hadoop.md doc/performance.md doc/tutorials.md \
  $(wildcard $(srcdir)/doc/*.svg)

# Folders of doc/ that are installed whole.
doc_folders = examples samples
EXTRA_DIST += doc/examples doc/samples src/kvutils.bash \
  tests/run tests/setup

# bash-completion loads the file that has the command's name.
completiondir = $(datadir)/bash-completion/completions

install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(completiondir)'
	for name in $(tools); do \
	  $(INSTALL_DATA) $(srcdir)/src/kvutils.bash \
	    '$(DESTDIR)$(completiondir)'/$$name || exit; \
	done
	for file in `cd $(srcdir)/doc && \
	    find $(doc_folders) -type f ! -name quickstart ! -name '*.pyc'`; do \
	  if test -x $(srcdir)/doc/$$file; then mode=755; else mode=644; fi; \
	  $(MKDIR_P) '$(DESTDIR)$(docdir)'/$${file%/*} && \
	  $(INSTALL) -m $$mode $(srcdir)/doc/$$file \
	    '$(DESTDIR)$(docdir)'/$$file || exit; \
	done

uninstall-local:
	for name in $(tools); do \
	  rm -f '$(DESTDIR)$(completiondir)'/$$name || exit; \
	done
	for folder in $(doc_folders); do \
	  rm -rf '$(DESTDIR)$(docdir)'/$$folder || exit; \
	done

include doc/deb.mk
include tests/docs/local.mk
