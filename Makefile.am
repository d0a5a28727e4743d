# The lists of files, which build-aux/bootstrap writes from what is in the tree.
include $(srcdir)/sources.am

WARNING_FLAGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wundef \
    -Wformat-security -Wwrite-strings -Werror=implicit-function-declaration

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir) $(SLEEF_CFLAGS) $(OPENBLAS_CFLAGS) \
    $(LAPACKE_CFLAGS) $(FFTW_CFLAGS) $(ZIP_CFLAGS) $(OPTIONAL_CFLAGS) $(UNICODE_CFLAGS)

# The command and the shared library are linked from the same objects. Without the last two flags,
# position-independent code would cost the command inlining, and a call for each small allocation.
SHARED_FLAGS = -fPIC -fvisibility=hidden -ftls-model=initial-exec

# Contraction into FMA would make results depend on the instruction set.
AM_CFLAGS = -std=gnu11 -fopenmp -ffp-contract=off $(SHARED_FLAGS) $(WARNING_FLAGS) $(WERROR)

# ---- The interpreter as a library, and the command

noinst_LIBRARIES = libtsr.a libgrammar.a libbaseline.a
libtsr_a_SOURCES = $(library_sources) $(library_headers)
nodist_libtsr_a_SOURCES = generated/builtin_topics.c generated/stdlib_sources.c \
    generated/lesson_sources.c
libtsr_a_LIBADD = $(libgrammar_a_OBJECTS) $(libbaseline_a_OBJECTS)
EXTRA_libtsr_a_DEPENDENCIES = $(srcdir)/sources.am
LDADD = libtsr.a $(SLEEF_LIBS) $(UNICODE_LIBS) $(OPENMP_LIBS) -lm

bin_PROGRAMS = tsr
tsr_SOURCES = $(command_sources)
tsr_LDADD = $(LDADD) $(READLINE_LIBS)

man_MANS = docs/tsr.1

completionsdir = $(datadir)/bash-completion/completions

# bash looks a completion up under the command's own name.
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(completionsdir)'
	$(INSTALL_DATA) $(srcdir)/interp/hosts/command/tsr.bash '$(DESTDIR)$(completionsdir)/tsr'

uninstall-local:
	rm -f '$(DESTDIR)$(completionsdir)/tsr' '$(DESTDIR)$(libdir)/libtsr.so' \
	    '$(DESTDIR)$(libdir)/pkgconfig/tsr.pc'

# ---- The shared library. Libtool would slow every compilation, so it is linked as a program is.

execlibdir = $(libdir)
execlib_PROGRAMS = libtsr.so.0
libtsr_so_0_SOURCES = $(embedding_sources)
libtsr_so_0_LDADD = libtsr.a $(SLEEF_LIBS) $(UNICODE_SHARED_LIBS) -lm

# It stays loaded, since its threads and the deleters of its tensors outlive any call.
libtsr_so_0_LDFLAGS = -shared -Wl,-soname,libtsr.so.0,-z,nodelete

# A build folder from before a change of these flags has objects that it cannot be linked from.
$(libtsr_a_OBJECTS) $(libtsr_a_LIBADD): generated/flags
generated/flags: Makefile
	@$(MKDIR_P) generated && echo '$(SHARED_FLAGS)' | cmp -s - $@ || echo '$(SHARED_FLAGS)' >$@

include_HEADERS = interp/hosts/library/tsr.h ops/dlpack/tsr_dlpack.h

# tsr.pc is written only now, since `make install prefix=...` may change the folders.
install-exec-hook:
	cd '$(DESTDIR)$(libdir)' && rm -f libtsr.so && $(LN_S) libtsr.so.0 libtsr.so
	$(MKDIR_P) '$(DESTDIR)$(libdir)/pkgconfig'
	sed -e 's|%libdir%|$(libdir)|; s|%includedir%|$(includedir)|; s|%version%|$(VERSION)|' \
	    $(srcdir)/interp/hosts/library/tsr.pc.in >'$(DESTDIR)$(libdir)/pkgconfig/tsr.pc'
	chmod 644 '$(DESTDIR)$(libdir)/pkgconfig/tsr.pc'

# ---- Highlighting

vimdir = $(datadir)/vim/vimfiles
vimdetectdir = $(vimdir)/ftdetect
vimplugindir = $(vimdir)/ftplugin
vimsyntaxdir = $(vimdir)/syntax
textmatedir = $(pkgdatadir)/textmate
vimdetect_DATA = lang/editors/vim/ftdetect/tsr.vim
vimplugin_DATA = lang/editors/vim/ftplugin/tsr.vim
vimsyntax_DATA = lang/editors/vim/syntax/tsr.vim
textmate_DATA = lang/editors/textmate/tsr.tmLanguage.json lang/editors/textmate/language.json \
    lang/editors/textmate/package.json

# ---- The kernels, once for each instruction set

# At -O2, GCC 12 leaves loops scalar without these.
KERNEL_FLAGS = -ftree-vectorize $(COST_MODEL_FLAGS) -fno-math-errno -fno-trapping-math
AVX2_FLAGS = -mavx2 -mfma -mbmi -mbmi2 -mf16c -mpopcnt -mlzcnt
AVX512_FLAGS = $(AVX2_FLAGS) -mavx512f -mavx512bw -mavx512dq -mavx512vl

libbaseline_a_SOURCES = $(kernel_sources)
libbaseline_a_CFLAGS = $(AM_CFLAGS) $(KERNEL_FLAGS) -DKERNEL_LEVEL=baseline

if X86_64
noinst_LIBRARIES += libavx2.a libavx512.a
libtsr_a_LIBADD += $(libavx2_a_OBJECTS) $(libavx512_a_OBJECTS)
libavx2_a_SOURCES = $(kernel_sources)
libavx2_a_CFLAGS = $(AM_CFLAGS) $(KERNEL_FLAGS) -DKERNEL_LEVEL=avx2 $(AVX2_FLAGS)
libavx512_a_SOURCES = $(kernel_sources)
libavx512_a_CFLAGS = $(AM_CFLAGS) $(KERNEL_FLAGS) -DKERNEL_LEVEL=avx512 $(AVX512_FLAGS)
endif

# ---- Generated sources

nodist_libgrammar_a_SOURCES = lang/grammar.c
libgrammar_a_CFLAGS = $(AM_CFLAGS) -Wno-unused-parameter -Wno-unused-variable \
    -Wno-missing-prototypes -Wno-type-limits -Wno-sign-compare -Wno-undef

BUILT_SOURCES = lang/grammar.h generated/libraries.h

# What must come before any one target, such as libtsr.so.0.
built-sources: $(BUILT_SOURCES)

# Lemon fails on a conflict but still writes the parser; lang/grammar.out shows the conflict.
lang/grammar.c: lang/grammar.y
	$(AM_V_GEN)$(MKDIR_P) lang && $(LEMON) -dlang $(srcdir)/lang/grammar.y || { rm -f $@; exit 1; }

# Lemon leaves an unchanged header alone, which spares what includes it a rebuild.
lang/grammar.h: lang/grammar.c
	@test -f $@ || { rm -f lang/grammar.c && $(MAKE) $(AM_MAKEFLAGS) lang/grammar.c; }

generated/builtin_topics.c: build-aux/topics.awk $(srcdir)/sources.am
	$(AM_V_GEN)$(MKDIR_P) generated && \
	    $(AWK) -f $(srcdir)/build-aux/topics.awk $(topic_names) >$@.new && mv $@.new $@

generated/stdlib_sources.c: build-aux/embed.awk $(srcdir)/sources.am $(stdlib_files)
	$(AM_V_GEN)$(MKDIR_P) generated && (cd $(srcdir) && \
	    $(AWK) -v table=stdlib -f build-aux/embed.awk $(stdlib_files) /dev/null) >$@.new && mv $@.new $@

generated/lesson_sources.c: build-aux/embed.awk $(srcdir)/sources.am $(lesson_files)
	$(AM_V_GEN)$(MKDIR_P) generated && (cd $(srcdir) && \
	    $(AWK) -v table=lessons -f build-aux/embed.awk $(lesson_files) /dev/null) >$@.new && mv $@.new $@

CLEANFILES = generated/flags \
    lang/grammar.c lang/grammar.h lang/grammar.out generated/builtin_topics.c \
    generated/stdlib_sources.c generated/lesson_sources.c

# ---- Tests: `make check ONLY='NAME...'` runs those whose names match

if HAVE_LUA
check_PROGRAMS = tsr-test tsr-embedded
tsr_test_SOURCES = $(harness_sources)
tsr_test_CPPFLAGS = $(AM_CPPFLAGS) $(LUA_CFLAGS)
tsr_test_LDADD = $(LDADD) $(LUA_LIBS) -lutil
tsr_embedded_SOURCES = $(embedded_sources) $(embedding_sources)

check-local: tsr$(EXEEXT) $(check_PROGRAMS)
	@cd $(srcdir) && export TSR='$(abs_builddir)/tsr' TSR_HARNESS='$(abs_builddir)/tsr-test' && \
	    "$$TSR_HARNESS" tests/harness/run.lua $(ONLY)
else
check-local:
	@echo 'The tests need Lua 5.4 (Debian package liblua5.4-dev); install it and configure again.' >&2
	@exit 1
endif

# The loops that the tests compiled.
clean-local:
	rm -rf cache

# Only Clang can link this; see ./dev fuzz.
EXTRA_PROGRAMS = tsr-fuzz
tsr_fuzz_SOURCES = tests/fuzz/fuzz.c
tsr_fuzz_LDFLAGS = -fsanitize=fuzzer

# What build-aux/lint needs to compile one file as the build does.
show-flags:
	@echo '-I. $(AM_CPPFLAGS) $(LUA_CFLAGS) $(AM_CFLAGS) -DPACKAGE_VERSION="$(PACKAGE_VERSION)"'
	@echo '$(AVX2_FLAGS)'
	@echo '$(AVX512_FLAGS)'

# What a program that links the library needs, such as a sanitizer.
show-compiler:
	@echo '$(CC) $(CFLAGS)'

.PHONY: built-sources show-flags show-compiler

EXTRA_DIST = dev lang/grammar.y $(stdlib_files) $(other_files) build-aux/bootstrap \
    build-aux/embed.awk build-aux/topics.awk build-aux/lint build-aux/needs.sh \
    build-aux/deb build-aux/pip-install pyproject.toml setup.py interp/hosts/library/tsr.pc.in \
    interp/hosts/command/tsr.bash .clang-format .clang-tidy .eslintrc.json .luacheckrc
