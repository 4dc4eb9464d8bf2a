# What `contrib/build fuzz` adds to the Makefile.
.DEFAULT_GOAL := fuzzers
fuzzers := $(patsubst $(srcdir)/%.c,%,$(wildcard $(srcdir)/tests/fuzz/*.c))
fuzzers: $(fuzzers)

$(fuzzers:%=%.o): | tests/fuzz/.deps
tests/fuzz/.deps:
	mkdir -p $@

$(fuzzers): %: %.o libsupport.a libturnpost.a
	$(AM_V_CCLD)$(LINK) -fsanitize=fuzzer $^ -Wl,--as-needed $(LIBRARIES_LIBS) $(CMOCKA_LIBS) $(LIBS)

-include $(wildcard tests/fuzz/.deps/*.Po)
