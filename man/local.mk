# The manual pages.  help2man makes each from the tool's --help and TOOL.x.
# They are shipped, so a tarball builds without it.

dist_man1_MANS = $(tools:%=man/%.1)
dist_man7_MANS = man/kvutils.7
EXTRA_DIST += $(dist_man1_MANS:.1=.x) man/common.x man/tidy.sed
MAINTAINERCLEANFILES += $(dist_man1_MANS)

# A page depends on the sources of its help text and only waits for the
# programs, or every build would remake it.
if !CROSS_COMPILING
runnable_programs = $(bin_PROGRAMS)
endif
$(filter-out man/kvjob.1,$(dist_man1_MANS)): man/common.x \
  $(call matching,lib/cli/*.c)

$(dist_man1_MANS): man/%.1: man/%.x src/%.c man/tidy.sed configure.ac \
  | $(runnable_programs)
	$(AM_V_GEN)$(MKDIR_P) man && \
	$(HELP2MAN) --no-info --source='$(PACKAGE_STRING)' \
	  $(addprefix --include=,$(filter %.x,$^)) --output=$@.raw src/$* && \
	day=`date -u +%Y-%m-%d $${SOURCE_DATE_EPOCH:+-d @$$SOURCE_DATE_EPOCH}` && \
	$(SED) -e "/^\.TH /s/\"[A-Za-z]* [0-9]\{4\}\"/$$day/" \
	  -f $(srcdir)/man/tidy.sed $@.raw >$@.tmp && \
	rm $@.raw && mv $@.tmp $@
