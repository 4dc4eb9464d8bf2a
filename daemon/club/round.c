#include "daemon/club/round.h"

#include "daemon/club/round_mail.h"
#include "daemon/club/start.h"
#include "daemon/club/tournament.h"
#include "daemon/model/plan.h"
#include "daemon/model/tournament.h"

static GArray *pairings_new(void)
{
    return g_array_new(false, false, sizeof(Pairing));
}

static Board board_of(WriteTx *tx, const Tournament *tournament, const Group *group,
                      Pairing pairing)
{
    return (Board){
        .tournament = tournament->id,
        .group = group->number,
        .round = pairing.round,
        .member = {group_seeded(group, pairing.first), group_seeded(group, pairing.second)},
        .paired = tx->now};
}

static int forfeit_of(const Group *group, Pairing pairing)
{
    return (group_presence(&group->state, pairing.first) ? FORFEIT_FIRST : 0) |
           (group_presence(&group->state, pairing.second) ? FORFEIT_SECOND : 0);
}

/* By post this starts the board's game, unless a player forfeits it. */
static bool add_board(WriteTx *tx, const Tournament *tournament, const Group *group,
                      Pairing pairing, int number, GError **error)
{
    Board board = board_of(tx, tournament, group, pairing);
    if (pairing.second) {
        board.number = number;
        board.forfeit = forfeit_of(group, pairing);
    }
    if (pairing.second && !board.forfeit && !tournament->at_tables) {
        GamePlan plan = plan_for_contest(&tournament->terms, CONTEST_TOURNAMENT, tournament->id);
        memcpy(plan.members, board.member, sizeof board.member);
        board.game = club_start(tx, &plan, error);
        if (!board.game)
            return false;
    }
    db_board_add(tx->db, &board);
    round_mail_board(tx, tournament, &board, pairing.round == group_last_round(&group->state));
    return true;
}

static bool add_boards(WriteTx *tx, const Tournament *tournament, const Group *group,
                       const GArray *pairings, GError **error)
{
    int number = 0;
    EACH_OF(Pairing, pairing, pairings)
        if (!add_board(tx, tournament, group, *pairing, ++number, error))
            return false;
    return true;
}

bool rounds_start_all(WriteTx *tx, const Tournament *tournament, int number, GError **error)
{
    g_auto(Group) group = group_load(tx->db, tournament, number);
    for (int round = 1;; round++) {
        g_autoptr(GArray) pairings = pairings_new();
        if (!tournament_format(tournament)->pair_round(&group.state, round, pairings))
            return true;
        if (!add_boards(tx, tournament, &group, pairings, error))
            return false;
    }
}

static bool is_paired(const GArray *pairings, int player)
{
    EACH_OF(Pairing, pairing, pairings)
        if (pairing->first == player || pairing->second == player)
            return true;
    return false;
}

/* Stores the absences, and the bye of a round robin. A knock-out's unpaired players are out. */
static void add_unpaired(WriteTx *tx, const Tournament *tournament, const Group *group, int round,
                         const GArray *pairings)
{
    const TournamentFormat *format = tournament_format(tournament);
    if (!format->open && !format->all_play_all)
        return;
    for (int player = 1; player <= group->state.players; player++) {
        Presence presence = group_presence(&group->state, player);
        if (presence == PLAYER_WITHDRAWN || is_paired(pairings, player))
            continue;
        Board board = board_of(tx, tournament, group, (Pairing){round, player});
        board.absent = presence == PLAYER_ABSENT;
        db_board_add(tx->db, &board);
    }
}

/* Every round that is played by itself starts here, by post and at tables. */
static bool start_round(WriteTx *tx, const Tournament *tournament, const Group *group,
                        const GArray *pairings, GError **error)
{
    if (!add_boards(tx, tournament, group, pairings, error))
        return false;
    add_unpaired(tx, tournament, group, group_last_round(&group->state) + 1, pairings);
    return true;
}

/* NULL if the last round has been paired, or the next one can't be. */
static GArray *pair_next(const Tournament *tournament, const Group *group)
{
    int round = group_last_round(&group->state) + 1;
    g_autoptr(GArray) pairings = pairings_new();
    if ((tournament->rounds && round > tournament->rounds) ||
        !tournament_format(tournament)->pair_round(&group->state, round, pairings))
        return NULL;
    return g_steal_pointer(&pairings);
}

static int board_number_of(const Group *group, const Pairing *replay)
{
    EACH_OF(Board, board, group->boards)
        if (board->round == replay->round && board_has(board, group_seeded(group, replay->first)))
            return board->number;
    return 0;
}

static bool has_winner(const Board *board)
{
    return board->place[0] ? board->place[0] != board->place[1] : board->forfeit != 0;
}

/* At a table, a replay without a result is taken back if the game before it is no longer a draw. */
static void drop_needless_replays(WriteTx *tx, const Tournament *tournament)
{
    g_autoptr(GArray) boards = db_boards(tx->db, tournament->id, 1);
    EACH_OF(Board, replay, boards) {
        if (replay->game || board_outcome(replay) != OUTCOME_WAITING)
            continue;
        EACH_OF(Board, game, boards)
            if (game->round == replay->round && game->number == replay->number && has_winner(game))
                db_board_remove(tx->db, replay->id);
    }
}

static bool start_replays(WriteTx *tx, const Tournament *tournament, GError **error)
{
    if (!tournament_format(tournament)->pair_replays)
        return true;
    drop_needless_replays(tx, tournament);
    g_auto(Group) group = group_load(tx->db, tournament, 1);
    g_autoptr(GArray) replays = pairings_new();
    tournament_format(tournament)->pair_replays(&group.state, replays);
    EACH_OF(Pairing, replay, replays)
        if (!add_board(tx, tournament, &group, *replay, board_number_of(&group, replay), error))
            return false;
    return true;
}

/* By post, a round that has only forfeits is over at once, so this may start several. */
bool rounds_go_on(WriteTx *tx, const Tournament *tournament, bool *over, GError **error)
{
    if (!start_replays(tx, tournament, error))
        return false;
    g_auto(Group) group = group_load(tx->db, tournament, 1);
    round_mail_knocked_out(tx, tournament, &group);
    if (group_waiting(&group))
        return true;
    g_autoptr(GArray) pairings = pair_next(tournament, &group);
    *over = !pairings && tournament->rounds;
    if (!pairings || tournament->at_tables)
        return true;
    return start_round(tx, tournament, &group, pairings, error) &&
           rounds_go_on(tx, tournament, over, error);
}

void rounds_forfeit_withdrawn(WriteTx *tx, const Tournament *tournament)
{
    g_autoptr(GArray) boards = db_boards(tx->db, tournament->id, 1);
    EACH_OF(Board, board, boards) {
        if (board->game || board_outcome(board) != OUTCOME_WAITING)
            continue;
        Board left = *board;
        left.forfeit = (tournament_has(tournament, board->member[0]) ? 0 : FORFEIT_FIRST) |
                       (tournament_has(tournament, board->member[1]) ? 0 : FORFEIT_SECOND);
        if (left.forfeit)
            db_board_update(tx->db, &left);
    }
}

static Tournament *load_at_tables(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Tournament) tournament =
        write_needs_organiser(tx, error) ? tournament_load(tx->db, id, error) : NULL;
    if (!tournament)
        return NULL;
    if (tournament->at_tables && !tournament->ended)
        return g_steal_pointer(&tournament);
    if (tournament->ended)
        refuse(error, REFUSED_TOO_LATE, "tournament.over", NULL);
    else
        refuse(error, REFUSED_BY_RULES, "round.by_post", NULL);
    return NULL;
}

/* Returns how many players are present. */
static int mark_absent(Group *group, const GArray *absent)
{
    for (guint i = 0; absent && i < absent->len; i++) {
        int player = group_seed(group, g_array_index(absent, Id, i));
        if (player && group->presence[player - 1] == PLAYER_PRESENT)
            group->presence[player - 1] = PLAYER_ABSENT;
    }
    int present = 0;
    for (int i = 0; i < group->state.players; i++)
        present += group->presence[i] == PLAYER_PRESENT;
    return present;
}

bool club_round_pair(WriteTx *tx, Id id, const GArray *absent, GError **error)
{
    g_autoptr(Tournament) tournament =
        club_tournament_start(tx, id, error) ? load_at_tables(tx, id, error) : NULL;
    if (!tournament)
        return false;
    g_auto(Group) group = group_load(tx->db, tournament, 1);
    if (group_waiting(&group))
        return refuse(error, REFUSED_BY_RULES, "round.unfinished", "{s:i}", "round",
                      tournament->round);
    if (tournament->round >= MOST_ROUNDS && !tournament->rounds)
        return refuse(error, REFUSED_BY_RULES, "round.too_many", "{s:i}", "most", MOST_ROUNDS);
    if (mark_absent(&group, absent) < 2 && tournament_format(tournament)->open)
        return refuse(error, REFUSED_BY_RULES, "round.too_few", NULL);
    g_autoptr(GArray) pairings = pair_next(tournament, &group);
    if (!pairings)
        return refuse(error, REFUSED_BY_RULES, "round.no_pairing", NULL);
    return start_round(tx, tournament, &group, pairings, error) &&
           club_tournament_go_on(tx, id, error);
}

bool club_round_undo(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Tournament) tournament = load_at_tables(tx, id, error);
    if (!tournament)
        return false;
    g_autoptr(GArray) boards = db_boards(tx->db, id, 1);
    EACH_OF(Board, board, boards) {
        if (board->round != tournament->round)
            continue;
        if (board->place[0])
            return refuse(error, REFUSED_TOO_LATE, "round.has_results", "{s:i}", "round",
                          board->round);
        db_board_remove(tx->db, board->id);
    }
    return club_tournament_go_on(tx, id, error);
}
