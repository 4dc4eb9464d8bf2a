#include "daemon/query/match.h"

#include "daemon/model/head_to_head.h"
#include "daemon/query/fields.h"
#include "daemon/query/game.h"
#include "daemon/query/plan.h"
#include "db/match.h"

static const char *name_of(const json_t *match, Id member)
{
    if (member == field_int(match, "first"))
        return field_text(match, "first_name");
    return member == field_int(match, "second") ? field_text(match, "second_name") : NULL;
}

static const char *leader(const json_t *match, const json_t *of, int (*halves)(const json_t *, Id))
{
    int lead = halves(of, field_int(match, "first")) - halves(of, field_int(match, "second"));
    return lead ? field_text(match, lead > 0 ? "first_name" : "second_name") : NULL;
}

static void add_score(json_t *match, Id asker)
{
    bool ended = field_int(match, "ended");
    Id quitter = field_int(match, "given_up_by");
    bool more_to_come =
        (gint64)json_array_size(json_object_get(match, "games")) < field_int(match, "length");
    json_object_update_new(
        match, json_pack("{s:o, s:o, s:s?, s:s?, s:b}", "first_points",
                         points_from_halves(match_halves(match, field_int(match, "first"))),
                         "second_points",
                         points_from_halves(match_halves(match, field_int(match, "second"))),
                         "winner", ended ? leader(match, match, match_halves) : NULL, "quitter",
                         name_of(match, quitter), "can_give_up",
                         more_to_come && !quitter && name_of(match, asker)));
}

json_t *query_match(ReadTx *tx, Id id, GError **error)
{
    if (!query_may_browse(tx, error))
        return NULL;
    json_t *match = db_match(tx->db, id);
    if (!match) {
        refuse(error, REFUSED_NOT_FOUND, "match.not_found", NULL);
        return NULL;
    }
    EACH_ITEM(game, json_object_get(match, "games"))
        json_object_update_new(game,
                               json_pack("{s:s?, s:s?, s:s?}", "first_name",
                                         name_of(match, field_int(game, "first")), "second_name",
                                         name_of(match, field_int(game, "second")), "winner",
                                         leader(match, game, head_to_head_halves)));
    add_score(match, tx->asker);
    plan_add_words(match);
    return match;
}

json_t *match_summary(const json_t *match)
{
    json_t *games = json_array();
    EACH_ITEM(game, json_object_get(match, "games"))
        json_array_append(games, json_object_get(game, "id"));
    json_t *summary =
        json_pack("{s:s, s:s, s:[s, s], s:[O, O], s:o, s:s?}", "game", field_text(match, "kind"),
                  "status", field_int(match, "ended") ? "finished" : "playing", "players",
                  field_text(match, "first_name"), field_text(match, "second_name"), "points",
                  json_object_get(match, "first_points"), json_object_get(match, "second_points"),
                  "games", games, "given_up_by", field_text(match, "quitter"));
    fields_copy(summary, match, "id", "options", "clock", "length", "winner", NULL);
    return summary;
}
