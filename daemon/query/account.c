#include "daemon/query/account.h"

#include <string.h>

#include "daemon/core/secret.h"
#include "daemon/query/summary.h"
#include "db/application.h"
#include "db/credential.h"
#include "db/journal.h"
#include "db/personal.h"
#include "db/roll.h"

enum { CORRECTION_SHOWN = 60 * DAY };

/* Every browser also claims to be those after it. */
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

static json_t *sessions(Reading *reading, const char *hash)
{
    json_t *rows =
        db_credentials(reading->db, CREDENTIAL_SESSION, reading->asker, hash, reading->now);
    EACH_ITEM(row, rows) {
        const char *agent = field_text(row, "label");
        json_object_update_new(row,
                               json_pack("{s:s?, s:s?}", "browser", first_named(agent, BROWSERS),
                                         "system", first_named(agent, SYSTEMS)));
    }
    return rows;
}

static json_t *new_addresses(Reading *reading)
{
    json_auto_t *rows =
        db_credentials(reading->db, CREDENTIAL_ADDRESS, reading->asker, "", reading->now);
    json_t *addresses = json_array();
    EACH_ITEM(row, rows)
        json_array_append(addresses, json_object_get(row, "label"));
    return addresses;
}

json_t *query_account(Reading *reading, const char *secret)
{
    g_autofree char *hash = secret_hash(secret);
    json_t *account = db_roll_entry(reading->db, reading->asker);
    json_object_update_new(
        account,
        json_pack("{s:o, s:o, s:o, s:o?}", "sessions", sessions(reading, hash), "tokens",
                  db_credentials(reading->db, CREDENTIAL_API, reading->asker, hash, reading->now),
                  "new_addresses", new_addresses(reading), "corrected",
                  db_journal_last(reading->db, reading->asker, "member.address_corrected",
                                  reading->now - CORRECTION_SHOWN)));
    return account;
}

char *query_new_address(Reading *reading, const char *secret)
{
    g_autofree char *hash = secret_hash(secret);
    return db_credential_label(reading->db, CREDENTIAL_ADDRESS, hash, reading->asker, reading->now);
}

json_t *query_my_data(Reading *reading, GError **error)
{
    json_auto_t *data = db_personal(reading->db, reading->asker);
    EACH_ITEM(game, json_object_get(data, "games")) {
        g_autoptr(Sight) sight = sight_open(reading, field_int(game, "id"), error);
        if (!sight)
            return NULL;
        json_object_update_new(game, sight_summary(sight));
        json_object_set_new(game, "events", sight_events(sight));
    }
    return json_incref(data);
}

bool query_join_link(Reading *reading, const char *secret, GError **error)
{
    g_autofree char *hash = secret_hash(secret);
    return db_application_asked(reading->db, hash, reading->now - JOIN_LINK_LIFE) ||
           refuse(error, REFUSED_FORBIDDEN, "joining.link_spent", NULL);
}
