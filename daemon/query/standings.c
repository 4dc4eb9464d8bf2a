#include "daemon/query/standings.h"

#include "daemon/model/tournament.h"
#include "daemon/query/fields.h"
#include "daemon/query/tournament.h"
#include "engine/contest/knockout.h"

typedef struct {
    const Tournament *tournament;
    const Group *group;
    Id asker;
    const char **names; /* by seed; NULL at index 0 */
} Contestants;

static json_t *round_new(const Contestants *all, int round)
{
    return json_pack("{s:i, s:o}", "round", round, "round_name",
                     tournament_round_name(all->tournament, round));
}

static json_t *board_shown(const Contestants *all, const Board *board, const Outcome *outcome)
{
    bool decided = outcome->kind != OUTCOME_WAITING && outcome->kind != OUTCOME_VOID;
    int first = outcome_halves(outcome, outcome->first),
        second = outcome_halves(outcome, outcome->second);
    bool scored = outcome->kind == OUTCOME_PLAYED && board->has_scores;
    return json_pack(
        "{s:i, s:[s?, s?], s:b, s:s, s:o?, s:o?, s:o?, s:o?}", "board", board->number, "players",
        all->names[outcome->first], all->names[outcome->second], "mine",
        board_has(board, all->asker), "outcome", OUTCOME_NAMES[outcome->kind], "game",
        board->game ? json_integer(board->game) : NULL, "points",
        decided ? json_pack("[o, o]", number_from_parts(first, 2), number_from_parts(second, 2))
                : NULL,
        "mark",
        decided ? json_pack("[o, o]", sixths_in_words(3 * first), sixths_in_words(3 * second))
                : NULL,
        "scores", scored ? json_pack("[i, i]", board->score[0], board->score[1]) : NULL);
}

static json_t *pairings(const Contestants *all)
{
    json_t *rounds = json_array(), *round = NULL;
    int highest = 0; /* of the round's board numbers; a replay comes later, and repeats one */
    for (guint i = 0; i < all->group->boards->len; i++) {
        const Board *board = &g_array_index(all->group->boards, Board, i);
        const Outcome *outcome = &all->group->outcomes[i];
        if (board->round != field_int(round, "round")) {
            round = round_new(all, board->round);
            json_object_update_new(round,
                                   json_pack("{s:[], s:[], s:[]}", "boards", "byes", "absent"));
            json_array_insert_new(rounds, 0, round);
            highest = 0;
        }
        if (!outcome->second) {
            json_array_append_new(json_object_get(round, board->absent ? "absent" : "byes"),
                                  json_string(all->names[outcome->first]));
            continue;
        }
        json_t *shown = board_shown(all, board, outcome);
        json_object_set_new(shown, "replay", json_boolean(board->number <= highest));
        json_array_append_new(json_object_get(round, "boards"), shown);
        highest = MAX(highest, board->number);
    }
    return rounds;
}

static json_t *side_shown(const Contestants *all, const Tie *tie, int seed)
{
    json_t *marks = json_array();
    for (size_t i = 0; seed && i < all->group->state.games; i++) {
        const Outcome *game = &all->group->outcomes[i];
        if (game->round == tie->round && game->second && game->kind != OUTCOME_WAITING &&
            (game->first == seed || game->second == seed))
            json_array_append_new(marks, sixths_in_words(3 * outcome_halves(game, seed)));
    }
    return json_pack("{s:s?, s:i, s:b, s:b, s:b, s:o}", "name", all->names[seed], "seed", seed,
                     "me", seed && group_seeded(all->group, seed) == all->asker, "won",
                     seed && tie->winner == seed, "bye", !seed && tie->round == 1, "marks", marks);
}

static json_t *bracket(const Contestants *all)
{
    json_t *rounds = json_array(), *round = NULL;
    g_autoptr(GArray) ties = knockout_bracket(&all->group->state);
    EACH_OF(Tie, tie, ties) {
        if (tie->round != field_int(round, "round")) {
            round = round_new(all, tie->round);
            json_object_set_new(round, "ties", json_array());
            json_array_append_new(rounds, round);
        }
        json_array_append_new(
            json_object_get(round, "ties"),
            json_pack("{s:[o, o], s:s?, s:b, s:b}", "sides", side_shown(all, tie, tie->upper),
                      side_shown(all, tie, tie->lower), "winner", all->names[tie->winner],
                      "by_seed", tie->by_seed, "stands", tie->stands));
    }
    return rounds;
}

/* The part of a value that a round earns in Keizer. */
static json_t *keizer_share(const Term *term)
{
    return sixths_in_words(term->figure ? term->earned / term->figure : 0);
}

static json_t *term_shown(const Contestants *all, const Term *term)
{
    json_t *shown = json_pack("{s:i, s:s, s:s?, s:i, s:o, s:b}", "round", term->round, "outcome",
                              OUTCOME_NAMES[term->kind], "opponent", all->names[term->opponent],
                              "halves", term->halves, "points", number_from_parts(term->halves, 2),
                              "limited", term->limited);
    if (all->tournament->format == FORMAT_KEIZER)
        json_object_update_new(shown, json_pack("{s:i, s:o, s:o, s:o}", "figure", term->figure,
                                                "earned", number_from_parts(term->earned, 6),
                                                "share", keizer_share(term), "earned_text",
                                                sixths_in_words(term->earned)));
    else
        json_object_update_new(
            shown, json_pack("{s:o, s:o, s:o, s:b}", "figure", number_from_parts(term->figure, 2),
                             "earned", number_from_parts(term->earned, 4), "share",
                             sixths_in_words(3 * term->halves), "opponent_withdrew",
                             term->opponent &&
                                 all->group->presence[term->opponent - 1] == PLAYER_WITHDRAWN));
    return shown;
}

static json_t *sums_of(const Contestants *all, Sums wanted)
{
    json_t *sums = json_array();
    const TournamentFormat *format = tournament_format(all->tournament);
    if (wanted == SUMS_NONE || !format->explain || !all->group->state.games)
        return sums;
    g_autofree json_t **by_seed = g_new0(json_t *, all->group->players->len + 1);
    EACH_OF(GroupPlayer, player, all->group->players) {
        bool me = player->member == all->asker;
        if (wanted == SUMS_OWN && !me)
            continue;
        json_t *sum = tournament_figures(all->tournament, player);
        by_seed[player->seed] = json_array();
        json_object_update_new(sum, json_pack("{s:s?, s:b, s:o}", "name", all->names[player->seed],
                                              "me", me, "terms", by_seed[player->seed]));
        json_array_append_new(sums, sum);
    }
    g_autoptr(GArray) terms = g_array_new(false, false, sizeof(Term));
    format->explain(&all->group->state, terms);
    EACH_OF(Term, term, terms)
        if (by_seed[term->player])
            json_array_append_new(by_seed[term->player], term_shown(all, term));
    return sums;
}

static json_t *rounds_of(ReadTx *tx, const Tournament *tournament, Sums sums)
{
    if (!tournament->groups || !tournament_goes_by_rounds(tournament))
        return json_pack("{s:[], s:[], s:[]}", "pairings", "bracket", "sums");
    g_auto(Group) group = group_load(tx->db, tournament, 1);
    g_autofree const char **names = g_new0(const char *, group.players->len + 1);
    EACH_OF(GroupPlayer, player, group.players) {
        const Entrant *entrant = tournament_entrant(tournament, player->member);
        names[player->seed] = entrant ? entrant->name : NULL;
    }
    Contestants all = {tournament, &group, tx->asker, names};
    return json_pack("{s:o, s:o, s:o}", "pairings", pairings(&all), "bracket",
                     tournament->format == FORMAT_KNOCKOUT ? bracket(&all) : json_array(), "sums",
                     sums_of(&all, sums));
}

json_t *query_standings(ReadTx *tx, Id id, Sums sums, GError **error)
{
    json_t *shown = query_tournament(tx, id, error);
    g_autoptr(Tournament) tournament = shown ? db_tournament(tx->db, id) : NULL;
    if (tournament)
        json_object_update_new(shown, rounds_of(tx, tournament, sums));
    return shown;
}

/* Sets `name` in the summary to what `summarise` makes of each item of that list. */
static json_t *with_list(json_t *summary, const json_t *from, const char *name,
                         json_t *(*summarise)(const json_t *))
{
    json_object_set_new(summary, name,
                        summaries_of(json_incref(json_object_get(from, name)), summarise));
    return summary;
}

static json_t *board_summary(const json_t *board)
{
    json_t *summary = json_object();
    fields_copy(summary, board, "board", "players", "outcome", "points", "scores", "game", "replay",
                NULL);
    return summary;
}

static json_t *round_summary(const json_t *round)
{
    json_t *summary = json_object();
    fields_copy(summary, round, "round", "byes", "absent", NULL);
    return with_list(summary, round, "boards", board_summary);
}

static json_t *side_name(const json_t *side)
{
    return json_incref(json_object_get(side, "name"));
}

static json_t *tie_summary(const json_t *tie)
{
    json_t *summary = json_pack(
        "{s:o}", "players", summaries_of(json_incref(json_object_get(tie, "sides")), side_name));
    fields_copy(summary, tie, "winner", "by_seed", "stands", NULL);
    return summary;
}

static json_t *bracket_summary(const json_t *round)
{
    return with_list(json_pack("{s:O}", "round", json_object_get(round, "round")), round, "ties",
                     tie_summary);
}

static json_t *term_summary(const json_t *term)
{
    json_t *summary = json_object();
    fields_copy(summary, term, "round", "outcome", "opponent", "points", "figure", "earned",
                "limited", NULL);
    return summary;
}

static json_t *sum_summary(const json_t *sum)
{
    return with_list(json_pack("{s:O}", "name", json_object_get(sum, "name")), sum, "terms",
                     term_summary);
}

json_t *standings_summary(const json_t *standings)
{
    json_t *summary = tournament_summary(standings);
    with_list(summary, standings, "pairings", round_summary);
    with_list(summary, standings, "bracket", bracket_summary);
    return with_list(summary, standings, "sums", sum_summary);
}
