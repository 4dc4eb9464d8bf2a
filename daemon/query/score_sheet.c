#include "daemon/query/score_sheet.h"

#include "daemon/query/fields.h"
#include "daemon/query/game_json.h"

ScoreSheet *query_score_sheet(ReadTx *tx, Id id, GError **error)
{
    return score_sheet_load(tx->db, id, tx->asker, error);
}

static json_t *column(const json_t *rows, const char *name)
{
    json_t *values = json_array();
    EACH_ITEM(row, rows)
        json_array_append(values, json_object_get(row, name));
    return values;
}

static json_t *position_of(const Play *play)
{
    g_autofree View *view = play_view(play, 0);
    g_autoptr(GString) text = g_string_new(NULL);
    play->kind->write_position(view, text);
    return json_string(text->str);
}

json_t *score_sheet_for_page(const ScoreSheet *sheet)
{
    const Play *now = sheet->move_list->now;
    const ScoreSheetRow *row = &sheet->row;
    json_t *names = json_array();
    for (int i = 0; i < row->seats; i++)
        json_array_append_new(names, json_string(row->seat[i].name));
    json_t *players = move_list_scores(sheet->move_list, names);
    int bonus = score_sheet_bonus(now->kind);
    json_t *winners = json_array();
    EACH_ITEM(player, players) {
        json_object_update_new(
            player, json_pack("{s:I, s:o?}", "out", (json_int_t)field_int(player, "score") + bonus,
                              "side", score_sheet_side(now->kind, (int)field_int(player, "seat"))));
        if (json_is_true(json_object_get(player, "won")))
            json_array_append(winners, json_object_get(player, "name"));
    }
    json_t *shown = json_pack(
        "{s:I, s:s, s:I, s:o, s:i, s:o, s:o, s:O?, s:i, s:o?, s:o}", "id", (json_int_t)row->id,
        "kind", row->kind, "started", (json_int_t)row->started, "game", game_kind_title(now->kind),
        "turn", (int)sheet->move_list->events->len + 1, "names", names, "players", players,
        "on_turn", json_array_get(names, play_status(now).on_turn - 1), "bonus", bonus, "result",
        row->table_result ? json_integer(row->table_result) : NULL, "position", position_of(now));
    json_object_update_new(
        shown, json_pack("{s:O, s:i, s:o, s:b, s:o}", "options", row->options, "rules", row->rules,
                         "choices",
                         setup_choices(&(Setup){now->kind, row->rules, .options = row->options}),
                         "can_stop", score_sheet_can_stop(sheet), "winners", winners));
    return shown;
}

json_t *query_open_score_sheets(ReadTx *tx, const GameKind *kind)
{
    json_t *sheets = json_array();
    g_autoptr(GArray) open = db_score_sheets_open(tx->db, tx->asker);
    EACH_OF(Id, id, open) {
        g_autoptr(ScoreSheet) sheet = query_score_sheet(tx, *id, NULL);
        if (sheet && (!kind || sheet->move_list->now->kind == kind))
            json_array_append_new(sheets, score_sheet_for_page(sheet));
    }
    return sheets;
}

json_t *score_sheet_for_api(const json_t *shown)
{
    json_t *answer = json_pack("{s:s, s:O, s:o}", "game", field_text(shown, "kind"), "players",
                               json_object_get(shown, "names"), "scores",
                               column(json_object_get(shown, "players"), "score"));
    fields_copy(answer, shown, "id", "turn", "on_turn", "position", "result", "options", "rules",
                NULL);
    return answer;
}

bool query_may_discard_sheet(ReadTx *tx, const ScoreSheet *sheet)
{
    return score_sheet_may_be_discarded_by(tx->db, sheet, tx->asker);
}
