dnl Process this file with autoreconf -i.

dnl The gnulib modules that kvutils uses.
m4_define([kv_gnulib_modules], m4_normalize([
  attribute byteswap c-ctype c-strcase closeout error fcntl-h fstrcmp
  full-write getopt-gnu getrandom human manywarnings mempcpy memrchr minmax
  nproc physmem progname quotearg safe-read sh-quote stdbool stdckdint strptime
  tempname timegm unicase/tolower unicase/u8-tolower unicase/u8-toupper
  unictype/category-of unictype/combining-class unictype/property-white-space
  unictype/scripts uninorm/canonical-decomposition uninorm/composition
  uninorm/nfc uninorm/u8-normalize unistr/u8-check unistr/u8-mbtoucr
  unistr/u8-prev unistr/u8-uctomb uniwidth/width version-etc xalloc xstdopen
  xstrtoumax xvasprintf
]))

dnl Import them, unless lib/m4 already holds this very list (as in a tarball).
m4_syscmd([modules=']kv_gnulib_modules['
  test "$(cat lib/m4/modules 2>/dev/null)" = "$modules" || {
    gnulib-tool --import --source-base=lib/gnulib --m4-base=lib/m4 \
      --aux-dir=lib/build-aux --makefile-name=gnulib.mk --automake-subdir \
      --no-libtool --no-vc-files $modules >/dev/null &&
    echo "$modules" >lib/m4/modules; }])dnl
m4_if(m4_sysval, [0], [],
  [m4_fatal([cannot import gnulib; is gnulib-tool installed?])])

AC_PREREQ([2.69])
AC_INIT([kvutils], [0.2])
AC_CONFIG_SRCDIR([src/kvsum.c])
AC_CONFIG_AUX_DIR([lib/build-aux])
AC_CONFIG_MACRO_DIRS([lib/m4])
AC_CONFIG_HEADERS([lib/gnulib/config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
gl_EARLY
AC_PROG_AWK
AC_PROG_SED
gl_INIT

AC_CHECK_TYPE([__int128], [],
  [AC_MSG_ERROR([kvutils needs a 64-bit target and a compiler with __int128])])
AC_CHECK_HEADERS([malloc.h])
AC_SEARCH_LIBS([pthread_create], [pthread])

AC_ARG_ENABLE([static-programs],
  [AS_HELP_STRING([--enable-static-programs],
     [link the tools statically, for nodes with nothing installed])])
AS_IF([test "$enable_static_programs" = yes], [PROGRAM_LDFLAGS=-static])
AC_SUBST([PROGRAM_LDFLAGS])

dnl kv_LIBRARY(HEADER, LIBRARY, FUNCTION, DEBIAN-PACKAGE) adds to KV_LIBS,
dnl ahead of the libraries named before, which it may use.
AC_DEFUN([kv_LIBRARY],
  [found=no
   AC_CHECK_HEADER([$1],
     [AC_CHECK_LIB([$2], [$3], [found=yes], [], [$KV_LIBS])], [],
     [#define PCRE2_CODE_UNIT_WIDTH 8])
   AS_IF([test $found = no],
     [AC_MSG_ERROR([lib$2 is missing (Debian package $4)])])
   KV_LIBS="-l$2 $KV_LIBS"])
KV_LIBS=-lm
kv_LIBRARY([gmp.h], [gmp], [__gmpz_init], [libgmp-dev])
kv_LIBRARY([mpfr.h], [mpfr], [mpfr_init2], [libmpfr-dev])
kv_LIBRARY([pcre2.h], [pcre2-8], [pcre2_compile_8], [libpcre2-dev])
kv_LIBRARY([zstd.h], [zstd], [ZSTD_DCtx_setParameter], [libzstd-dev])
kv_LIBRARY([bzlib.h], [bz2], [BZ2_bzDecompress], [libbz2-dev])
kv_LIBRARY([lzma.h], [lzma], [lzma_code], [liblzma-dev])
AC_SEARCH_LIBS([iconv_open], [iconv])

dnl ISA-L inflates several times as fast as zlib, but is seldom to be had as a
dnl static library.  So try it with the flags that the programs will get.
AC_ARG_WITH([isal],
  [AS_HELP_STRING([--without-isal], [unpack gzip with zlib, not with ISA-L])])
have_isal=no
AS_IF([test "$with_isal" != no],
  [saved_LDFLAGS=$LDFLAGS
   LDFLAGS="$LDFLAGS $PROGRAM_LDFLAGS"
   AC_CHECK_HEADER([isa-l/igzip_lib.h],
     [AC_CHECK_LIB([isal], [isal_read_gzip_header], [have_isal=yes])])
   LDFLAGS=$saved_LDFLAGS])
AS_IF([test $have_isal = yes], [KV_LIBS="-lisal $KV_LIBS"],
  [test "$with_isal" = yes],
  [AC_MSG_ERROR([libisal is missing (Debian package libisal-dev)])],
  [kv_LIBRARY([zlib.h], [z], [inflateReset], [zlib1g-dev])])
AM_CONDITIONAL([HAVE_ISAL], [test $have_isal = yes])
AC_SUBST([KV_LIBS])
AC_CHECK_HEADER([xxhash.h], [],
  [AC_MSG_ERROR([xxhash.h is missing (Debian package libxxhash-dev)])])

AC_CHECK_LIB([cmocka], [_cmocka_run_group_tests], [CMOCKA_LIBS=-lcmocka],
  [AC_MSG_WARN([cmocka is missing, so make check leaves out the unit tests])])
AC_SUBST([CMOCKA_LIBS])
AM_CONDITIONAL([HAVE_CMOCKA], [test -n "$CMOCKA_LIBS"])
AM_CONDITIONAL([CROSS_COMPILING], [test "$cross_compiling" = yes])
AM_MISSING_PROG([HELP2MAN], [help2man])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror],
     [for developers: turn on many warnings, and make them errors])])
AS_IF([test "$enable_werror" = yes],
  [gl_MANYWARN_ALL_GCC([warnings])
   dnl Leave out the analyzer, and advice that is not about faults.
   for w in $warnings -Wno-missing-field-initializers -Werror; do
     AS_CASE([$w],
       [-fanalyzer | -Wsuggest-* | -Wsystem-headers | -Winline | -Wpacked], [],
       [-Wvector-operation-performance | -Wbad-function-cast], [],
       [gl_WARN_ADD([$w])])
   done])
AC_SUBST([WARN_CFLAGS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
