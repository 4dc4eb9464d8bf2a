#include "daemon/store/settings.h"

#include <gio/gio.h>
#include <stddef.h>
#include <string.h>

#include "daemon/base/decode.h"
#include "daemon/base/input.h"

typedef struct {
    bool (*read)(const char *value, void *field);
    void (*clear)(void *field);
    const char *expected;
} SettingType;

static void clear_text(void *field)
{
    g_clear_pointer((char **)field, g_free);
}

static void clear_zone(void *field)
{
    g_clear_pointer((GTimeZone **)field, g_time_zone_unref);
}

static bool read_text(const char *value, void *field)
{
    *(char **)field = g_strdup(value);
    return g_utf8_validate(value, -1, NULL) && !strpbrk(value, "\r\n");
}

static bool read_address(const char *value, void *field)
{
    return read_text(value, field) && input_is_address(value);
}

static bool read_file(const char *value, void *field)
{
    return read_text(value, field) && g_file_test(value, G_FILE_TEST_IS_REGULAR);
}

/* `scheme`, or that with an s. */
static GUri *parse_url(const char *value, const char *scheme)
{
    g_autoptr(GUri) url = strchr(value, ' ') ? NULL : g_uri_parse(value, G_URI_FLAGS_ENCODED, NULL);
    if (!url || !g_uri_get_host(url) || !*g_uri_get_host(url))
        return NULL;
    g_autofree char *secure = g_strconcat(scheme, "s", NULL);
    const char *given = g_uri_get_scheme(url);
    return g_str_equal(given, scheme) || g_str_equal(given, secure) ? g_steal_pointer(&url) : NULL;
}

static bool read_site(const char *value, void *field)
{
    g_autoptr(GUri) url = parse_url(value, "http");
    if (!url || strlen(g_uri_get_path(url)) > 1 || g_uri_get_query(url) || g_uri_get_fragment(url))
        return false;
    *(char **)field = g_strndup(value, strlen(value) - strlen(g_uri_get_path(url)));
    return true;
}

static bool read_smtp(const char *value, void *field)
{
    g_autoptr(GUri) url = parse_url(value, "smtp");
    return url && read_text(value, field);
}

static bool read_imap(const char *value, void *field)
{
    g_autoptr(GUri) url = parse_url(value, "imap");
    return url && read_text(value, field);
}

static bool read_flag(const char *value, void *field)
{
    static const char *const YES[] = {"true", "yes", "on", "1", NULL};
    static const char *const NO[] = {"false", "no", "off", "0", NULL};
    g_autofree char *word = g_ascii_strdown(value, -1);
    *(bool *)field = g_strv_contains(YES, word);
    return *(bool *)field || g_strv_contains(NO, word);
}

static bool read_count(const char *value, void *field)
{
    return g_ascii_string_to_signed(value, 10, 0, G_MAXINT, field, NULL);
}

static bool read_period(const char *value, void *field)
{
    return input_seconds(value, field) && *(gint64 *)field > 0;
}

static bool read_language(const char *value, void *field)
{
    return language_find(value, field);
}

static bool read_zone(const char *value, void *field)
{
    return (*(GTimeZone **)field = input_zone(value)) != NULL;
}

static void clear_list(void *field)
{
    g_clear_pointer((GStrv *)field, g_strfreev);
}

static bool read_hosts(const char *value, void *field)
{
    g_autofree char *lower = g_ascii_strdown(value, -1);
    g_auto(GStrv) words = g_strsplit_set(lower, ", \t", -1);
    g_autoptr(GStrvBuilder) hosts = g_strv_builder_new();
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        if (!g_regex_match_simple("^([a-z0-9.-]+|\\[[0-9a-f:]+\\]):[1-9][0-9]*\\z", *word,
                                  G_REGEX_RAW, 0) ||
            !g_ascii_string_to_unsigned(strrchr(*word, ':') + 1, 10, 1, G_MAXUINT16, NULL, NULL))
            return false;
        g_strv_builder_add(hosts, *word);
    }
    *(GStrv *)field = g_strv_builder_end(hosts);
    return true;
}

static const SettingType HOSTS = {read_hosts, clear_list,
                                  "HOST:PORT, or several with commas between them"};
static const SettingType TEXT = {read_text, clear_text, "one line of text"};
static const SettingType SECRET = {read_text, clear_text, "one line of text"};
static const SettingType ADDRESS = {read_address, clear_text,
                                    "a bare address, such as games@example.org"};
static const SettingType FILE_NAME = {read_file, clear_text, "the path of a file that exists"};
static const SettingType SITE = {read_site, clear_text,
                                 "an address without a path, such as https://games.example.org"};
static const SettingType SMTP = {read_smtp, clear_text, "smtp://HOST:PORT or smtps://HOST:PORT"};
static const SettingType IMAP = {read_imap, clear_text, "imap://HOST or imaps://HOST"};
static const SettingType FLAG = {read_flag, NULL, "true or false"};
static const SettingType COUNT = {read_count, NULL, "a whole number, 0 or more"};
static const SettingType PERIOD = {read_period, NULL, "a time such as 60s, 5m or 1h"};
static const SettingType LANGUAGE = {read_language, NULL, LANGUAGE_CHOICE};
static const SettingType ZONE = {read_zone, clear_zone, "a time zone, such as Europe/Amsterdam"};

typedef struct {
    const char *key;
    size_t offset;
    const SettingType *type;
    const char *fallback;
} Setting;

#define KEY(key) #key, offsetof(Settings, key)

static const Setting SETTINGS[] = {
    {KEY(club.name), &TEXT, "turnpost"},
    {KEY(club.url), &SITE},
    {KEY(club.web), &FLAG, "true"},
    {KEY(club.language), &LANGUAGE, "en"},
    {KEY(club.timezone), &ZONE, "UTC"},
    {KEY(club.public), &FLAG, "false"},
    {KEY(mail.from), &ADDRESS, "turnpost@localhost"},
    {KEY(mail.reply), &ADDRESS, "turnpost@localhost"},
    {KEY(mail.plus), &FLAG, "true"},
    {KEY(mail.smtp), &SMTP},
    {KEY(mail.smtp_user), &TEXT},
    {KEY(mail.smtp_password), &SECRET},
    {KEY(mail.imap), &IMAP},
    {KEY(mail.imap_user), &TEXT},
    {KEY(mail.imap_password), &SECRET},
    {KEY(mail.imap_every), &PERIOD, "60s"},
    {KEY(mail.imap_delete), &FLAG, "false"},
    {KEY(mail.ca_file), &FILE_NAME},
    {KEY(mail.daily_limit), &COUNT, "0"},
    {KEY(mail.dns), &TEXT},
    {KEY(mail.autoconfig), &TEXT},
    {KEY(inbound.secret), &SECRET},
    {KEY(inbound.mailgun_key), &SECRET},
    {KEY(limits.per_minute), &COUNT, "600"},
    {KEY(backup.keep), &COUNT, "14"},
    {KEY(backup.weekly), &COUNT, "4"},
    {KEY(backup.monthly), &COUNT, "6"},
    {KEY(push.extra_hosts), &HOSTS},
    {NULL},
};

static const Setting *find(const char *key)
{
    for (const Setting *setting = SETTINGS; setting->key; setting++)
        if (g_ascii_strcasecmp(setting->key, key) == 0)
            return setting;
    return NULL;
}

static bool assign(Settings *settings, const Setting *setting, const char *value)
{
    void *field = (char *)settings + setting->offset;
    if (setting->type->clear)
        setting->type->clear(field);
    return !value || setting->type->read(value, field);
}

Settings *settings_new(void)
{
    Settings *settings = g_new0(Settings, 1);
    for (const Setting *setting = SETTINGS; setting->key; setting++)
        assign(settings, setting, setting->fallback);
    return settings;
}

void settings_free(Settings *settings)
{
    for (const Setting *setting = SETTINGS; setting->key; setting++)
        assign(settings, setting, NULL);
    g_free(settings);
}

/* The keys of the same section, or all of them if it has none. */
static char *keys_like(const char *key)
{
    GString *near = g_string_new(NULL);
    for (size_t shared = strcspn(key, ".") + 1; !near->len; shared = 0)
        for (const Setting *setting = SETTINGS; setting->key; setting++)
            if (g_ascii_strncasecmp(setting->key, key, shared) == 0)
                g_string_append_printf(near, "%s%s", near->len ? ", " : "", setting->key);
    return g_string_free(near, false);
}

bool settings_set(Settings *settings, const char *key, const char *value, GError **error)
{
    const Setting *setting = find(key);
    if (!setting) {
        g_autofree char *known = keys_like(key);
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    "there is no setting %s; there are %s", key, known);
        return false;
    }
    if (assign(settings, setting, *value ? value : setting->fallback))
        return true;
    /* A mistyped URL may hold a password. */
    bool shown = setting->type != &SECRET && !(strstr(value, "//") && strchr(value, '@'));
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "%s must be %s, not '%s'", setting->key,
                setting->type->expected, shown ? value : "...");
    return false;
}

bool settings_is_secret(const char *key)
{
    const Setting *setting = find(key);
    return setting && setting->type == &SECRET;
}

/* The file is parsed here because neither GKeyFile nor inih knows quotes, a "#" comment after a
 * value or the line of a setting. */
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

static const char *const QUOTES[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}};

/* The text between a pair of quotes that is followed by nothing but a comment, or NULL. */
static char *unquote(char *value)
{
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
    g_autofree char *text = text_decode_file(file);
    if (!text)
        return complain(error, "%s is not a text file; save it as plain text (UTF-8)", name);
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

/* In quotes from which unquote gives it back, or NULL. */
static char *quote(const char *value)
{
    for (size_t i = 0; i < G_N_ELEMENTS(QUOTES); i++) {
        g_autofree char *quoted = g_strconcat(QUOTES[i][0], value, QUOTES[i][1], NULL);
        g_autofree char *copy = g_strdup(quoted);
        if (g_strcmp0(unquote(copy), value) == 0)
            return g_steal_pointer(&quoted);
    }
    return NULL;
}

/* The line that sets `key`, or else one that would without its "#", or NULL. `name` gets how that
 * line must spell the key. */
static char **find_line(GStrv lines, const char *key, const char **name)
{
    g_autofree char *section = g_strdup("");
    char **found = NULL;
    for (char **line = lines; *line; line++) {
        g_autofree char *copy = g_strdup(*line);
        char *text = trim(copy);
        bool heading = *text == '[', example = *text == '#';
        text[strcspn(text, heading ? "]" : "=")] = '\0';
        text = trim(text + (heading || example));
        if (heading) {
            g_free(section);
            section = g_strdup(text);
            continue;
        }
        g_autofree char *in_section = g_strconcat(section, ".", text, NULL);
        bool is_short = g_ascii_strcasecmp(in_section, key) == 0;
        if (!is_short && g_ascii_strcasecmp(text, key) != 0)
            continue;
        found = line;
        *name = is_short ? strchr(key, '.') + 1 : key;
        if (!example)
            break;
    }
    return found;
}

GBytes *settings_rewrite(GBytes *file, json_t *changes, GError **error)
{
    g_autofree char *text = text_decode_file(file);
    g_auto(GStrv) lines = g_strsplit(text ? g_strchomp(text) : "", "\n", -1);
    g_autoptr(GString) added = g_string_new(NULL);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(changes, key, value) {
        g_autofree char *quoted = quote(json_string_value(value));
        if (!quoted) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                        "%s has too many kinds of quotation marks to be stored", key);
            return NULL;
        }
        const char *name = key;
        char **line = find_line(lines, key, &name);
        if (line) {
            g_free(*line);
            *line = g_strdup_printf("%s = %s", name, quoted);
        } else {
            g_string_append_printf(added, "%s = %s\n", key, quoted);
        }
    }
    g_autofree char *kept = g_strjoinv("\n", lines);
    char *whole = g_strconcat(kept, "\n", added->str, NULL);
    return g_bytes_new_take(whole, strlen(whole));
}
