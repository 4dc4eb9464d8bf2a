# What `contrib/build fuzz` adds to the Makefile. Only the parsers and what they need are compiled.
.DEFAULT_GOAL := fuzzers
fuzzers := $(patsubst $(srcdir)/%.c,%,$(wildcard $(srcdir)/tests/fuzz/*.c))
fuzzers: $(fuzzers)

parsers = engine/% db/% daemon/base/% daemon/mail/parse/% generated/languages.o generated/templates.o \
	$(addprefix daemon/transfer/,csv.o csv_grid.o record_file.o result_list.o written_date.o) \
	daemon/store/settings.o daemon/model/variant.o \
	$(addprefix daemon/view/,template.o template_parse.o)

parsers.a: $(filter $(parsers),$(libturnpost_a_OBJECTS)) tests/support/playout.o tests/support/spoken.o
	$(AM_V_AR)rm -f $@ && $(AR) crsT $@ $^

$(fuzzers:%=%.o): | tests/fuzz/.deps
tests/fuzz/.deps:
	mkdir -p $@

$(fuzzers): %: %.o parsers.a
	$(AM_V_CCLD)$(LINK) -fsanitize=fuzzer $^ -Wl,--as-needed $(LIBRARIES_LIBS) $(CMOCKA_LIBS) $(LIBS)

-include $(wildcard tests/fuzz/.deps/*.Po)
