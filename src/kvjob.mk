# kvjob: one script, joined from kvjob.in and the parts that it sources.

kvjob_sources = src/kvjob.in src/kvjob-hadoop.sh src/kvjob-input.sh \
  src/kvjob-local.sh src/kvjob-stage.sh

bin_SCRIPTS = src/kvjob
EXTRA_DIST += $(kvjob_sources)
CLEANFILES += src/kvjob

src/kvjob: $(kvjob_sources) Makefile
	$(AM_V_GEN)$(MKDIR_P) src && $(AWK) -v dir='$(srcdir)/src/' ' \
	  /^# shellcheck source-path=/ { next } \
	  $$1 == "source" { \
	    while ((status = getline line < (dir $$2)) > 0) \
	      if (line !~ /^# shellcheck shell=/) print line; \
	    if (status < 0) exit 1; \
	    print ""; next } \
	  { sub(/@VERSION[@]/, "$(VERSION)"); print }' \
	  $(srcdir)/src/kvjob.in >$@.tmp && chmod +x $@.tmp && mv $@.tmp $@
