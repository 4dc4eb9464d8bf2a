#include "daemon/query/agenda.h"

#include "daemon/base/secret.h"
#include "daemon/query/clock.h"
#include "daemon/query/fields.h"
#include "daemon/query/game.h"
#include "daemon/query/published.h"
#include "db/member.h"
#include "db/note.h"

enum { CALENDAR_PAST = 92 * DAY, MOST_IN_CALENDAR = 1000 };

static void complete(ReadTx *tx, json_t *item)
{
    bool open = !field_flag(item, "cancelled") && field_int(item, "over_at") > tx->now;
    json_object_update_new(item,
                           json_pack("{s:o, s:b}", "lines", agenda_item_lines(item), "open", open));
    if (!tx->asker)
        return;
    json_t *coming = json_array(), *not_coming = json_array();
    const char *own = NULL;
    json_auto_t *answers = db_agenda_answers(tx->db, field_int(item, "id"));
    EACH_ITEM(answer, answers) {
        bool comes = field_flag(answer, "coming");
        json_array_append(comes ? coming : not_coming, json_object_get(answer, "name"));
        if (field_int(answer, "member") == tx->asker)
            own = comes ? "yes" : "no";
    }
    json_object_update_new(item, json_pack("{s:o, s:o, s:s?}", "coming", coming, "not_coming",
                                           not_coming, "answer", own));
}

json_t *query_agenda_item(ReadTx *tx, Id id, GError **error)
{
    json_t *item = query_may_browse(tx, error) ? agenda_item_load(tx->db, id, error) : NULL;
    if (item)
        complete(tx, item);
    return item;
}

json_t *query_agenda(ReadTx *tx, int most, GError **error)
{
    json_t *items = query_may_browse(tx, error) ? db_agenda(tx->db, tx->now, most) : NULL;
    EACH_ITEM(item, items)
        complete(tx, item);
    return items;
}

json_t *query_agenda_open(ReadTx *tx, int most)
{
    json_auto_t *items =
        query_may_browse(tx, NULL) ? db_agenda(tx->db, tx->now, MOST_AGENDA_ITEMS) : NULL;
    json_t *open = json_array();
    EACH_ITEM(item, items) {
        if (field_flag(item, "cancelled") || (int)json_array_size(open) == most)
            continue;
        complete(tx, item);
        json_array_append(open, item);
    }
    return open;
}

json_t *agenda_item_public(const json_t *item)
{
    json_t *shown = json_pack(
        "{s:o, s:o, s:b}", "starts", json_from_time(field_int(item, "starts")), "ends",
        json_from_time(field_int(item, "ends")), "cancelled", field_flag(item, "cancelled"));
    fields_copy(shown, item, "id", "title", "place", "details", NULL);
    return shown;
}

json_t *agenda_item_summary(const json_t *item)
{
    json_t *shown = agenda_item_public(item);
    fields_copy(shown, item, "coming", "not_coming", "answer", NULL);
    return shown;
}

/* The member's id and a signature of it, so that nothing is stored for each member. */
static char *key_of(Db *db, Id id)
{
    g_autoptr(Member) member = db_member(db, id);
    g_autofree char *own = db_calendar_secret(db, id);
    g_autofree char *secret = own ? g_strdup(own) : db_note(db, CALENDAR_NOTE);
    if (!secret || !member || member->standing != STANDING_ACTIVE)
        return NULL;
    g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, id);
    g_autofree char *signature = secret_sign(secret, number);
    return g_strdup_printf("%s-%.32s", number, signature);
}

char *query_calendar_key(ReadTx *tx)
{
    return key_of(tx->db, tx->asker);
}

static bool check_key(Db *db, const char *key, GError **error)
{
    g_autofree char *right = key_of(db, g_ascii_strtoll(key, NULL, 10));
    return secret_equal(key, right) || refuse(error, REFUSED_NOT_FOUND, "agenda.no_calendar", NULL);
}

json_t *query_calendar(ReadTx *tx, const char *key, GError **error)
{
    bool allowed = key ? check_key(tx->db, key, error) : query_is_published(tx, "agenda", 0, error);
    return allowed ? db_agenda(tx->db, tx->now - CALENDAR_PAST, MOST_IN_CALENDAR) : NULL;
}
