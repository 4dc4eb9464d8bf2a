#include "daemon/model/table_result.h"

#include "daemon/model/other_game.h"
#include "daemon/model/variant.h"
#include "db/ladder.h"
#include "db/member.h"

bool table_result_has_opponent(const TableResultRow *row, Id member)
{
    return member != row->entered_by && seat_of_member(row->seat, row->seats, member);
}

bool table_result_may_be_confirmed_by(Db *db, const TableResultRow *row, Id member)
{
    g_autoptr(Member) who = db_member(db, member);
    bool plays = seat_of_member(row->seat, row->seats, member);
    return plays ? table_result_has_opponent(row, member) : who && who->organiser;
}

bool table_result_waits_for(const TableResultRow *row, Id member)
{
    return row->status == TABLE_RESULT_WAITING && table_result_has_opponent(row, member);
}

static Id who_resigned(const TableResultRow *row)
{
    return row->resigned ? row->seat[row->resigned - 1].member : 0;
}

static bool is_same(const TableResultRow *a, const TableResultRow *b)
{
    bool same = g_str_equal(a->kind, b->kind) && g_str_equal(a->day, b->day) &&
                a->seats == b->seats && who_resigned(a) == who_resigned(b) &&
                table_result_is_for_learning(a) == table_result_is_for_learning(b);
    for (int i = 0; same && i < b->seats; i++) {
        int seat = seat_of_member(a->seat, a->seats, b->seat[i].member);
        same = seat && a->seat[seat - 1].score == b->seat[i].score;
    }
    return same;
}

TableResultRow *table_result_find_same(Db *db, const TableResultRow *entered)
{
    g_autoptr(GArray) ids = db_table_results_with(db, entered->day, &entered->seat[0]);
    g_autoptr(TableResultRow) found = NULL;
    EACH_OF(Id, id, ids) {
        g_autoptr(TableResultRow) row = db_table_result(db, *id);
        if (!row || !is_same(row, entered))
            continue;
        if (table_result_waits_for(row, entered->entered_by))
            return g_steal_pointer(&row);
        if (found && found->status == TABLE_RESULT_WAITING)
            continue;
        g_clear_pointer(&found, table_result_row_free);
        found = g_steal_pointer(&row);
    }
    return g_steal_pointer(&found);
}

json_t *table_result_ladder_news(Db *db, const TableResultRow *row)
{
    return row->on_ladder ? db_ladder_news_of_result(db, row->result) : json_null();
}

json_t *table_result_same_as(Db *db, const TableResultRow *row)
{
    if (row->status != TABLE_RESULT_WAITING)
        return json_null();
    g_autoptr(GArray) ids = db_table_results_with(db, row->day, &row->seat[0]);
    EACH_OF(Id, id, ids) {
        g_autoptr(TableResultRow) other = db_table_result(db, *id);
        if (other && (other->id < row->id || other->result) && is_same(other, row))
            return json_integer(other->id);
    }
    return json_null();
}

bool table_result_is_for_learning(const TableResultRow *row)
{
    const GameKind *kind = game_kind_find(row->kind, NULL);
    return kind && variant_is_for_learning(kind, row->variant);
}

json_t *table_result_for_page(const TableResultRow *row)
{
    const GameKind *kind = game_kind_find(row->kind, NULL);
    json_t *seats = json_array();
    for (const Seat *seat = row->seat; seat < row->seat + row->seats; seat++)
        json_array_append_new(seats,
                              json_pack("{s:I, s:s, s:i}", "member", (json_int_t)seat->member,
                                        "name", seat->name, "score", seat->score));
    json_t *shown = json_pack(
        "{s:I, s:s, s:s?, s:s, s:I, s:s, s:s?, s:s, s:o?, s:o, s:o?, s:o?, s:b, s:s?, s:b}", "id",
        (json_int_t)row->id, "kind", row->kind, "variant", row->variant, "day", row->day, "played",
        (json_int_t)row->played, "entered_by_name", row->entered_by_name, "answered_by_name",
        row->answered_by_name, "status", table_result_status_name(row->status), "result",
        row->result ? json_integer(row->result) : NULL, "seats", seats, "title",
        game_title(row->kind), "variant_label",
        kind && row->variant ? variant_label(kind, row->variant) : NULL, "learning",
        table_result_is_for_learning(row), "resigned",
        row->resigned ? row->seat[row->resigned - 1].name : NULL, "agreed", row->agreed);
    json_object_update_new(shown,
                           json_pack("{s:o?, s:s?, s:b}", "ladder",
                                     row->ladder ? json_integer(row->ladder) : NULL, "ladder_name",
                                     row->ladder_name, "on_ladder", row->on_ladder));
    return shown;
}
