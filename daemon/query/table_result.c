#include "daemon/query/table_result.h"

#include "daemon/model/day.h"
#include "daemon/model/other_game.h"
#include "daemon/model/table_result.h"
#include "daemon/model/variant.h"
#include "daemon/query/fields.h"
#include "db/ladder.h"
#include "db/member.h"

enum { WAITING_SHOWN = 100 };

json_t *query_table_result(ReadTx *tx, Id id, GError **error)
{
    g_autoptr(TableResultRow) row = tx->asker ? db_table_result(tx->db, id) : NULL;
    if (!row) {
        refuse(error, REFUSED_NOT_FOUND, "table.not_found", NULL);
        return NULL;
    }
    json_t *shown = table_result_for_page(row), *opponents = json_array();
    for (int i = 0; i < row->seats; i++)
        if (row->seat[i].member != row->entered_by)
            json_array_append_new(opponents, json_string(row->seat[i].name));
    json_object_update_new(shown,
                           json_pack("{s:o, s:b, s:b}", "opponents", opponents, "can_confirm",
                                     table_result_may_be_confirmed_by(tx->db, row, tx->asker),
                                     "mine", row->entered_by == tx->asker));
    json_object_set_new(shown, "same_as", table_result_same_as(tx->db, row));
    json_object_set_new(shown, "rung", table_result_ladder_news(tx->db, row));
    return shown;
}

bool query_table_result_repeats(ReadTx *tx, const json_t *entry)
{
    const json_t *seats = json_object_get(entry, "seats");
    TableResultRow row = {.kind = (char *)field_text(entry, "kind"),
                          .variant = (char *)field_text(entry, "variant"),
                          .day = (char *)field_text(entry, "date"),
                          .entered_by = tx->asker,
                          .seats = (int)MIN(json_array_size(seats), MAX_SEATS)};
    for (int i = 0; i < row.seats; i++)
        row.seat[i] = (Seat){field_int(json_array_get(seats, i), "member"),
                             .score = (int)field_int(json_array_get(seats, i), "score")};
    g_autoptr(TableResultRow) same = table_result_find_same(tx->db, &row);
    return same && !table_result_waits_for(same, tx->asker);
}

json_t *query_table_results_waiting(ReadTx *tx)
{
    json_t *waiting = json_array();
    g_autoptr(Member) asker = db_member(tx->db, tx->asker);
    if (!asker)
        return waiting;
    g_autoptr(GArray) ids =
        db_table_results_waiting(tx->db, asker->organiser ? 0 : asker->id, WAITING_SHOWN);
    EACH_OF(Id, id, ids)
        json_array_append_new(waiting, query_table_result(tx, *id, NULL));
    return waiting;
}

/* Of the variants, only one for learning changes how a result counts. */
static json_t *game_choices(Db *db)
{
    json_t *games = json_array();
    g_autofree const GameKind **kinds = club_games(db);
    for (const GameKind **kind = kinds; *kind; kind++) {
        json_array_append_new(
            games, json_pack("{s:s, s:o}", "name", (*kind)->name, "title", game_kind_title(*kind)));
        const char *variant = variant_for_learning(*kind);
        if (variant)
            json_array_append_new(games, json_pack("{s:s++, s:o, s:o}", "name", (*kind)->name, "/",
                                                   variant, "title", game_kind_title(*kind),
                                                   "variant_label", variant_label(*kind, variant)));
    }
    return games;
}

json_t *query_table_result_ladders(ReadTx *tx)
{
    json_t *open = json_array();
    json_auto_t *ladders = db_ladders(tx->db, tx->asker);
    EACH_ITEM(ladder, ladders)
        if (field_int(ladder, "table_results") && field_int(ladder, "rung") &&
            !field_int(ladder, "closed"))
            json_array_append(open, ladder);
    return open;
}

json_t *query_table_result_choices(ReadTx *tx)
{
    json_t *names = json_array();
    json_auto_t *members = db_members(tx->db);
    EACH_ITEM(row, members)
        json_array_append(names, json_object_get(row, "name"));
    g_autofree char *today = day_of(tx->club, tx->db, tx->asker, tx->now);
    return json_pack("{s:o, s:o, s:s}", "games", game_choices(tx->db), "members", names, "today",
                     today);
}

json_t *table_result_for_api(const json_t *shown)
{
    json_t *players = json_array(), *scores = json_array();
    EACH_ITEM(seat, json_object_get(shown, "seats")) {
        json_array_append(players, json_object_get(seat, "name"));
        json_array_append(scores, json_object_get(seat, "score"));
    }
    json_t *answer = json_pack("{s:s, s:s, s:o, s:o, s:s, s:s?}", "game", field_text(shown, "kind"),
                               "date", field_text(shown, "day"), "players", players, "scores",
                               scores, "entered_by", field_text(shown, "entered_by_name"),
                               "answered_by", field_text(shown, "answered_by_name"));
    fields_copy(answer, shown, "id", "variant", "status", "can_confirm", "result", "resigned",
                "agreed", "same_as", "ladder", "on_ladder", NULL);
    return answer;
}
