# make bundle: an archive of static tools for Hadoop's -archives.

bundle = $(distdir)-$(host_cpu)

# Another EXEEXT links the same objects again, beside the tools as configured.
# Debian has no static ISA-L, so zlib takes its place.
bundle_gzip = lib/io/gzip-zlib.$(OBJEXT)
.PHONY: bundle bundle-archive
bundle: all $(bundle_gzip)
	$(AM_V_at)$(MAKE) $(AM_MAKEFLAGS) EXEEXT=-static \
	  PROGRAM_LDFLAGS='-static -s $(bundle_gzip)' \
	  KV_LIBS='$(KV_LIBS:-lisal=-lz)' bundle-archive

bundle-archive: $(bin_PROGRAMS)
	$(AM_V_at)rm -rf $(bundle) && mkdir $(bundle)
	$(AM_V_at)for program in $(bin_PROGRAMS); do \
	  $(INSTALL) $$program $(bundle)/`basename $$program $(EXEEXT)` || exit; \
	done
	$(AM_V_at)$(INSTALL_DATA) $(srcdir)/doc/COPYING $(bundle)
	$(AM_V_at)cd $(bundle) && \
	  tar --owner=0 --group=0 -czf ../$(bundle).tar.gz *
	$(AM_V_at)rm -rf $(bundle)
	@echo 'made $(bundle).tar.gz'

CLEANFILES += $(bundle).tar.gz $(bin_PROGRAMS:$(EXEEXT)=-static)
