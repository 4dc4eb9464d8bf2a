#include "daemon/query/match.h"

#include "daemon/model/match.h"
#include "daemon/query/fields.h"
#include "daemon/query/game.h"
#include "daemon/query/plan.h"

static const char *name_of(const Match *match, Id member)
{
    if (member == match->member[0])
        return match->name[0];
    return member == match->member[1] ? match->name[1] : NULL;
}

/* The name of the player with more half points, or NULL if they are level. */
static const char *leader(const Match *match, int first, int second)
{
    return first == second ? NULL : match->name[first < second];
}

json_t *head_to_head_shown(const HeadToHead *game, const char *first, const char *second)
{
    const char *ahead = game->place[0] < game->place[1] ? first : second;
    return json_pack(
        "{s:I, s:s?, s:s?, s:i, s:b, s:s?, s:s?, s:i, s:i}", "id", (json_int_t)game->id, "winner",
        game->place[0] == game->place[1] ? NULL : ahead, "ending", ending_name(game->ending),
        "round", game->round, "counts", head_to_head_counts(game), "first_name", first,
        "second_name", second, "first_score", game->score[0], "second_score", game->score[1]);
}

static json_t *games_shown(const Match *match)
{
    json_t *games = json_array();
    EACH_OF(HeadToHead, game, match->games)
        json_array_append_new(games, head_to_head_shown(game, name_of(match, game->member[0]),
                                                        name_of(match, game->member[1])));
    return games;
}

static json_t *standing(const Match *match)
{
    MatchScore first = match_score(match, match->member[0]),
               second = match_score(match, match->member[1]);
    return json_pack("{s:b, s:s, s:s, s:o, s:o, s:i, s:i, s:b}", "on_points", match->on_points,
                     "first_name", match->name[0], "second_name", match->name[1], "first_points",
                     points_from_halves(first.halves), "second_points",
                     points_from_halves(second.halves), "first_forfeits", first.forfeits,
                     "second_forfeits", second.forfeits, "has_forfeits",
                     first.forfeits || second.forfeits);
}

json_t *query_match_totals(ReadTx *tx, const GameRow *game)
{
    g_autoptr(Match) match =
        game->contest == CONTEST_MATCH ? db_match(tx->db, game->contest_id) : NULL;
    if (!match || !match->on_points)
        return NULL;
    guint count = 0;
    EACH_OF(HeadToHead, each, match->games)
        count += each->id < game->id || (each->id == game->id && game->ending);
    g_array_set_size(match->games, count);
    match->given_up_by = 0;
    json_t *totals = standing(match);
    json_object_update_new(totals,
                           json_pack("{s:i, s:i}", "played", (int)count, "length", match->length));
    return totals;
}

json_t *query_match(ReadTx *tx, Id id, GError **error)
{
    g_autoptr(Match) match = query_may_browse(tx, error) ? match_load(tx->db, id, error) : NULL;
    if (!match)
        return NULL;
    int lead =
        match_lead(match_score(match, match->member[0]), match_score(match, match->member[1]));
    bool can_give_up =
        (int)match->games->len < match->length && !match->given_up_by && name_of(match, tx->asker);
    json_t *shown = json_pack("{s:I, s:i, s:I, s:s?, s:s?, s:b, s:o}", "id", (json_int_t)id,
                              "length", match->length, "ended", (json_int_t)match->ended, "winner",
                              match->ended ? leader(match, lead, 0) : NULL, "quitter",
                              name_of(match, match->given_up_by), "can_give_up", can_give_up,
                              "games", games_shown(match));
    json_object_set_new(shown, "can_rematch",
                        json_boolean(match->ended && name_of(match, tx->asker)));
    json_object_update_new(shown, standing(match));
    return with_terms(shown, &match->terms);
}

json_t *query_matches_running(ReadTx *tx)
{
    g_autoptr(GArray) ids = db_matches_running(tx->db, tx->asker);
    json_t *matches = json_array();
    EACH_OF(Id, id, ids)
        json_array_append_new(matches, json_pack("{s:I}", "id", (json_int_t)*id));
    return matches;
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
    json_object_update_new(summary, json_pack("{s:s, s:[O, O]}", "scoring",
                                              field_flag(match, "on_points") ? "points" : "wins",
                                              "forfeits", json_object_get(match, "first_forfeits"),
                                              json_object_get(match, "second_forfeits")));
    fields_copy(summary, match, "id", "options", "clock", "length", "winner", NULL);
    return summary;
}
