#include "daemon/model/tournament.h"

#include "daemon/model/head_to_head.h"
#include "db/tournament.h"
#include "engine/contest/round_robin.h"

json_t *row_of_member(const json_t *rows, Id member)
{
    EACH_ITEM(row, rows)
        if (field_int(row, "member") == member)
            return row;
    return NULL;
}

static int number_of(const json_t *players, Id member)
{
    return (int)field_int(row_of_member(players, member), "number");
}

static void rank(Tally *tallies, const json_t *players, const json_t *games)
{
    g_autofree Outcome *outcomes = g_new(Outcome, json_array_size(games));
    size_t count = 0;
    EACH_ITEM(game, games) {
        Id first = field_int(game, "first");
        Outcome outcome = {number_of(players, first), number_of(players, field_int(game, "second")),
                           head_to_head_halves(game, first)};
        if (head_to_head_counts(game) && outcome.first && outcome.second)
            outcomes[count++] = outcome;
    }
    for (size_t i = 0; i < json_array_size(players); i++)
        tallies[i].struck = field_flag(json_array_get(players, i), "struck");
    round_robin_rank(tallies, (int)json_array_size(players), outcomes, count);
}

static json_t *with_tally(json_t *player, const Tally *tally)
{
    json_t *tiebreak =
        tally->quarters % 4 ? json_real(tally->quarters / 4.0) : json_integer(tally->quarters / 4);
    json_object_update_new(player,
                           json_pack("{s:i, s:i, s:i, s:o, s:o}", "place", tally->place, "played",
                                     tally->played, "wins", tally->wins, "points",
                                     points_from_halves(tally->halves), "tiebreak", tiebreak));
    return player;
}

static json_t *in_rank_order(const json_t *players, const json_t *games)
{
    int count = (int)json_array_size(players);
    g_autofree Tally *tallies = g_new0(Tally, count);
    rank(tallies, players, games);
    json_t *ranked = json_array();
    for (int place = 1; place <= count + 1; place++)
        for (int i = 0; i < count; i++)
            if (place == (tallies[i].struck ? count + 1 : tallies[i].place))
                json_array_append(ranked,
                                  with_tally(json_array_get(players, (size_t)i), &tallies[i]));
    return ranked;
}

json_t *group_load(Db *db, const json_t *tournament, int number)
{
    Id id = field_int(tournament, "id");
    json_auto_t *players = db_group_players(db, id, number);
    json_t *games = db_group_games(db, id, number);
    return json_pack("{s:i, s:b, s:o, s:o}", "number", number, "final",
                     number > field_int(tournament, "groups"), "players",
                     in_rank_order(players, games), "games", games);
}
