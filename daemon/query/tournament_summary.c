#include "daemon/query/tournament_summary.h"

#include "daemon/model/tournament.h"
#include "daemon/query/clock.h"
#include "daemon/query/fields.h"

static json_t *standing(const json_t *player)
{
    json_t *shown = json_pack("{s:b}", "withdrawn", field_flag(player, "withdrawn"));
    fields_copy(shown, player, "name", "place", "points", "tiebreak", "wins", "played", NULL);
    return shown;
}

/* The finalists, and then the others by their place in their group. The struck have no place. */
static json_t *all_standings(const json_t *tournament)
{
    json_auto_t *ranked = json_array();
    const json_t *pools = json_object_get(tournament, "tables");
    const json_t *final =
        field_flag(json_array_get(pools, 0), "final") ? json_array_get(pools, 0) : NULL;
    const json_t *finalists = json_object_get(final, "players");
    EACH_ITEM(player, finalists)
        if (field_int(player, "place"))
            json_array_append(ranked, player);
    for (gint64 place = 1; place <= field_int(tournament, "players"); place++)
        EACH_ITEM(pool, pools)
            EACH_ITEM(player, json_object_get(pool, "players"))
                if (field_int(player, "place") == place &&
                    !row_of_member(finalists, field_int(player, "member")))
                    json_array_append(ranked, player);
    return summaries_of(json_incref(ranked), standing);
}

static json_t *pool_summary(const json_t *pool)
{
    json_t *games = json_array(), *standings = json_array();
    EACH_ITEM(game, json_object_get(pool, "games"))
        json_array_append(games, json_object_get(game, "id"));
    EACH_ITEM(player, json_object_get(pool, "players"))
        if (field_int(player, "place"))
            json_array_append_new(standings, standing(player));
    return json_pack("{s:o, s:o}", "games", games, "standings", standings);
}

static void add_play(json_t *summary, const json_t *tournament)
{
    json_t *games = json_array(), *groups = json_array(), *final = NULL;
    EACH_ITEM(pool, json_object_get(tournament, "tables")) {
        if (field_flag(pool, "final"))
            final = pool_summary(pool);
        else
            json_array_append_new(groups, pool_summary(pool));
    }
    EACH_ITEM(group, groups)
        json_array_extend(games, json_object_get(group, "games"));
    json_array_extend(games, json_object_get(final, "games"));
    json_object_update_new(summary,
                           json_pack("{s:o, s:o, s:o, s:o?}", "games", games, "standings",
                                     all_standings(tournament), "groups", groups, "final", final));
}

json_t *tournament_summary(const json_t *tournament)
{
    json_t *summary = json_pack("{s:s, s:b, s:o, s:O, s:O}", "game", field_text(tournament, "kind"),
                                "double", field_flag(tournament, "twice"), "starts",
                                json_from_time(field_int(tournament, "starts")), "players",
                                json_object_get(tournament, "staying"), "winners",
                                json_object_get(tournament, "winner_names"));
    fields_copy(summary, tournament, "id", "name", "status", "options", "clock", NULL);
    if (json_object_get(tournament, "tables"))
        add_play(summary, tournament);
    return summary;
}
