# What `contrib/build fuzz` adds to the Makefile. Only the parsers and what they need are compiled.
.DEFAULT_GOAL := fuzzers
fuzzers := $(patsubst $(srcdir)/%.c,%,$(wildcard $(srcdir)/tests/fuzz/*.c))
fuzzers: $(fuzzers)

parsers = engine/% daemon/mail/read/% db/% generated/templates.o \
	$(addprefix daemon/archive/,record_file.o result_list.o written_date.o) \
	$(addprefix daemon/core/,input.o settings.o settings_file.o sheet.o sheet_grid.o variant.o) \
	$(addprefix daemon/view/,catalogue.o dates.o embedded.o render.o scope.o sentence.o syntax.o \
		tag.o text.o tokens.o voice.o words.o)

parsers.a: $(filter $(parsers),$(libturnpost_a_OBJECTS)) tests/support/playout.o tests/support/spoken.o
	$(AM_V_AR)rm -f $@ && $(AR) crsT $@ $^

$(fuzzers:%=%.o): | tests/fuzz/.deps
tests/fuzz/.deps:
	mkdir -p $@

$(fuzzers): %: %.o parsers.a
	$(AM_V_CCLD)$(LINK) -fsanitize=fuzzer $^ -Wl,--as-needed $(LIBRARIES_LIBS) $(CMOCKA_LIBS) $(LIBS)

-include $(wildcard tests/fuzz/.deps/*.Po)
