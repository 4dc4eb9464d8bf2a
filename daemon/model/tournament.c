#include "daemon/model/tournament.h"

#include "engine/contest/round_robin.h"
#include "engine/refusal.h"

Tournament *tournament_load(Db *db, Id id, GError **error)
{
    Tournament *tournament = db_tournament(db, id);
    if (!tournament)
        refuse(error, REFUSED_NOT_FOUND, "tournament.not_found", NULL);
    return tournament;
}

const Entrant *tournament_entrant(const Tournament *tournament, Id member)
{
    EACH_OF(Entrant, entrant, tournament->entrants)
        if (entrant->member == member)
            return entrant;
    return NULL;
}

bool tournament_has(const Tournament *tournament, Id member)
{
    const Entrant *entrant = tournament_entrant(tournament, member);
    return entrant && !entrant->withdrawn;
}

json_t *tournament_winner_names(const Tournament *tournament)
{
    json_t *names = json_array();
    EACH_OF(Id, winner, tournament->winners) {
        const Entrant *entrant = tournament_entrant(tournament, *winner);
        if (entrant)
            json_array_append_new(names, json_string(entrant->name));
    }
    return names;
}

/* 0 if the member is not among the players. */
static int number_of(const GArray *players, Id member)
{
    for (guint i = 0; i < players->len; i++)
        if (g_array_index(players, GroupPlayer, i).member == member)
            return (int)i + 1;
    return 0;
}

static void fill_tallies(const Tournament *tournament, const Group *group)
{
    GArray *players = group->players;
    g_autofree Outcome *outcomes = g_new(Outcome, group->games->len);
    GroupState state = {(int)players->len, tournament->twice, outcomes};
    EACH_OF(HeadToHead, game, group->games) {
        Outcome outcome = {number_of(players, game->member[0]), number_of(players, game->member[1]),
                           head_to_head_halves(game, game->member[0])};
        if (head_to_head_counts(game) && outcome.first && outcome.second)
            outcomes[state.games++] = outcome;
    }
    g_autofree Tally *tallies = g_new(Tally, players->len);
    for (guint i = 0; i < players->len; i++)
        tallies[i] = g_array_index(players, GroupPlayer, i).tally;
    TOURNAMENT_FORMATS[tournament->format].rank(&state, tallies);
    for (guint i = 0; i < players->len; i++)
        g_array_index(players, GroupPlayer, i).tally = tallies[i];
}

/* One who withdrew later keeps their place in an earlier group. So does a winner, which the first
 * release let them be. */
static bool withdrew_from(Db *db, const Tournament *tournament, int number, Id member)
{
    EACH_OF(Id, winner, tournament->winners)
        if (*winner == member)
            return false;
    return !tournament_has(tournament, member) &&
           db_last_group_of(db, tournament->id, member) == number;
}

/* Those who withdrew keep their points, and are placed after all who stayed. */
static void place_withdrawn_last(Db *db, const Tournament *tournament, int number, GArray *players)
{
    g_autofree int *order = g_new(int, players->len);
    for (guint i = 0; i < players->len; i++) {
        const GroupPlayer *player = &g_array_index(players, GroupPlayer, i);
        order[i] = player->tally.place;
        if (order[i] && withdrew_from(db, tournament, number, player->member))
            order[i] += (int)players->len;
    }
    for (guint i = 0; i < players->len; i++) {
        Tally *tally = &g_array_index(players, GroupPlayer, i).tally;
        tally->place = order[i] != 0;
        for (guint j = 0; j < players->len; j++)
            tally->place += order[j] && order[j] < order[i];
    }
}

static int best_first(const void *a, const void *b)
{
    const Tally *one = &((const GroupPlayer *)a)->tally, *other = &((const GroupPlayer *)b)->tally;
    return one->struck != other->struck ? one->struck - other->struck : one->place - other->place;
}

Group group_load(Db *db, const Tournament *tournament, int number)
{
    Group group = {db_group_players(db, tournament->id, number),
                   db_group_games(db, tournament->id, number)};
    fill_tallies(tournament, &group);
    place_withdrawn_last(db, tournament, number, group.players);
    g_array_sort(group.players,
                 best_first); /* a stable sort: equals stay in the order of their numbers */
    return group;
}

void group_clear(Group *group)
{
    g_array_unref(group->players);
    g_array_unref(group->games);
}

Withdrawal tournament_withdrawal(Db *db, const Tournament *tournament, Id member)
{
    Withdrawal withdrawal = {db_last_group_of(db, tournament->id, member)};
    g_autoptr(GArray) games = db_group_games(db, tournament->id, withdrawal.group);
    int finished = 0;
    EACH_OF(HeadToHead, game, games) {
        if (game->member[0] != member && game->member[1] != member)
            continue;
        finished += head_to_head_counts(game);
        withdrawal.running += !game->ending;
    }
    withdrawal.struck = round_robin_strikes(finished, finished + withdrawal.running);
    return withdrawal;
}
