# Needs GNU make. sources.am lists the C files; autoreconf and contrib/build write it.
include sources.am

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir) -Igenerated $(LIBRARIES_CFLAGS)
AM_CFLAGS = -std=c11 -pthread -fno-plt -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Wno-missing-field-initializers -Wno-unused-parameter -Wformat-security -Wvla $(WERROR)
ARFLAGS = cr
AR_FLAGS = cr

noinst_LIBRARIES = libturnpost.a
libturnpost_a_SOURCES = $(library_sources)
nodist_libturnpost_a_SOURCES = generated/languages.c generated/templates.c generated/migrations.c

bin_PROGRAMS = turnpost
turnpost_SOURCES = $(program_sources)
turnpost_LDADD = libturnpost.a $(LIBRARIES_LIBS)

# Each file in tests/unit is one cmocka program.
check_LIBRARIES = libsupport.a
libsupport_a_SOURCES = $(support_sources)
check_PROGRAMS = $(unit_tests) $(bench_tools)
LDADD = libsupport.a libturnpost.a $(LIBRARIES_LIBS) $(CMOCKA_LIBS)
TESTS = $(unit_tests)
AM_TESTS_ENVIRONMENT = export TURNPOST_SOURCE=$(abs_srcdir) TURNPOST=$(abs_builddir)/turnpost;

# docs/developers/performance.md describes the benchmark. BENCH=--quick makes it a smoke run.
bench_tools = tests/bench/fit_kwantum tests/bench/fit_qwirkle \
	tests/bench/floor tests/bench/load tests/bench/stock
tests_bench_fit_kwantum_LDADD = libturnpost.a $(LIBRARIES_LIBS)
tests_bench_fit_qwirkle_LDADD = libturnpost.a $(LIBRARIES_LIBS)
tests_bench_floor_LDADD = $(LIBRARIES_LIBS)
tests_bench_load_LDADD = $(LIBRARIES_LIBS)
tests_bench_stock_LDADD = libturnpost.a $(LIBRARIES_LIBS)
run_bench = TURNPOST=$(abs_builddir)/turnpost /usr/bin/python3 $(srcdir)/tests/bench/$(1).py $(BENCH)

.PHONY: bench bench-engine bench-masters bench-server bench-tools bench-turn
bench-tools: $(bench_tools)
bench: turnpost $(bench_tools)
	@missed=0; $(foreach part,turn engine server,$(call run_bench,$(part)) || missed=1;) exit $$missed
bench-turn: turnpost $(bench_tools)
	@$(call run_bench,turn)
bench-masters: turnpost
	@$(call run_bench,masters)
bench-engine: turnpost
	@$(call run_bench,engine)
bench-server: turnpost $(bench_tools)
	@$(call run_bench,server)

dist_man_MANS = docs/man/turnpost.1 docs/man/turnpost.conf.5

completiondir = $(datadir)/bash-completion/completions
install-data-local:
	$(MKDIR_P) $(DESTDIR)$(completiondir)
	$(INSTALL_DATA) $(srcdir)/contrib/turnpost.bash $(DESTDIR)$(completiondir)/turnpost
uninstall-local:
	rm -f $(DESTDIR)$(completiondir)/turnpost

# No folder in which objects are made, since those would go along.
EXTRA_DIST = LICENSE README.md contrib db/migrations docs templates \
	tests/e2e tests/formats tests/fuzz tests/mail tests/releases tests/threads tests/transcripts \
	tests/typed $(wildcard $(srcdir)/tests/*.* $(srcdir)/tests/bench/*.py)
dist-hook:
	find $(distdir) -type d -name __pycache__ -prune -exec rm -rf {} +

include generated.am
