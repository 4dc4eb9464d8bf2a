#include "daemon/query/tournament.h"

#include "daemon/model/club_rules.h"
#include "daemon/model/head_to_head.h"
#include "daemon/model/tournament.h"
#include "daemon/query/clock.h"
#include "daemon/query/fields.h"
#include "daemon/query/game.h"
#include "daemon/query/plan.h"
#include "db/member.h"
#include "db/tournament.h"

static const char *outcome_for(const json_t *game, const json_t *player, const json_t *opponent)
{
    static const char *const BY_HALVES[] = {"lost", "drawn", "won"};
    if (!field_text(game, "ending"))
        return "playing";
    if (!head_to_head_counts(game) || field_flag(player, "struck") ||
        field_flag(opponent, "struck"))
        return "uncounted";
    return BY_HALVES[head_to_head_halves(game, field_int(player, "member"))];
}

static json_t *cell(const json_t *games, const json_t *player, const json_t *opponent)
{
    Id one = field_int(player, "member"), other = field_int(opponent, "member");
    json_t *between = json_array();
    EACH_ITEM(game, games) {
        Id first = field_int(game, "first"), second = field_int(game, "second");
        if ((first == one && second == other) || (first == other && second == one))
            json_array_append_new(between,
                                  json_pack("{s:O, s:s}", "id", json_object_get(game, "id"),
                                            "outcome", outcome_for(game, player, opponent)));
    }
    return json_pack("{s:b, s:s, s:o}", "self", one == other, "opponent",
                     field_text(opponent, "name"), "games", between);
}

static json_t *cross_table(ReadTx *tx, const json_t *tournament, int number)
{
    json_t *pool = group_load(tx->db, tournament, number);
    const json_t *players = json_object_get(pool, "players"),
                 *games = json_object_get(pool, "games");
    EACH_ITEM(player, players) {
        json_t *cells = json_array();
        EACH_ITEM(opponent, players)
            json_array_append_new(cells, cell(games, player, opponent));
        json_object_update_new(player, json_pack("{s:o, s:b}", "cells", cells, "me",
                                                 field_int(player, "member") == tx->asker));
    }
    EACH_ITEM(game, games) {
        const json_t *first = row_of_member(players, field_int(game, "first"));
        const json_t *second = row_of_member(players, field_int(game, "second"));
        json_object_update_new(game,
                               json_pack("{s:s?, s:s?}", "first_name", field_text(first, "name"),
                                         "second_name", field_text(second, "name")));
    }
    return pool;
}

static json_t *tables(ReadTx *tx, const json_t *tournament)
{
    json_t *list = json_array();
    for (int number = 1; number <= field_int(tournament, "pools"); number++) {
        json_t *table = cross_table(tx, tournament, number);
        json_array_insert_new(list, field_flag(table, "final") ? 0 : json_array_size(list), table);
    }
    return list;
}

static json_t *staying(const json_t *entrants)
{
    json_t *names = json_array();
    EACH_ITEM(entrant, entrants)
        if (!field_flag(entrant, "withdrawn"))
            json_array_append(names, json_object_get(entrant, "name"));
    return names;
}

static json_t *overview(ReadTx *tx, Id id)
{
    json_t *tournament = db_tournament(tx->db, id);
    if (!tournament)
        return NULL;
    const json_t *entrants = json_object_get(tournament, "entrants");
    const json_t *me = row_of_member(entrants, tx->asker);
    json_object_update_new(tournament,
                           json_pack("{s:o, s:b, s:b, s:i, s:i}", "staying", staying(entrants),
                                     "entered", me && !field_flag(me, "withdrawn"), "shared",
                                     json_array_size(json_object_get(tournament, "winners")) > 1,
                                     "players", (int)json_array_size(entrants), "group_size",
                                     club_rule(tx->db, RULE_GROUP_SIZE)));
    plan_add_words(tournament);
    return tournament;
}

static json_t *outsiders(ReadTx *tx, const json_t *tournament)
{
    g_autoptr(Member) asker = db_member(tx->db, tx->asker);
    if (!asker || !asker->organiser || !tournament_is(tournament, "signup"))
        return NULL;
    json_t *names = json_array();
    json_auto_t *members = db_members(tx->db);
    EACH_ITEM(member, members)
        if (!row_of_member(json_object_get(tournament, "entrants"), field_int(member, "id")))
            json_array_append(names, json_object_get(member, "name"));
    return names;
}

json_t *query_tournament(ReadTx *tx, Id id, GError **error)
{
    if (!query_may_browse(tx, error))
        return NULL;
    json_t *tournament = overview(tx, id);
    if (!tournament) {
        refuse(error, REFUSED_NOT_FOUND, "tournament.not_found", NULL);
        return NULL;
    }
    json_object_update_new(tournament, json_pack("{s:o, s:o?}", "tables", tables(tx, tournament),
                                                 "outsiders", outsiders(tx, tournament)));
    return tournament;
}

json_t *query_tournaments(ReadTx *tx, const char *status, Id before, int most)
{
    json_t *list = json_array();
    json_auto_t *rows =
        query_may_browse(tx, NULL) ? db_tournaments(tx->db, status, before, most) : NULL;
    EACH_ITEM(row, rows)
        json_array_append_new(list, overview(tx, field_int(row, "id")));
    return list;
}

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
