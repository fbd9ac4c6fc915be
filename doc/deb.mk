# make deb: a Debian package of this build, under /usr whatever the prefix.

# dpkg-shlibdeps wants to run beside a debian/ folder, so stage one.
deb_stage = $(distdir)-deb
deb_root = $(deb_stage)/debian/$(PACKAGE)
deb_doc = $(deb_root)/usr/share/doc/$(PACKAGE)

# Whoever publishes the package gives an address that reaches them.
DEB_MAINTAINER = The kvutils authors <kvutils@example.org>

.PHONY: deb
deb: all
	$(AM_V_at)command -v dpkg-shlibdeps >/dev/null || \
	  $(srcdir)/tests/setup --packages dpkg-dev
	$(AM_V_at)rm -rf $(deb_stage)
	$(AM_V_at)umask 022 && $(MAKE) -s $(AM_MAKEFLAGS) install-strip \
	  DESTDIR='$(abs_builddir)/$(deb_root)' bindir=/usr/bin \
	  datadir=/usr/share mandir=/usr/share/man \
	  docdir=/usr/share/doc/$(PACKAGE) && mkdir $(deb_root)/DEBIAN
	$(AM_V_at)gzip -9n $(deb_root)/usr/share/man/man?/*
	$(AM_V_at)rm $(deb_doc)/COPYING
	$(AM_V_at)umask 022 && overrides=$(deb_root)/usr/share/lintian/overrides && \
	  mkdir -p $$overrides && printf '%s\n' '# A sample for --encoding.' \
	  'national-encoding *chinese.gbk*' >$$overrides/$(PACKAGE)
	$(AM_V_at)$(INSTALL_DATA) $(srcdir)/doc/deb-copyright $(deb_doc)/copyright
	$(AM_V_at)umask 022 && printf '%s\n' \
	  '$(PACKAGE) ($(VERSION)) unstable; urgency=medium' '' \
	  '  * See NEWS.md for the changes.' '' \
	  " -- $(DEB_MAINTAINER)  `date -Ru -r $(srcdir)/doc/NEWS.md`" | \
	  gzip -9n >$(deb_doc)/changelog.gz
	$(AM_V_at)umask 022 && cd $(deb_root) && \
	  find usr -type f -exec md5sum {} + >DEBIAN/md5sums
	$(AM_V_at)touch $(deb_stage)/debian/control
	$(AM_V_at)depends=`cd $(deb_stage) && dpkg-shlibdeps -O \
	  $(addprefix debian/$(PACKAGE)/usr/bin/,$(notdir $(bin_PROGRAMS)))` && \
	$(SED) -e 's/@VERSION[@]/$(VERSION)/' \
	  -e 's/@MAINTAINER[@]/$(DEB_MAINTAINER)/' \
	  -e "s/@ARCHITECTURE[@]/`dpkg --print-architecture`/" \
	  -e "s/@SIZE[@]/`du -ks $(deb_root) | cut -f1`/" \
	  -e "s/@DEPENDS[@]/$${depends#*=}/" -e '/^Depends: $$/d' \
	  $(srcdir)/doc/deb-control.in >$(deb_root)/DEBIAN/control
	$(AM_V_at)dpkg-deb --root-owner-group --build $(deb_root) .
	$(AM_V_at)rm -rf $(deb_stage)

EXTRA_DIST += doc/deb-control.in doc/deb-copyright
CLEANFILES += $(PACKAGE)_$(VERSION)_*.deb
