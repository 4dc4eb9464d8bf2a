#include "daemon/query/published.h"

#include "daemon/model/agenda.h"
#include "daemon/model/ladder.h"
#include "daemon/model/other_game.h"
#include "daemon/query/desk.h"
#include "daemon/query/fields.h"
#include "daemon/query/tournament.h"
#include "db/member.h"
#include "db/published.h"

bool query_is_published(ReadTx *tx, const char *kind, Id id, GError **error)
{
    return db_is_published(tx->db, kind, id) ||
           refuse(error, REFUSED_NOT_FOUND, "published.not_found", NULL);
}

static void hide_names(Db *db, json_t *rows)
{
    json_auto_t *unlisted = db_unlisted(db), *hidden = json_object();
    EACH_ITEM(member, unlisted)
        json_object_set_new(hidden, field_text(member, "name"), json_true());
    EACH_ITEM(row, rows)
        if (json_object_get(hidden, field_text(row, "name")))
            json_object_set_new(row, "name", json_null());
}

json_t *query_published_ladder(ReadTx *tx, Id id, GError **error)
{
    g_autoptr(Ladder) ladder =
        query_is_published(tx, "ladder", id, error) ? ladder_load(tx->db, id, error) : NULL;
    if (!ladder)
        return NULL;
    json_t *rows = json_array();
    g_autoptr(GArray) rungs = db_rungs(tx->db, id);
    EACH_OF(Rung, rung, rungs) {
        g_autoptr(Member) member = db_member(tx->db, rung->member);
        json_array_append_new(rows, json_pack("{s:i, s:s?}", "rung", rung->rung, "name",
                                              member ? member->name : NULL));
    }
    hide_names(tx->db, rows);
    return json_pack("{s:s, s:s, s:o?, s:o}", "name", ladder->name, "game", ladder->terms.kind,
                     "title", game_title(ladder->terms.kind), "rungs", rows);
}

static json_t *standing(const json_t *player)
{
    json_t *row = json_pack("{s:b}", "withdrawn", field_flag(player, "withdrawn"));
    fields_copy(row, player, "place", "name", "points", "score", "played", NULL);
    return row;
}

json_t *query_published_tournament(ReadTx *tx, Id id, GError **error)
{
    json_auto_t *whole = query_is_published(tx, "tournament", id, error)
                             ? query_tournament_unguarded(tx, id, error)
                             : NULL;
    if (!whole)
        return NULL;
    json_auto_t *summary = tournament_summary(whole);
    json_t *rows = summaries_of(json_incref(json_object_get(summary, "standings")), standing);
    hide_names(tx->db, rows);
    json_t *shown = json_pack("{s:o?, s:o}", "title", game_title(field_text(summary, "game")),
                              "standings", rows);
    fields_copy(shown, summary, "name", "game", "status", NULL);
    return shown;
}

json_t *query_published_agenda(ReadTx *tx, GError **error)
{
    if (!query_is_published(tx, "agenda", 0, error))
        return NULL;
    json_t *items = db_agenda(tx->db, tx->now, MOST_AGENDA_ITEMS);
    EACH_ITEM(item, items)
        json_object_set_new(item, "lines", agenda_item_lines(item));
    return json_pack("{s:o}", "items", items);
}

static json_t *name_of(const json_t *row)
{
    return json_incref(json_object_get(row, "name"));
}

json_t *query_publishing(ReadTx *tx, GError **error)
{
    if (!query_needs_organiser(tx, error))
        return NULL;
    json_t *subjects = db_publishable(tx->db);
    EACH_ITEM(subject, subjects) {
        Id id = field_int(subject, "id");
        json_t *path =
            id ? json_sprintf("/published/%ss/%" G_GINT64_FORMAT, field_text(subject, "kind"), id)
               : json_string("/published/agenda");
        json_object_update_new(subject, json_pack("{s:o, s:b}", "path", path, "published",
                                                  field_flag(subject, "published")));
    }
    return json_pack("{s:o, s:o}", "subjects", subjects, "unlisted",
                     summaries_of(db_unlisted(tx->db), name_of));
}

json_t *query_own_listing(ReadTx *tx)
{
    json_auto_t *unlisted = db_unlisted(tx->db), *subjects = db_publishable(tx->db);
    bool listed = true;
    EACH_ITEM(member, unlisted)
        listed = listed && field_int(member, "id") != tx->asker;
    json_t *names = json_array();
    EACH_ITEM(subject, subjects)
        if (field_flag(subject, "published") && field_int(subject, "id"))
            json_array_append_new(names, name_of(subject));
    return json_pack("{s:b, s:o}", "listed", listed, "published", names);
}
