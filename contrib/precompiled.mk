# Reading GLib's headers once instead of for each file saves a third of a build's time.
# contrib/build and the package add this. A plain make, as in distcheck, finds a missing #include.
precompiled_objects = $(filter-out generated/%,$(libturnpost_a_OBJECTS) $(turnpost_OBJECTS))

$(precompiled_objects): private CPPFLAGS += -include generated/libraries.h
$(precompiled_objects): | generated/libraries.h.gch

generated/libraries.h.gch: config.status
	$(AM_V_GEN)mkdir -p generated && \
		printf '#include <%s>\n' gio/gio.h jansson.h >generated/libraries.h && \
		$(COMPILE) -x c-header generated/libraries.h -o $@
