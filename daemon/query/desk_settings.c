/* The club's rules and its settings file, as an organiser sees them. */
#include "daemon/model/club_rules.h"
#include "daemon/query/desk.h"

static const struct {
    ClubRule first;
    const char *title;
} GROUPS[] = {
    {RULE_BANK_DAYS, "rule.group_time"},
    {RULE_LADDER_REACH, "rule.group_ladders"},
    {RULE_GROUP_SIZE, "rule.group_tournaments"},
    {RULE_RATING_START, "rule.group_ratings"},
    {CLUB_RULES},
};

static json_t *rules_between(ReadTx *tx, ClubRule first, ClubRule end)
{
    json_t *rules = json_array();
    for (ClubRule rule = first; rule < end; rule++) {
        const ClubRuleSpec *spec = &CLUB_RULE_SPECS[rule];
        json_array_append_new(rules,
                              json_pack("{s:s, s:o, s:i, s:i, s:i, s:i}", "name", spec->name,
                                        "label", query_in_words(tx, club_rule_label(rule), NULL),
                                        "value", club_rule(tx->db, rule), "default", spec->fallback,
                                        "least", spec->least, "most", spec->most));
    }
    return rules;
}

/* A server's URL may hold a password too. */
static char *shown(const char *key, const char *value)
{
    if (value && settings_is_secret(key))
        return g_strdup("••••••");
    g_autoptr(GUri) url = value ? g_uri_parse(value, G_URI_FLAGS_ENCODED, NULL) : NULL;
    return url && g_uri_get_host(url)
               ? g_uri_to_string_partial(url, G_URI_HIDE_USERINFO | G_URI_HIDE_QUERY)
               : g_strdup(value);
}

static json_t *file_values(const Settings *settings)
{
    g_autofree char *every = g_strdup_printf("%" G_GINT64_FORMAT "s", settings->mail.imap_every);
    g_autofree char *limit = g_strdup_printf("%" G_GINT64_FORMAT, settings->limits.per_minute);
    g_autofree char *daily = g_strdup_printf("%" G_GINT64_FORMAT, settings->mail.daily_limit);
    g_autofree char *keep = g_strdup_printf("%" G_GINT64_FORMAT, settings->backup.keep);
    g_autofree char *weekly = g_strdup_printf("%" G_GINT64_FORMAT, settings->backup.weekly);
    g_autofree char *monthly = g_strdup_printf("%" G_GINT64_FORMAT, settings->backup.monthly);
    const char *const values[][2] = {
#define TEXT(key) {#key, settings->key}
#define FLAG(key)                                                                                  \
    {                                                                                              \
#key, settings->key ? "true" : "false"                                                     \
    }
        TEXT(club.name),
        TEXT(club.url),
        {"club.language", language_code(settings->club.language)},
        {"club.timezone", g_time_zone_get_identifier(settings->club.timezone)},
        FLAG(club.public),
        TEXT(mail.from),
        TEXT(mail.reply),
        FLAG(mail.plus),
        TEXT(mail.smtp),
        TEXT(mail.smtp_user),
        TEXT(mail.smtp_password),
        TEXT(mail.imap),
        TEXT(mail.imap_user),
        TEXT(mail.imap_password),
        {"mail.imap_every", every},
        TEXT(mail.ca_file),
        {"mail.daily_limit", daily},
        TEXT(inbound.secret),
        TEXT(inbound.mailgun_key),
        {"limits.per_minute", limit},
        {"backup.keep", keep},
        {"backup.weekly", weekly},
        {"backup.monthly", monthly},
    };
    json_t *list = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        g_autofree char *value = shown(values[i][0], values[i][1]);
        json_array_append_new(list, json_pack("{s:s, s:s?}", "key", values[i][0], "value", value));
    }
    return list;
}

json_t *query_desk_settings(ReadTx *tx, GError **error)
{
    if (!query_needs_organiser(tx, error))
        return NULL;
    json_t *groups = json_array();
    for (size_t i = 0; GROUPS[i].title; i++)
        json_array_append_new(
            groups, json_pack("{s:o, s:o}", "title",
                              query_in_words(tx, phrase(GROUPS[i].title, NULL), NULL), "rules",
                              rules_between(tx, GROUPS[i].first, GROUPS[i + 1].first)));
    return json_pack("{s:b, s:o, s:o}", "joining", club_takes_applicants(tx->db), "groups", groups,
                     "file", file_values(tx->club->settings));
}
