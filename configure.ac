AC_PREREQ([2.69])
AC_INIT([tsr], [0.1.0])
AC_CONFIG_SRCDIR([Makefile.am])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects no-define tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_AWK
AC_PROG_LN_S
AC_PROG_RANLIB
AM_PROG_AR
AC_SUBST([ARFLAGS], [cr])
m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config is missing (Debian package pkg-config)])])
PKG_PROG_PKG_CONFIG

dnl Everything missing is named at once, at the end, rather than one item per run.
tsr_missing=
AC_DEFUN([TSR_MISSING], [tsr_missing="$tsr_missing
  $1 (Debian package $2)"])

dnl TSR_LIBRARY(VARIABLE, pkg-config modules, name, Debian package)
AC_DEFUN([TSR_LIBRARY], [PKG_CHECK_MODULES([$1], [$2], [], [TSR_MISSING([$3], [$4])])])

dnl TSR_IF_COMPILES(flags, program, if true, if false)
AC_DEFUN([TSR_IF_COMPILES], [
    tsr_saved_flags=$CFLAGS
    CFLAGS="$CFLAGS $1"
    AC_LINK_IFELSE([AC_LANG_SOURCE([$2])], [tsr_compiles=yes], [tsr_compiles=no])
    CFLAGS=$tsr_saved_flags
    AC_MSG_RESULT([$tsr_compiles])
    AS_IF([test $tsr_compiles = yes], [$3], [$4])])

dnl TSR_OPTIONAL(ID, pkg-config module, name, Debian package): a library that is loaded on first
dnl use, by the file name that linking with it gives. See ops/base/optional_library.h.
AC_CHECK_TOOL([OBJDUMP], [objdump], [false])
AC_SUBST([OPTIONAL_CFLAGS])
AC_SUBST([OPTIONAL_DEFINES])
AM_SUBST_NOTMAKE([OPTIONAL_DEFINES])
AC_DEFUN([TSR_OPTIONAL], [
    AC_ARG_WITH(m4_tolower([$1]), [AS_HELP_STRING([--without-]m4_tolower([$1]), [do not use $3])])
    AC_MSG_CHECKING([for $3])
    tsr_file=
    AS_IF([test "$with_[]m4_tolower([$1])" != no && $PKG_CONFIG --exists $2], [
        tsr_saved_libs=$LIBS
        LIBS="-Wl,--no-as-needed `$PKG_CONFIG --libs $2`"
        tsr_stem=lib`$PKG_CONFIG --libs-only-l $2 | $AWK '{ print substr($[]1, 3) }'`
        AC_LINK_IFELSE([AC_LANG_PROGRAM], [tsr_file=`$OBJDUMP -p conftest$EXEEXT |
            $AWK "/NEEDED +$tsr_stem/"' { print $[]2; exit }'`])
        LIBS=$tsr_saved_libs])
    AC_MSG_RESULT([${tsr_file:-no}])
    AS_IF([test -n "$tsr_file"],
          [tsr_found=1 OPTIONAL_CFLAGS="$OPTIONAL_CFLAGS `$PKG_CONFIG --cflags $2`"],
          [tsr_found=0; AC_MSG_WARN([building without $3 (Debian package $4)])])
    OPTIONAL_DEFINES="$OPTIONAL_DEFINES
@%:@define HAVE_$1 $tsr_found
@%:@define $1_FILE \"$tsr_file\"
@%:@define $1_TITLE \"$3\"
@%:@define $1_PACKAGE \"$4\""])

AC_CHECK_PROG([LEMON], [lemon], [lemon])
AS_IF([test -z "$LEMON"], [TSR_MISSING([Lemon], [lemon])])

TSR_LIBRARY([READLINE], [readline], [GNU Readline], [libreadline-dev])
TSR_LIBRARY([SLEEF], [sleef], [SLEEF], [libsleef-dev])
TSR_LIBRARY([UNICODE], [libutf8proc], [utf8proc], [libutf8proc-dev])

dnl Each shared library adds to the time that tsr takes to start.
AC_SUBST([UNICODE_SHARED_LIBS], [$UNICODE_LIBS])
AC_MSG_CHECKING([whether utf8proc links statically])
TSR_IF_COMPILES([-l:libutf8proc.a], [[int main(void) { return 0; }]],
                [UNICODE_LIBS=-l:libutf8proc.a])

dnl These are loaded on first use, so only their headers take part in the build.
TSR_LIBRARY([OPENBLAS], [openblas], [OpenBLAS], [libopenblas-dev])
TSR_LIBRARY([LAPACKE], [lapacke], [LAPACKE], [liblapacke-dev])
TSR_LIBRARY([FFTW], [fftw3 fftw3f], [FFTW], [libfftw3-dev])
TSR_LIBRARY([ZIP], [libzip], [libzip], [libzip-dev])

TSR_OPTIONAL([PCRE], [libpcre2-8], [PCRE2], [libpcre2-dev])
TSR_OPTIONAL([GSL], [gsl], [GSL], [libgsl-dev])
TSR_OPTIONAL([ARCHIVE], [libarchive], [libarchive], [libarchive-dev])
TSR_OPTIONAL([SNDFILE], [sndfile], [libsndfile], [libsndfile1-dev])
TSR_OPTIONAL([PNG], [libpng], [libpng], [libpng-dev])
TSR_OPTIONAL([JPEG], [libjpeg], [libjpeg], [libjpeg-dev])
TSR_OPTIONAL([HDF5], [hdf5], [HDF5], [libhdf5-dev])
TSR_OPTIONAL([NETCDF], [netcdf], [netCDF], [libnetcdf-dev])
TSR_OPTIONAL([MATIO], [matio], [matio], [libmatio-dev])
TSR_OPTIONAL([SNAPPY], [snappy], [Snappy], [libsnappy-dev])
TSR_OPTIONAL([ZSTD], [libzstd], [Zstandard], [libzstd-dev])
TSR_OPTIONAL([LZ4], [liblz4], [LZ4], [liblz4-dev])
TSR_OPTIONAL([DEFLATE], [libdeflate], [libdeflate], [libdeflate-dev])
TSR_OPTIONAL([BROTLI], [libbrotlidec], [Brotli], [libbrotli-dev])
TSR_OPTIONAL([ZMQ], [libzmq], [ZeroMQ], [libzmq3-dev])
TSR_OPTIONAL([SODIUM], [libsodium], [libsodium], [libsodium-dev])

AC_MSG_CHECKING([for Random123])
TSR_IF_COMPILES([], [[#include <Random123/philox.h>
                      int main(void) { return 0; }]],
                [], [TSR_MISSING([Random123], [librandom123-dev])])

AC_MSG_CHECKING([for stb])
TSR_IF_COMPILES([], [[#include <stb/stb_image_write.h>
                      int main(void) { return 0; }]],
                [], [TSR_MISSING([stb], [libstb-dev])])

AC_MSG_CHECKING([for OpenMP])
TSR_IF_COMPILES([-fopenmp], [[#include <omp.h>
                              int main(void) { return omp_get_max_threads() < 1; }]],
                [], [TSR_MISSING([OpenMP], [libomp-dev, for Clang])])

dnl A shared libgomp reads its settings before interp/hosts/command/process.c can choose them.
AC_MSG_CHECKING([whether libgomp links statically])
tsr_saved_libs=$LIBS
LIBS="-l:libgomp.a $LIBS"
TSR_IF_COMPILES([-fopenmp], [[#include <omp.h>
                              #ifdef __clang__
                              #error Clang calls its own library.
                              #endif
                              int main(void) { return omp_get_max_threads() < 1; }]],
                [AC_SUBST([OPENMP_LIBS], ["-l:libgomp.a -Wl,--as-needed"])])
LIBS=$tsr_saved_libs

dnl The library's tables are mostly pointers, and packed relocations take less of start-up. Some
dnl linkers take the flag and then make a program that does not start, so one is run.
AC_MSG_CHECKING([whether the linker packs relocations])
tsr_saved_flags=$LDFLAGS
LDFLAGS="$LDFLAGS -Wl,--fatal-warnings,-z,pack-relative-relocs"
AC_RUN_IFELSE([AC_LANG_SOURCE([[const char *words[] = {"a", "b"};
                                int main(int count, char **given) { return *words[count] != 'b'; }]])],
              [tsr_packs=yes], [tsr_packs=no], [tsr_packs=no])
LDFLAGS=$tsr_saved_flags
AC_MSG_RESULT([$tsr_packs])
AS_IF([test $tsr_packs = yes], [AC_SUBST([AM_LDFLAGS], [-Wl,-z,pack-relative-relocs])])

AC_SEARCH_LIBS([dlopen], [dl])

AC_MSG_CHECKING([whether $CC takes -fvect-cost-model])
TSR_IF_COMPILES([-Werror -fvect-cost-model=dynamic], [[int main(void) { return 0; }]],
                [AC_SUBST([COST_MODEL_FLAGS], [-fvect-cost-model=dynamic])])

AC_MSG_CHECKING([whether the target is x86-64])
TSR_IF_COMPILES([], [[int main(void) { return !__x86_64__; }]], [tsr_x86_64=yes])
AM_CONDITIONAL([X86_64], [test "$tsr_x86_64" = yes])

PKG_CHECK_MODULES([LUA], [lua5.4], [tsr_lua=yes],
    [PKG_CHECK_MODULES([LUA], [lua >= 5.4], [tsr_lua=yes],
        [AC_MSG_WARN([make check needs Lua 5.4 (Debian package liblua5.4-dev)])])])
AM_CONDITIONAL([HAVE_LUA], [test "$tsr_lua" = yes])

AS_IF([test -n "$tsr_missing"], [AC_MSG_ERROR([tsr needs these, which were not found:$tsr_missing])])

AC_CONFIG_FILES([Makefile generated/libraries.h:build-aux/libraries.h.in])
AC_OUTPUT
