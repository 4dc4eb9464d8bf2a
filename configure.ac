AC_INIT([turnpost], [1.0.0])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_SRCDIR([engine/game.h])
dnl Makefile.am includes the list of C files, so it is written before automake runs.
m4_syscmd([contrib/list-sources])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_SYS_LARGEFILE

PKG_CHECK_MODULES([LIBRARIES], [glib-2.0 >= 2.72 gio-2.0 gio-unix-2.0 sqlite3 >= 3.37
    libmicrohttpd >= 0.9.71 libcurl gmime-3.0 libxml-2.0 jansson >= 2.14 libsodium nettle hogweed
    gmp cairo cairo-ft cairo-pdf freetype2 libisal libjpeg libpng libzip])
AC_SEARCH_LIBS([csv_parse], [csv], [], [AC_MSG_ERROR([libcsv is missing: install libcsv-dev])])
AC_SEARCH_LIBS([sqrt], [m])
AC_SEARCH_LIBS([ns_initparse], [resolv])
PKG_CHECK_EXISTS([nettle < 4], [],
    [AC_MSG_ERROR([nettle 4 has other digest calls: install nettle 3])])

AC_MSG_CHECKING([whether 64-bit atomics need libatomic])
AC_LINK_IFELSE([AC_LANG_PROGRAM([_Atomic long long count;], [return ++count == 0;])],
    [AC_MSG_RESULT([no])], [AC_MSG_RESULT([yes]); LIBS="$LIBS -latomic"])

PKG_CHECK_MODULES([CMOCKA], [cmocka], [], [AC_MSG_WARN([make check needs libcmocka-dev])])

# Their headers' warnings are not ours to mend.
LIBRARIES_CFLAGS=`echo " $LIBRARIES_CFLAGS" | sed 's/ -I/ -isystem /g'`

AC_DEFUN([NEED_PROGRAM], [AC_PATH_PROG([$1], [$2])
    AS_IF([test -z "$$1"], [AC_MSG_ERROR([$2 is missing: install $3])])])
NEED_PROGRAM([COMPILE_RESOURCES], [glib-compile-resources], [libglib2.0-dev-bin])
NEED_PROGRAM([MSGFMT], [msgfmt], [gettext])
NEED_PROGRAM([MSGCAT], [msgcat], [gettext])

AC_ARG_WITH([font], [AS_HELP_STRING([--with-font=FILE], [DejaVuSans.ttf, to embed for pictures])],
    [FONT=$withval], [FONT=/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf])
AS_IF([test -f "$FONT"], [],
    [AC_MSG_ERROR([$FONT is missing: install fonts-dejavu-core or give --with-font])])
AC_SUBST([FONT])

AC_ARG_WITH([club], [AS_HELP_STRING([--with-club=DIR], [the folder of commands without --data])],
    [AS_CASE([$withval], [/*], [], [AC_MSG_ERROR([--with-club needs an absolute path])])
     AC_DEFINE_UNQUOTED([INSTALLED_CLUB], ["$withval"])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make warnings errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
