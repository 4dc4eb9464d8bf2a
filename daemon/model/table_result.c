#include "daemon/model/table_result.h"

#include "daemon/model/variant.h"
#include "db/member.h"

bool table_result_has_opponent(const TableResultRow *row, Id member)
{
    return member != row->entered_by && seat_of_member(row->seat, row->seats, member);
}

bool table_result_may_be_confirmed_by(Db *db, const TableResultRow *row, Id member)
{
    g_autoptr(Member) who = db_member(db, member);
    return table_result_has_opponent(row, member) || (who && who->organiser);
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
    return json_pack(
        "{s:I, s:s, s:s?, s:s, s:I, s:s, s:s?, s:s, s:o?, s:o, s:o?, s:o?, s:b, s:s?, s:b}", "id",
        (json_int_t)row->id, "kind", row->kind, "variant", row->variant, "day", row->day, "played",
        (json_int_t)row->played, "entered_by_name", row->entered_by_name, "answered_by_name",
        row->answered_by_name, "status", table_result_status_name(row->status), "result",
        row->result ? json_integer(row->result) : NULL, "seats", seats, "title",
        kind ? game_kind_title(kind) : NULL, "variant_label",
        kind && row->variant ? variant_label(kind, row->variant) : NULL, "learning",
        table_result_is_for_learning(row), "resigned",
        row->resigned ? row->seat[row->resigned - 1].name : NULL, "agreed", row->agreed);
}
