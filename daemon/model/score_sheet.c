#include "daemon/model/score_sheet.h"

#include "daemon/model/material.h"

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
    return json_object_size(options) > 0;
}

int score_sheet_bonus(const GameKind *kind)
{
    json_auto_t *data = material_data(kind, "keeper.json");
    return (int)field_int(data, "going_out");
}

static MoveList *replay(const json_t *row, GError **error)
{
    const GameKind *kind = game_kind_find(field_text(row, "kind"), error);
    if (!kind)
        return NULL;
    json_auto_t *options = table_options(kind);
    json_object_set_new(options, "players",
                        json_sprintf("%zu", json_array_size(json_object_get(row, "seats"))));
    g_auto(Setup) setup = {0};
    Play *start = material_setup(&setup, kind, options, error) ? play_new(&setup, error) : NULL;
    return move_list_new(start, field_text(row, "moves"), error);
}

static bool is_at_the_table(const json_t *row, Id member)
{
    EACH_ITEM(seat, json_object_get(row, "seats"))
        if (field_int(seat, "member") == member)
            return true;
    return field_int(row, "keeper") == member;
}

ScoreSheet *score_sheet_load(Db *db, Id id, Id asker, GError **error)
{
    json_auto_t *row = db_score_sheet(db, id);
    bool allowed = row ? is_at_the_table(row, asker) ||
                             refuse(error, REFUSED_FORBIDDEN, "keeper.not_yours", NULL)
                       : refuse(error, REFUSED_NOT_FOUND, "keeper.not_found", NULL);
    MoveList *move_list = allowed ? replay(row, error) : NULL;
    if (!move_list)
        return NULL;
    ScoreSheet *sheet = g_new(ScoreSheet, 1);
    *sheet = (ScoreSheet){json_incref(row), move_list};
    return sheet;
}

void score_sheet_free(ScoreSheet *sheet)
{
    json_decref(sheet->row);
    move_list_free(sheet->move_list);
    g_free(sheet);
}
