# What `contrib/build threads` adds to the Makefile.
.DEFAULT_GOAL := threads
threads: turnpost tests/threads/planted

wrapped = $(shell grep ^WRAP $(srcdir)/tests/threads/shim.c | cut -d , -f 2)
shim = tests/threads/shim.o $(wrapped:%=-Wl,--wrap=%)

turnpost: tests/threads/shim.o
turnpost_LDADD += $(shim)

tests/threads/planted: tests/threads/planted.o tests/threads/shim.o
	$(AM_V_CCLD)$(LINK) $< $(shim) $(LIBRARIES_LIBS)

# The first backup is made after a minute, which no test should wait for.
backup_worker = $(shell cd $(srcdir) && grep -rl --include='*.c' 'Worker worker_backups =' daemon)
$(backup_worker:.c=.o): CPPFLAGS += -Dg_get_monotonic_time=shim_hurried_time

tests/threads/shim.o tests/threads/planted.o: | tests/threads/.deps
tests/threads/.deps:
	mkdir -p $@
