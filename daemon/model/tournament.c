#include "daemon/model/tournament.h"

#include "daemon/model/variant.h"
#include "engine/contest/round_robin.h"
#include "engine/refusal.h"

Tournament *tournament_load(Db *db, Id id, GError **error)
{
    Tournament *tournament = db_tournament(db, id);
    if (!tournament)
        refuse(error, REFUSED_NOT_FOUND, "tournament.not_found", NULL);
    return tournament;
}

const TournamentFormat *tournament_format(const Tournament *tournament)
{
    return &TOURNAMENT_FORMATS[tournament->format];
}

bool tournament_goes_by_rounds(const Tournament *tournament)
{
    return tournament->at_tables || !tournament_format(tournament)->all_play_all;
}

bool tournament_takes_entries(const Tournament *tournament)
{
    const TournamentFormat *format = tournament_format(tournament);
    if (tournament->status != TOURNAMENT_PLAYING)
        return tournament->status == TOURNAMENT_SIGNUP;
    return format->open && (format->season || tournament->at_tables) &&
           (!tournament->rounds || tournament->round < tournament->rounds);
}

bool tournament_is_for_learning(const Tournament *tournament)
{
    const GameKind *kind = game_kind_find(tournament->terms.kind, NULL);
    return kind && variant_is_for_learning(kind, variant_of(kind, tournament->terms.options));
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

json_t *sixths_in_words(int sixths)
{
    static const char *const FRACTIONS[] = {"", "⅙", "⅓", "½", "⅔", "⅚"};
    return sixths > 0 && sixths < 6 ? json_string(FRACTIONS[sixths])
                                    : json_sprintf("%d%s", sixths / 6, FRACTIONS[sixths % 6]);
}

json_t *tournament_total(const Tournament *tournament, const Tally *tally)
{
    return tournament->format == FORMAT_KEIZER ? sixths_in_words(tally->sixths)
                                               : points_from_halves(tally->halves);
}

json_t *number_from_parts(int parts, int of)
{
    return parts % of ? json_real((double)parts / of) : json_integer(parts / of);
}

static json_t *figures_of_format(const Tournament *tournament, const Tally *tally)
{
    if (tournament->format == FORMAT_SWISS)
        return json_pack("{s:o}", "buchholz", number_from_parts(tally->buchholz, 2));
    if (tournament->format == FORMAT_KEIZER)
        return json_pack("{s:o, s:i, s:i}", "score", number_from_parts(tally->sixths, 6), "value",
                         tally->value, "next_value", tally->next_value);
    if (tournament->format == FORMAT_KNOCKOUT)
        return json_pack("{s:o?}", "out_in", tally->out_in ? json_integer(tally->out_in) : NULL);
    return json_object();
}

json_t *tournament_figures(const Tournament *tournament, const GroupPlayer *player)
{
    const Tally *tally = &player->tally;
    return json_pack(
        "{s:i, s:i, s:i, s:i, s:o, s:o, s:o, s:o}", "seed", player->seed, "place", tally->place,
        "played", tally->played, "wins", tally->wins, "points", number_from_parts(tally->halves, 2),
        "tiebreak", number_from_parts(tally->quarters, 4), "total",
        tournament_total(tournament, tally), "of_format", figures_of_format(tournament, tally));
}

json_t *tournament_round_name(const Tournament *tournament, int round)
{
    static const char *const LAST[] = {"round.name.final", "round.name.semi", "round.name.quarter"};
    size_t to_go = (size_t)(tournament->rounds - round);
    bool named = tournament->format == FORMAT_KNOCKOUT && to_go < G_N_ELEMENTS(LAST);
    return phrase(named ? LAST[to_go] : "round.name.number", "{s:i}", "round", round);
}

OutcomeKind board_outcome(const Board *board)
{
    if (!board->member[1])
        return board->absent ? OUTCOME_ABSENT : OUTCOME_BYE;
    if (board->place[0])
        return OUTCOME_PLAYED;
    if (board->forfeit)
        return board->forfeit == FORFEIT_BOTH ? OUTCOME_DOUBLE_FORFEIT : OUTCOME_FORFEIT;
    return board->ending ? OUTCOME_VOID : OUTCOME_WAITING;
}

bool board_has(const Board *board, Id member)
{
    return member && (board->member[0] == member || board->member[1] == member);
}

Id group_seeded(const Group *group, int seed)
{
    return seed ? group->members[seed - 1] : 0;
}

int group_seed(const Group *group, Id member)
{
    for (int i = 0; i < group->state.players; i++)
        if (group->members[i] == member)
            return i + 1;
    return 0;
}

int group_waiting(const Group *group)
{
    int waiting = 0;
    EACH_OF(Board, board, group->boards)
        waiting += board_outcome(board) == OUTCOME_WAITING;
    return waiting;
}

static Outcome outcome_of(const Group *group, const Board *board)
{
    Outcome outcome = {group_seed(group, board->member[0]), group_seed(group, board->member[1]),
                       .round = board->round, .kind = board_outcome(board)};
    if (outcome.kind == OUTCOME_PLAYED)
        outcome.first_halves =
            1 + (board->place[0] < board->place[1]) - (board->place[0] > board->place[1]);
    else if (board->forfeit == FORFEIT_SECOND)
        outcome.first_halves = 2;
    return outcome;
}

static void fill_state(const Tournament *tournament, Group *group)
{
    int players = (int)group->players->len;
    group->members = g_new(Id, players);
    group->presence = g_new(Presence, players);
    group->outcomes = g_new(Outcome, group->boards->len);
    group->state =
        (GroupState){players,         tournament->twice,     group->outcomes, group->boards->len,
                     group->presence, tournament->ended != 0};
    for (int i = 0; i < players; i++) {
        Id member = group->members[i] = g_array_index(group->players, GroupPlayer, i).member;
        group->presence[i] = tournament_has(tournament, member) ? PLAYER_PRESENT : PLAYER_WITHDRAWN;
    }
    for (guint i = 0; i < group->boards->len; i++)
        group->outcomes[i] = outcome_of(group, &g_array_index(group->boards, Board, i));
}

static void fill_tallies(const Tournament *tournament, const Group *group)
{
    GArray *players = group->players;
    g_autofree Tally *tallies = g_new(Tally, players->len);
    for (guint i = 0; i < players->len; i++)
        tallies[i] = g_array_index(players, GroupPlayer, i).tally;
    tournament_format(tournament)->rank(&group->state, tallies);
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
    Group group = {number, db_group_players(db, tournament->id, number),
                   db_group_games(db, tournament->id, number),
                   db_boards(db, tournament->id, number)};
    fill_state(tournament, &group);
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
    g_array_unref(group->boards);
    g_free(group->outcomes);
    g_free(group->presence);
    g_free(group->members);
}

Withdrawal tournament_withdrawal(Db *db, const Tournament *tournament, Id member)
{
    Withdrawal withdrawal = {db_last_group_of(db, tournament->id, member)};
    g_autoptr(GArray) boards = db_boards(db, tournament->id, withdrawal.group);
    int finished = 0, paired = 0;
    EACH_OF(Board, board, boards) {
        if (!board_has(board, member) || !board->member[1])
            continue;
        OutcomeKind kind = board_outcome(board);
        paired++;
        finished += kind != OUTCOME_WAITING && kind != OUTCOME_VOID;
        withdrawal.running += kind == OUTCOME_WAITING;
    }
    int to_come = 0;
    if (tournament->at_tables && withdrawal.group)
        to_come = ((int)tournament->entrants->len - 1) * (tournament->twice ? 2 : 1) - paired;
    withdrawal.struck = tournament_format(tournament)->all_play_all &&
                        round_robin_strikes(finished, finished + withdrawal.running + to_come);
    return withdrawal;
}
