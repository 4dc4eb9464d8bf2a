#include "daemon/query/tournament.h"

#include "daemon/model/club_rules.h"
#include "daemon/model/tournament.h"
#include "daemon/query/clock.h"
#include "daemon/query/decision.h"
#include "daemon/query/fields.h"
#include "daemon/query/game.h"
#include "daemon/query/match.h"
#include "daemon/query/plan.h"
#include "db/decision.h"
#include "db/member.h"

static const char *name_of(const Tournament *tournament, Id member)
{
    const Entrant *entrant = tournament_entrant(tournament, member);
    return entrant ? entrant->name : NULL;
}

static const char *outcome_for(const Outcome *outcome, const GroupPlayer *player,
                               const GroupPlayer *opponent)
{
    static const char *const BY_HALVES[] = {"lost", "drawn", "won"};
    if (outcome->kind == OUTCOME_WAITING)
        return "playing";
    if ((outcome->kind != OUTCOME_PLAYED && outcome->kind != OUTCOME_FORFEIT) ||
        player->tally.struck || opponent->tally.struck)
        return "uncounted";
    return BY_HALVES[outcome_halves(outcome, player->seed)];
}

/* A player's line of the cross table. A game at a table has the id 0. */
static json_t *cells_of(const Tournament *tournament, const Group *group, const GroupPlayer *player)
{
    json_t *cells = json_array();
    g_autofree guint *column = g_new0(guint, group->players->len + 1); /* by seed */
    EACH_OF(GroupPlayer, opponent, group->players) {
        column[opponent->seed] = (guint)json_array_size(cells);
        json_array_append_new(cells,
                              json_pack("{s:b, s:s?, s:[]}", "self", opponent == player, "opponent",
                                        name_of(tournament, opponent->member), "games"));
    }
    for (guint i = 0; i < group->boards->len; i++) {
        const Board *board = &g_array_index(group->boards, Board, i);
        const Outcome *outcome = &group->outcomes[i];
        if (!outcome->second || !board_has(board, player->member))
            continue;
        guint at = column[outcome->first == player->seed ? outcome->second : outcome->first];
        const GroupPlayer *opponent = &g_array_index(group->players, GroupPlayer, at);
        json_array_append_new(json_object_get(json_array_get(cells, at), "games"),
                              json_pack("{s:I, s:s}", "id", (json_int_t)board->game, "outcome",
                                        outcome_for(outcome, player, opponent)));
    }
    return cells;
}

/* The games that add to a player's Sonneborn-Berger in a round robin. */
static json_t *tiebreak_terms(const Tournament *tournament, const Group *group,
                              const GroupPlayer *player)
{
    json_t *terms = json_array();
    g_autofree int *halves = g_new0(int, group->players->len + 1); /* won from each seed */
    for (size_t i = 0; i < group->state.games && !player->tally.struck; i++) {
        const Outcome *game = &group->outcomes[i];
        if ((game->kind == OUTCOME_PLAYED || game->kind == OUTCOME_FORFEIT) &&
            (game->first == player->seed || game->second == player->seed))
            halves[game->first + game->second - player->seed] += outcome_halves(game, player->seed);
    }
    EACH_OF(GroupPlayer, opponent, group->players) {
        int won = halves[opponent->seed], figure = opponent->tally.halves;
        if (won && !opponent->tally.struck)
            json_array_append_new(terms, json_pack("{s:s?, s:o, s:o, s:o}", "opponent",
                                                   name_of(tournament, opponent->member), "share",
                                                   sixths_in_words(3 * won), "figure",
                                                   number_from_parts(figure, 2), "earned",
                                                   number_from_parts(won * figure, 4)));
    }
    return terms;
}

static json_t *table_row(const Tournament *tournament, const Group *group,
                         const GroupPlayer *player, Id asker)
{
    json_t *row = tournament_figures(tournament, player);
    bool crossed = tournament_format(tournament)->all_play_all;
    json_object_update_new(
        row,
        json_pack("{s:I, s:s?, s:b, s:b, s:b, s:o}", "member", (json_int_t)player->member, "name",
                  name_of(tournament, player->member), "me", player->member == asker, "withdrawn",
                  !tournament_has(tournament, player->member), "struck", player->tally.struck,
                  "cells", crossed ? cells_of(tournament, group, player) : json_array()));
    if (crossed)
        json_object_set_new(row, "tiebreak_terms", tiebreak_terms(tournament, group, player));
    return row;
}

static bool is_struck(const Group *group, Id member)
{
    EACH_OF(GroupPlayer, player, group->players)
        if (player->member == member)
            return player->tally.struck;
    return false;
}

static json_t *game_shown(const Tournament *tournament, const Group *group, const HeadToHead *game)
{
    json_t *shown = head_to_head_shown(game, name_of(tournament, game->member[0]),
                                       name_of(tournament, game->member[1]));
    bool struck = is_struck(group, game->member[0]) || is_struck(group, game->member[1]);
    json_object_set_new(shown, "uncounted", json_boolean(struck && head_to_head_counts(game)));
    return shown;
}

/* Whether someone is placed below a player with fewer points, as only one who withdrew can be. */
static bool moved_down(const Group *group)
{
    int fewest = G_MAXINT;
    EACH_OF(GroupPlayer, player, group->players) {
        int total = player->tally.sixths ? player->tally.sixths : player->tally.halves;
        if (player->tally.place && total > fewest)
            return true;
        fewest = MIN(fewest, total);
    }
    return false;
}

static json_t *cross_table(ReadTx *tx, const Tournament *tournament, int number)
{
    g_auto(Group) group = group_load(tx->db, tournament, number);
    json_t *players = json_array(), *games = json_array();
    EACH_OF(GroupPlayer, player, group.players)
        json_array_append_new(players, table_row(tournament, &group, player, tx->asker));
    EACH_OF(HeadToHead, game, group.games)
        json_array_append_new(games, game_shown(tournament, &group, game));
    return json_pack("{s:i, s:b, s:b, s:o, s:o}", "number", number, "final",
                     number > tournament->groups, "moved_down",
                     tournament->format != FORMAT_KNOCKOUT && moved_down(&group), "players",
                     players, "games", games);
}

static json_t *cross_tables(ReadTx *tx, const Tournament *tournament)
{
    json_t *list = json_array();
    if (tournament->last_group > tournament->groups)
        json_array_append_new(list, cross_table(tx, tournament, tournament->last_group));
    for (int number = 1; number <= tournament->groups; number++)
        json_array_append_new(list, cross_table(tx, tournament, number));
    return list;
}

static json_t *overview(ReadTx *tx, const Tournament *tournament)
{
    json_t *staying = json_array();
    EACH_OF(Entrant, entrant, tournament->entrants)
        if (!entrant->withdrawn)
            json_array_append_new(staying, json_string(entrant->name));
    json_t *shown = json_pack(
        "{s:I, s:s, s:b, s:s, s:I, s:I, s:i, s:b, s:i, s:i, s:o, s:b, s:o}", "id",
        (json_int_t)tournament->id, "name", tournament->name, "twice", tournament->twice, "status",
        TOURNAMENT_STATUSES[tournament->status], "starts", (json_int_t)tournament->starts, "ended",
        (json_int_t)tournament->ended, "groups", tournament->groups, "has_final",
        tournament->last_group > tournament->groups, "group_size",
        club_rule(tx->db, RULE_GROUP_SIZE), "players", (int)tournament->entrants->len, "staying",
        staying, "entered", tournament_has(tournament, tx->asker), "winner_names",
        tournament_winner_names(tournament));
    json_object_update_new(
        shown, json_pack("{s:s, s:i, s:i, s:b}", "format", tournament_format(tournament)->name,
                         "rounds", tournament->rounds, "round",
                         tournament_goes_by_rounds(tournament) ? tournament->round : 0, "at_tables",
                         tournament->at_tables));
    json_object_update_new(shown, json_pack("{s:b, s:b, s:o}", "by_rounds",
                                            tournament_goes_by_rounds(tournament), "takes_entries",
                                            tournament_takes_entries(tournament), "round_name",
                                            tournament_round_name(tournament, tournament->round)));
    return with_terms(shown, &tournament->terms);
}

static json_t *outsiders(ReadTx *tx, const Tournament *tournament)
{
    g_autoptr(Member) asker = db_member(tx->db, tx->asker);
    if (!asker || !asker->organiser || !tournament_takes_entries(tournament))
        return NULL;
    json_t *names = json_array();
    json_auto_t *members = db_members(tx->db);
    EACH_ITEM(member, members)
        if (!tournament_entrant(tournament, field_int(member, "id")))
            json_array_append(names, json_object_get(member, "name"));
    return names;
}

json_t *query_tournament(ReadTx *tx, Id id, GError **error)
{
    return query_may_browse(tx, error) ? query_tournament_unguarded(tx, id, error) : NULL;
}

json_t *query_tournament_unguarded(ReadTx *tx, Id id, GError **error)
{
    g_autoptr(Tournament) tournament = tournament_load(tx->db, id, error);
    if (!tournament)
        return NULL;
    json_t *shown = overview(tx, tournament);
    json_object_update_new(shown, json_pack("{s:o, s:o?}", "tables", cross_tables(tx, tournament),
                                            "outsiders", outsiders(tx, tournament)));
    return shown;
}

static json_t *withdrawal_shown(ReadTx *tx, const Tournament *tournament, const Entrant *entrant)
{
    Withdrawal withdrawal = tournament_withdrawal(tx->db, tournament, entrant->member);
    return json_pack("{s:s, s:i, s:b}", "name", entrant->name, "running", withdrawal.running,
                     "struck", withdrawal.struck);
}

json_t *query_withdrawals(ReadTx *tx, Id id)
{
    g_autoptr(Tournament) tournament = db_tournament(tx->db, id);
    g_autoptr(Member) asker = db_member(tx->db, tx->asker);
    if (!tournament || !asker)
        return json_object();
    json_t *leaving = NULL, *leavers = json_array();
    EACH_OF(Entrant, entrant, tournament->entrants) {
        if (entrant->withdrawn || tournament->ended)
            continue;
        if (entrant->member == tx->asker)
            leaving = withdrawal_shown(tx, tournament, entrant);
        if (asker->organiser)
            json_array_append_new(leavers, withdrawal_shown(tx, tournament, entrant));
    }
    const Entrant *own = tournament_entrant(tournament, tx->asker);
    Id decision = own && own->withdrawn ? db_decision_withdrawing(tx->db, id, tx->asker) : 0;
    return json_pack("{s:o?, s:o, s:o}", "leaving", leaving, "leavers", leavers, "withdrawal",
                     query_decision(tx, decision));
}

json_t *query_tournaments(ReadTx *tx, const char *status, Id before, int most)
{
    json_t *list = json_array();
    if (!query_may_browse(tx, NULL))
        return list;
    g_autoptr(GArray) ids = db_tournaments(tx->db, status, before, most);
    EACH_OF(Id, id, ids) {
        g_autoptr(Tournament) tournament = db_tournament(tx->db, *id);
        if (tournament)
            json_array_append_new(list, overview(tx, tournament));
    }
    return list;
}

static bool lists_member(const json_t *players, Id member)
{
    EACH_ITEM(player, players)
        if (field_int(player, "member") == member)
            return true;
    return false;
}

static json_t *standing(const json_t *player)
{
    json_t *shown = json_pack("{s:b}", "withdrawn", field_flag(player, "withdrawn"));
    fields_copy(shown, player, "name", "place", "points", "tiebreak", "wins", "played", NULL);
    json_object_update(shown, json_object_get(player, "of_format"));
    return shown;
}

/* The finalists, and then the others by their place in their group. The struck have no place. */
static json_t *all_standings(const json_t *tournament)
{
    json_auto_t *ranked = json_array();
    const json_t *tables = json_object_get(tournament, "tables");
    const json_t *final =
        field_flag(json_array_get(tables, 0), "final") ? json_array_get(tables, 0) : NULL;
    const json_t *finalists = json_object_get(final, "players");
    EACH_ITEM(player, finalists)
        if (field_int(player, "place"))
            json_array_append(ranked, player);
    for (gint64 place = 1; place <= field_int(tournament, "players"); place++)
        EACH_ITEM(table, tables)
            EACH_ITEM(player, json_object_get(table, "players"))
                if (field_int(player, "place") == place &&
                    !lists_member(finalists, field_int(player, "member")))
                    json_array_append(ranked, player);
    return summaries_of(json_incref(ranked), standing);
}

static json_t *group_summary(const json_t *table)
{
    json_t *games = json_array(), *standings = json_array();
    EACH_ITEM(game, json_object_get(table, "games"))
        json_array_append(games, json_object_get(game, "id"));
    EACH_ITEM(player, json_object_get(table, "players"))
        if (field_int(player, "place"))
            json_array_append_new(standings, standing(player));
    return json_pack("{s:o, s:o}", "games", games, "standings", standings);
}

static void add_play(json_t *summary, const json_t *tournament)
{
    json_t *games = json_array(), *groups = json_array(), *final = NULL;
    EACH_ITEM(table, json_object_get(tournament, "tables")) {
        if (field_flag(table, "final"))
            final = group_summary(table);
        else
            json_array_append_new(groups, group_summary(table));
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
    fields_copy(summary, tournament, "id", "name", "status", "options", "clock", "format", "rounds",
                "round", "at_tables", NULL);
    if (json_object_get(tournament, "tables"))
        add_play(summary, tournament);
    return summary;
}
