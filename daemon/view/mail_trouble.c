#include "daemon/view/mail_trouble.h"

#include "daemon/base/words.h"

static const char *const CODES[] = {
    "trouble.address",     "trouble.full",     "trouble.later",        "trouble.sender",
    "trouble.content",     "trouble.relay",    "trouble.host",         "trouble.port",
    "trouble.timeout",     "trouble.no_tls",   "trouble.tls",          "trouble.certificate",
    "trouble.ca_file",     "trouble.password", "trouble.app_password", "trouble.oauth",
    "trouble.login_later", "trouble.stopping", "trouble.broke_off",    "trouble.imap",
    "trouble.junk",        "trouble.folder",   "trouble.read_only",    "trouble.renumbered",
    "trouble.withheld",    "trouble.disk",     "trouble.maildir",      "trouble.own_address",
    "trouble.recipient",   "trouble.bounced",  "trouble.limit"};

static const struct {
    const char *name, *pattern;
} HOLES[] = {{"protocol", "SMTP|IMAP"},
             {"server", "\\S+"},
             {"setting", "mail\\.(?:smtp|imap)"},
             {"number", "\\d+"},
             {"quote", ".*"}};

/* A hole without a value stays as "{name}", which here becomes a group of that name. */
static GRegex *pattern_of(const char *code)
{
    json_auto_t *bare = phrase(code, NULL);
    g_autofree char *english = words_say(&(Locale){LANGUAGE_EN}, bare);
    g_autofree char *escaped = g_regex_escape_string(english, -1);
    g_autoptr(GString) pattern = g_string_new(escaped);
    for (size_t i = 0; i < G_N_ELEMENTS(HOLES); i++) {
        g_autofree char *hole = g_strdup_printf("\\{%s\\}", HOLES[i].name);
        g_autofree char *group = g_strdup_printf("(?<%s>%s)", HOLES[i].name, HOLES[i].pattern);
        g_string_replace(pattern, hole, group, 0);
    }
    g_string_append_c(pattern, '$');
    return g_regex_new(pattern->str, G_REGEX_ANCHORED | G_REGEX_DOTALL | G_REGEX_DUPNAMES, 0, NULL);
}

static void *compile_patterns(void *unused)
{
    static GRegex *patterns[G_N_ELEMENTS(CODES)];
    for (size_t i = 0; i < G_N_ELEMENTS(CODES); i++)
        patterns[i] = pattern_of(CODES[i]);
    return (void *)patterns;
}

static json_t *phrase_from(const char *code, const GMatchInfo *match)
{
    json_t *said = phrase(code, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(HOLES); i++) {
        g_autofree char *value = g_match_info_fetch_named(match, HOLES[i].name);
        if (value)
            json_object_set_new(said, HOLES[i].name, json_string(value));
    }
    return said;
}

static json_t *recognise(const char *stored)
{
    static GOnce once = G_ONCE_INIT;
    GRegex **patterns = (GRegex **)g_once(&once, compile_patterns, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(CODES); i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(patterns[i], stored, 0, &match))
            return phrase_from(CODES[i], match);
    }
    return phrase("trouble.quoted", "{s:s}", "quote", stored);
}

void mail_troubles_to_phrases(json_t *json)
{
    static const char *const NAMES[] = {"trouble", "last_trouble", "why", NULL};
    for (size_t i = 0; i < json_array_size(json); i++)
        mail_troubles_to_phrases(json_array_get(json, i));
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json, name, value) {
        if (json_string_length(value) && g_strv_contains(NAMES, name))
            json_object_set_new(json, name, recognise(json_string_value(value)));
        else
            mail_troubles_to_phrases(value);
    }
}
