#include "daemon/query/desk.h"

#include "daemon/model/club_rules.h"
#include "daemon/model/member.h"
#include "daemon/query/mail.h"
#include "db/application.h"
#include "db/downtime.h"
#include "db/journal.h"
#include "db/leave.h"
#include "db/mail_preference.h"
#include "db/member.h"
#include "db/upkeep.h"
#include "engine/game.h"

enum { SLOW = 5 * DAY, QUIET = 30 * DAY, STUCK = 15 * MINUTE };
enum { RECENT_ENTRIES = 5, ENTRIES_A_PAGE = 100, MOST_GAMES = 500 };

bool query_needs_organiser(ReadTx *tx, GError **error)
{
    g_autoptr(Member) asker = db_member(tx->db, tx->asker);
    return (asker && asker->organiser) ||
           refuse(error, REFUSED_FORBIDDEN, "club.organisers_only", NULL);
}

/* A phrase as a JSON string in the asker's language. It takes over the phrase. */
static json_t *query_in_words(ReadTx *tx, json_t *words, const json_t *holes)
{
    g_autoptr(Member) asker = db_member(tx->db, tx->asker);
    Locale locale = member_locale(tx->club, asker);
    g_autofree char *sentence = words_say_within(&locale, words, holes);
    json_decref(words);
    return json_string(sentence);
}

static json_t *journal_in_words(ReadTx *tx, json_t *journal)
{
    EACH_ITEM(entry, journal)
        json_object_set_new(entry, "deed",
                            query_in_words(tx, json_incref(json_object_get(entry, "deed")), entry));
    return journal;
}

static json_t *silent(ReadTx *tx)
{
    json_auto_t *all = db_roster_silent(tx->db, tx->now - SLOW, tx->now - QUIET);
    json_t *here = json_array();
    EACH_ITEM(member, all)
        if (!db_leave_until(tx->db, field_int(member, "id"), tx->now))
            json_array_append(here, member);
    return here;
}

static json_t *unreachable(const json_t *health)
{
    json_t *members = json_array();
    EACH_ITEM(pause, json_object_get(health, "paused"))
        EACH_ITEM(member, json_object_get(pause, "members"))
            json_array_append_new(members, json_pack("{s:O, s:O, s:O, s:O, s:O}", "id",
                                                     json_object_get(member, "id"), "name",
                                                     json_object_get(member, "name"), "address",
                                                     json_object_get(pause, "address"), "since",
                                                     json_object_get(pause, "since"), "why",
                                                     json_object_get(pause, "why")));
    return members;
}

static json_t *applicants(Db *db)
{
    json_t *waiting = db_applications_waiting(db);
    EACH_ITEM(applicant, waiting) {
        g_autoptr(Member) holder = db_member(db, db_name_holder(db, field_text(applicant, "name")));
        json_auto_t *members = db_members_at_address(db, field_text(applicant, "email"));
        json_t *names = json_array();
        EACH_ITEM(member, members)
            json_array_append(names, json_object_get(member, "name"));
        json_object_set_new(applicant, "shares_address_with", names);
        json_object_set_new(applicant, "takes_over",
                            json_boolean(holder && holder->standing == STANDING_PAST));
    }
    return waiting;
}

json_t *query_desk(ReadTx *tx, GError **error)
{
    if (!query_needs_organiser(tx, error))
        return NULL;
    json_t *mail = query_mail_health(tx);
    bool stuck = field_int(mail, "down_since") || field_int(mail, "delayed") ||
                 field_int(mail, "oldest_owed_age") > STUCK;
    return json_pack("{s:s, s:o, s:b, s:o, s:o, s:o, s:i, s:b, s:o}", "url", tx->club->url, "mail",
                     mail, "stuck", stuck, "unreachable", unreachable(mail), "applicants",
                     applicants(tx->db), "silent", silent(tx), "members", db_roster_count(tx->db),
                     "paused", db_downtime_since(tx->db, DOWNTIME_PAUSE) != 0, "journal",
                     journal_in_words(tx, db_journal(tx->db, 0, RECENT_ENTRIES)));
}

static void add_availability(ReadTx *tx, json_t *member)
{
    Id id = field_int(member, "id");
    Time away = db_leave_until(tx->db, id, tx->now);
    json_object_set_new(member, "away_until", away ? json_integer(away) : json_null());
    json_object_set_new(member, "unreachable", json_boolean(db_mail_preferences(tx->db, id).pause));
}

json_t *query_desk_members(ReadTx *tx, GError **error)
{
    if (!query_needs_organiser(tx, error))
        return NULL;
    json_t *members = db_roster(tx->db);
    EACH_ITEM(member, members)
        add_availability(tx, member);
    return json_pack("{s:o}", "members", members);
}

static json_t *running_games(ReadTx *tx, Id member)
{
    json_t *games = db_roster_games(tx->db, member, MOST_GAMES);
    EACH_ITEM(game, games) {
        const GameKind *kind = game_kind_find(field_text(game, "kind"), NULL);
        if (kind)
            json_object_set_new(game, "title", query_in_words(tx, game_kind_title(kind), NULL));
    }
    return games;
}

json_t *query_desk_member(ReadTx *tx, Id id, GError **error)
{
    if (!query_needs_organiser(tx, error))
        return NULL;
    json_t *member = db_roster_entry(tx->db, id);
    if (!member) {
        refuse(error, REFUSED_NOT_FOUND, "member.gone", NULL);
        return NULL;
    }
    add_availability(tx, member);
    return json_pack("{s:o, s:o, s:o}", "person", member, "games", running_games(tx, id), "journal",
                     journal_in_words(tx, db_journal_about(tx->db, id, ENTRIES_A_PAGE)));
}

json_t *query_desk_games(ReadTx *tx, GError **error)
{
    if (!query_needs_organiser(tx, error))
        return NULL;
    json_t *games = running_games(tx, 0);
    return json_pack("{s:o, s:b}", "games", games, "more", json_array_size(games) == MOST_GAMES);
}

json_t *query_desk_journal(ReadTx *tx, Id before, GError **error)
{
    if (!query_needs_organiser(tx, error))
        return NULL;
    json_t *journal = db_journal_before(tx->db, before, ENTRIES_A_PAGE + 1);
    bool more = json_array_remove(journal, ENTRIES_A_PAGE) == 0;
    return json_pack("{s:o, s:O?}", "journal", journal_in_words(tx, journal), "next",
                     more ? json_object_get(json_array_get(journal, ENTRIES_A_PAGE - 1), "id")
                          : NULL);
}

/* The club's rules and its settings file, as an organiser sees them. */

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
        FLAG(club.web),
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
        FLAG(mail.imap_delete),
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

json_t *query_counts(ReadTx *tx)
{
    return db_counts(tx->db);
}
