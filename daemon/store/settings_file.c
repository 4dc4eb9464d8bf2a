#include "daemon/store/settings_file.h"

#include <gio/gio.h>
#include <string.h>

#include "daemon/base/input.h"

typedef struct {
    Settings *settings;
    char *section;
    GHashTable *lines; /* where each key was set */
    int line;
} Parser;

#define complain(error, ...)                                                                       \
    (g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, __VA_ARGS__), false)

/* Also of the no-break spaces that come with text copied from a web page. */
static char *trim(char *text)
{
    while (g_unichar_isspace(g_utf8_get_char(text)))
        text = g_utf8_next_char(text);
    char *end = text + strlen(text);
    while (end > text && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end))))
        end = g_utf8_prev_char(end);
    *end = '\0';
    return text;
}

/* A "#" or ";" after a space starts a comment, unless a digit follows, as in "Club #1". */
static char *find_comment(char *text)
{
    for (char *at = text; *at; at++)
        if (g_ascii_isspace(at[0]) && (at[1] == '#' || at[1] == ';') && !g_ascii_isdigit(at[2]))
            return at;
    return NULL;
}

/* The text between a pair of quotes that is followed by nothing but a comment, or NULL. */
static char *unquote(char *value)
{
    static const char *const QUOTES[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}};
    for (size_t i = 0; i < G_N_ELEMENTS(QUOTES); i++) {
        if (!g_str_has_prefix(value, QUOTES[i][0]))
            continue;
        char *inside = value + strlen(QUOTES[i][0]);
        for (char *end = inside; (end = strstr(end, QUOTES[i][1])); end++) {
            const char *rest = end + strlen(QUOTES[i][1]);
            if (!*rest || (g_ascii_isspace(*rest) && strchr("#;", rest[strspn(rest, " \t")]))) {
                *end = '\0';
                return inside;
            }
        }
    }
    return NULL;
}

static bool take_value(Parser *parser, const char *key, char *text, GError **error)
{
    char *comment = find_comment(text);
    char *value = unquote(trim(text));
    if (!value && comment && settings_is_secret(key))
        return complain(error, "is that a comment after %s? Put the value in \"quotes\"", key);
    if (!value && comment)
        *comment = '\0';
    return settings_set(parser->settings, key, value ? value : trim(text), error);
}

static bool take_assignment(Parser *parser, char *line, GError **error)
{
    char *equals = strchr(line, '=');
    if (!equals)
        return complain(error, "expected 'name = value', a [section] or a # comment");
    *equals = '\0';
    const char *name = trim(line);
    if (!parser->section && !strchr(name, '.'))
        return complain(error, "%s needs a [section] above it", name);

    g_autofree char *full =
        strchr(name, '.') ? g_strdup(name) : g_strconcat(parser->section, ".", name, NULL);
    g_autofree char *key = g_ascii_strdown(full, -1);
    int earlier = GPOINTER_TO_INT(g_hash_table_lookup(parser->lines, key));
    if (earlier)
        return complain(error, "%s is also set on line %d; remove one of them", key, earlier);
    g_hash_table_insert(parser->lines, g_strdup(key), GINT_TO_POINTER(parser->line));
    return take_value(parser, key, equals + 1, error);
}

static bool take_line(Parser *parser, char *line, GError **error)
{
    if (!*line || *line == '#' || *line == ';')
        return true;
    if (*line != '[')
        return take_assignment(parser, line, error);
    char *end = strchr(line, ']');
    if (!end || !strchr("#;", *trim(end + 1)))
        return complain(error, "a section stands alone on its line, as in [mail]");
    *end = '\0';
    parser->section = trim(line + 1);
    return true;
}

bool settings_read(Settings *settings, const char *name, GBytes *file, GError **error)
{
    g_autofree char *text = input_from_file(file);
    if (!text)
        return complain(error, "%s is not a text file; save it as plain text", name);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Parser parser = {settings, NULL, seen};
    while (lines[parser.line]) {
        if (!take_line(&parser, trim(lines[parser.line++]), error)) {
            g_prefix_error(error, "%s:%d: ", name, parser.line);
            return false;
        }
    }
    return true;
}

bool settings_override(Settings *settings, const char *assignment, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(assignment, "=", 2);
    if (g_strv_length(parts) != 2)
        return complain(error, "--set takes section.key=value, not '%s'", assignment);
    if (settings_set(settings, parts[0], parts[1], error))
        return true;
    g_prefix_error(error, "--set: ");
    return false;
}
