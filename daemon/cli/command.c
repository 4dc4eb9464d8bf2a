#include "daemon/cli/command.h"

#include <errno.h>
#include <gio/gio.h>
#include <stdio.h>
#include <stdlib.h>

#include "daemon/base/words.h"

int command_misused(const Command *command, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *reason = g_strdup_vprintf(format, values);
    va_end(values);
    fprintf(stderr, "turnpost: %s\nusage: turnpost %s %s\n", reason, command->name,
            command->arguments);
    return EXIT_USAGE;
}

int command_failed(const GError *error)
{
    const Locale english = {LANGUAGE_EN};
    const char *file = field_text(refusal_phrase(error), "file");
    g_autofree char *reason = words_for_error(&english, error);
    fprintf(stderr, "turnpost: %s%s%s\n", file ? file : "", file ? ": " : "", reason);
    EACH_ITEM(problem, json_object_get(refusal_phrase(error), "problems")) {
        g_autofree char *line = words_say(&english, problem);
        fprintf(stderr, "  %s\n", line);
    }
    return EXIT_REFUSED;
}

/* Returns the exit code, or 0 to go on. */
static int parse(const Command *command, GStrv *words, const GOptionEntry *options)
{
    g_autofree char *name = g_strconcat("turnpost ", command->name, NULL);
    g_set_prgname(name);
    g_autoptr(GOptionContext) context = g_option_context_new(command->arguments);
    g_option_context_set_summary(context, command->summary);
    if (options)
        g_option_context_add_main_entries(context, options, NULL);
    g_autoptr(GError) error = NULL;
    if (g_option_context_parse_strv(context, words, &error))
        return 0;
    return command_misused(command, "%s", error->message);
}

GStrv command_parse(const Command *command, char **words, const GOptionEntry *options, guint least,
                    guint most)
{
    GStrv all = g_strdupv(words - 1); /* GOption skips a first word, here the command's name */
    int code = parse(command, &all, options);
    guint first = all[1] && g_str_equal(all[1], "--") ? 2 : 1;
    guint count = g_strv_length(all) - first;
    if (!code && count < least)
        code = command_misused(command, "an argument is missing");
    if (!code && count > most)
        code = command_misused(command, "unexpected argument '%s'", all[first + most]);
    GStrv rest = code ? NULL : g_strdupv(all + first);
    g_strfreev(all);
    if (code)
        exit(code);
    return rest;
}

GBytes *file_read(const char *path, gsize most, GError **error)
{
    FILE *file = g_str_equal(path, "-") ? stdin : fopen(path, "rbe");
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    guint8 piece[16384];
    for (size_t size; file && bytes->len <= most && (size = fread(piece, 1, sizeof piece, file));)
        g_byte_array_append(bytes, piece, (guint)size);
    int trouble = !file || ferror(file) ? errno : bytes->len > most ? EFBIG : 0;
    if (file && file != stdin)
        fclose(file);
    if (!trouble)
        return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
    g_set_error(error, G_IO_ERROR, g_io_error_from_errno(trouble), "cannot read %s: %s", path,
                g_strerror(trouble));
    return NULL;
}
