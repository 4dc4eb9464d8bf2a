#include "daemon/model/score_sheet.h"

#include "daemon/model/material.h"
#include "daemon/model/plan.h"

/* Each option that is not by post, with its first choice other than the usual one. */
static json_t *table_options(const GameKind *kind)
{
    json_t *options = json_object();
    for (const OptionSpec *spec = kind->options; spec && spec->name; spec++) {
        g_auto(GStrv) choices = g_strsplit(spec->choices ? spec->choices : "", "|", -1);
        if (spec->not_by_post && *choices)
            json_object_set_new(options, spec->name,
                                json_string(choices[g_strcmp0(*choices, spec->fallback) == 0]));
    }
    return options;
}

bool score_sheet_suits(const GameKind *kind)
{
    json_auto_t *options = table_options(kind);
    return !(kind->traits & GAME_HAS_HANDS) || json_object_size(options) > 0;
}

int score_sheet_bonus(const GameKind *kind)
{
    json_auto_t *data = material_data(kind, "keeper.json");
    return (int)field_int(data, "going_out");
}

bool score_sheet_has_effects(const GameKind *kind)
{
    json_auto_t *data = material_data(kind, "keeper.json");
    return json_is_true(json_object_get(data, "effects"));
}

json_t *score_sheet_side(const GameKind *kind, int seat)
{
    json_auto_t *data = material_data(kind, "keeper.json");
    const char *code = json_string_value(json_array_get(json_object_get(data, "sides"), seat - 1));
    return code ? phrase(code, NULL) : NULL;
}

bool score_sheet_can_stop(const ScoreSheet *sheet)
{
    const Play *now = sheet->move_list->now;
    return (now->kind->traits & GAME_ENDS_BY_AGREEMENT) && play_status(now).on_turn;
}

static MoveList *replay(const ScoreSheetRow *row, GError **error)
{
    const GameKind *kind = game_kind_find(row->kind, error);
    if (!kind)
        return NULL;
    json_auto_t *options = table_options(kind);
    json_object_update_missing(options, row->options);
    json_object_set_new(options, "players", json_sprintf("%d", row->seats));
    g_auto(Setup) setup = {0};
    if (!material_setup(&setup, kind, options, error))
        return NULL;
    setup.rules_version = row->rules;
    return move_list_new(play_new(&setup, error), row->moves, error);
}

ScoreSheet *score_sheet_load(Db *db, Id id, Id asker, GError **error)
{
    g_autoptr(ScoreSheet) sheet = g_new0(ScoreSheet, 1);
    ScoreSheetRow *row = &sheet->row;
    if (!db_score_sheet(db, id, row))
        refuse(error, REFUSED_NOT_FOUND, "keeper.not_found", NULL);
    else if (asker != row->keeper && !seat_of_member(row->seat, row->seats, asker))
        refuse(error, REFUSED_FORBIDDEN, "keeper.not_yours", NULL);
    else
        sheet->move_list = replay(row, error);
    return sheet->move_list ? g_steal_pointer(&sheet) : NULL;
}

bool score_sheet_may_be_discarded_by(Db *db, const ScoreSheet *sheet, Id member)
{
    return member == sheet->row.keeper || !plan_check_members(db, &sheet->row.keeper, 1, NULL);
}

void score_sheet_free(ScoreSheet *sheet)
{
    score_sheet_row_clear(&sheet->row);
    g_clear_pointer(&sheet->move_list, move_list_free);
    g_free(sheet);
}
