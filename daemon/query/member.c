#include "daemon/query/member.h"

#include <string.h>

#include "daemon/base/secret.h"
#include "daemon/model/club_rules.h"
#include "daemon/model/day.h"
#include "daemon/model/member.h"
#include "daemon/query/game_json.h"
#include "db/application.h"
#include "db/credential.h"
#include "db/journal.h"
#include "db/member.h"
#include "db/personal_data.h"

enum { CORRECTION_SHOWN = 60 * DAY };

/* A browser's user agent may also name those after it here, so the first match counts. */
static const char *const BROWSERS[][2] = {
    {"Edg", "Edge"},         {"OPR/", "Opera"},     {"SamsungBrowser/", "Samsung Internet"},
    {"Firefox/", "Firefox"}, {"FxiOS/", "Firefox"}, {"CriOS/", "Chrome"},
    {"Chrome/", "Chrome"},   {"Safari/", "Safari"}, {NULL},
};
static const char *const SYSTEMS[][2] = {
    {"iPhone", "iPhone"},   {"iPad", "iPad"},     {"Android", "Android"}, {"Windows", "Windows"},
    {"CrOS", "Chromebook"}, {"Macintosh", "Mac"}, {"Linux", "Linux"},     {NULL},
};

static const char *first_named(const char *agent, const char *const (*names)[2])
{
    while ((*names)[0] && !strstr(agent, (*names)[0]))
        names++;
    return (*names)[1];
}

static json_t *sessions(ReadTx *tx, const char *hash)
{
    json_t *rows = db_credentials(tx->db, CREDENTIAL_SESSION, tx->asker, hash, tx->now);
    EACH_ITEM(row, rows) {
        const char *agent = field_text(row, "label");
        json_object_update_new(row,
                               json_pack("{s:s?, s:s?}", "browser", first_named(agent, BROWSERS),
                                         "system", first_named(agent, SYSTEMS)));
    }
    return rows;
}

static json_t *new_addresses(ReadTx *tx)
{
    json_auto_t *rows = db_credentials(tx->db, CREDENTIAL_ADDRESS, tx->asker, "", tx->now);
    json_t *addresses = json_array();
    EACH_ITEM(row, rows)
        json_array_append(addresses, json_object_get(row, "label"));
    return addresses;
}

json_t *query_account(ReadTx *tx, const char *secret)
{
    g_autofree char *hash = secret_hash(secret);
    json_t *account = db_roster_entry(tx->db, tx->asker);
    json_object_update_new(
        account, json_pack("{s:o, s:o, s:o, s:o?}", "sessions", sessions(tx, hash), "tokens",
                           db_credentials(tx->db, CREDENTIAL_API, tx->asker, hash, tx->now),
                           "new_addresses", new_addresses(tx), "corrected",
                           db_journal_last(tx->db, tx->asker, "member.address_corrected",
                                           tx->now - CORRECTION_SHOWN)));
    return account;
}

char *query_new_address(ReadTx *tx, const char *secret)
{
    g_autofree char *hash = secret_hash(secret);
    return db_credential_label(tx->db, CREDENTIAL_ADDRESS, hash, tx->asker, tx->now);
}

json_t *query_my_data(ReadTx *tx, GError **error)
{
    json_auto_t *data = db_personal(tx->db, tx->asker);
    EACH_ITEM(game, json_object_get(data, "games")) {
        g_autoptr(GameView) game_view = game_view_load(tx, field_int(game, "id"), error);
        if (!game_view)
            return NULL;
        json_object_update_new(game, game_view_for_api(game_view));
        json_object_set_new(game, "events", game_view_events(game_view));
    }
    return json_incref(data);
}

bool query_join_link(ReadTx *tx, const char *secret, GError **error)
{
    g_autofree char *hash = secret_hash(secret);
    return db_application_asked(tx->db, hash, tx->now - JOIN_LINK_LIFE) ||
           refuse(error, REFUSED_FORBIDDEN, "joining.link_spent", NULL);
}

/* The time zones that a member picks from. */

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* zone.tab has a line for each country, where zone1970.tab would make Amsterdam Brussels. */
static GPtrArray *zone_names(const char *own)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *table = NULL;
    g_file_get_contents("/usr/share/zoneinfo/zone.tab", &table, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(table ? table : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "\t", 4);
        if (**line != '#' && g_strv_length(fields) >= 3)
            g_ptr_array_add(names, g_strdup(fields[2]));
    }
    g_ptr_array_add(names, g_strdup("UTC"));
    if (own && !g_ptr_array_find_with_equal_func(names, own, g_str_equal, NULL))
        g_ptr_array_add(names, g_strdup(own));
    g_ptr_array_sort(names, by_name);
    return names;
}

json_t *query_zones(const char *own)
{
    g_autoptr(GPtrArray) names = zone_names(own);
    json_t *regions = json_array(), *last = NULL;
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i], *slash = strchr(name, '/');
        g_autofree char *region = g_strndup(name, strcspn(name, "/"));
        g_autofree char *label = g_strdelimit(g_strdup(slash ? slash + 1 : name), "_", ' ');
        if (g_strcmp0(field_text(last, "region"), region) != 0) {
            last = json_pack("{s:s, s:[]}", "region", region, "zones");
            json_array_append_new(regions, last);
        }
        json_array_append_new(json_object_get(last, "zones"),
                              json_pack("{s:s, s:s}", "name", name, "label", label));
    }
    return regions;
}

Id query_player_named(ReadTx *tx, const char *name, GError **error)
{
    return member_find_any(tx->db, name, error);
}

char *query_member_name(ReadTx *tx, Id id)
{
    g_autoptr(Member) member = db_member(tx->db, id);
    return member ? g_strdup(member->name) : NULL;
}

json_t *query_members(ReadTx *tx)
{
    return db_members(tx->db);
}

bool query_takes_applicants(ReadTx *tx)
{
    return club_takes_applicants(tx->db);
}

json_t *query_name_json(ReadTx *tx, Id id)
{
    g_autoptr(Member) member = db_member(tx->db, id);
    return member ? json_string(member->name) : json_null();
}

Locale query_locale(ReadTx *tx)
{
    g_autoptr(Member) member = db_member(tx->db, tx->asker);
    return member_locale(tx->club, member);
}

char *query_today(ReadTx *tx)
{
    return day_of(tx->club, tx->db, tx->asker, tx->now);
}

Time query_noon(ReadTx *tx, const char *day)
{
    enum { NOON = 12 };
    return day_read(tx->club, tx->db, tx->asker, day, NOON, NULL);
}
