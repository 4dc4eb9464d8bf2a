#include "daemon/club/finish.h"

#include "daemon/club/clocks.h"
#include "daemon/club/contest.h"
#include "daemon/club/filing.h"
#include "daemon/club/ladder.h"
#include "daemon/club/notify.h"
#include "daemon/club/results.h"

Verdict verdict_of_play(const Game *game)
{
    static const Ending ENDINGS[] = {[STORED_MOVE] = ENDING_PLAYED,
                                     [STORED_RESIGN] = ENDING_RESIGNED,
                                     [STORED_TIMEOUT] = ENDING_TIMEOUT,
                                     [STORED_AGREE] = ENDING_AGREED,
                                     [STORED_FORFEIT] = ENDING_RESIGNED};
    Status status = game->status;
    if (status.on_turn)
        return (Verdict){ENDING_NONE};
    guint events = game->events->len;
    StoredKind last = events ? game_event(game, events - 1)->kind : STORED_MOVE;
    Verdict verdict = {ENDINGS[last], last == STORED_FORFEIT};
    for (int i = 0; i < status.seats; i++)
        verdict.place[i] = status.place[i];
    return verdict;
}

static void store_verdict(WriteTx *tx, Game *game, const Verdict *verdict)
{
    Status status = game->status;
    GameRow *row = &game->row;
    row->turn = status.turn;
    row->on_turn = 0;
    row->ending = verdict->ending;
    row->ended = row->ended ? row->ended : tx->now;
    db_game_update(tx->db, row);
    for (int i = 0; i < row->seats; i++) {
        row->seat[i].score = status.score[i];
        row->seat[i].gone = status.left[i];
        row->seat[i].place = verdict->place[i];
        row->seat[i].agrees = false;
        db_seat_update(tx->db, row, i + 1);
    }
}

/* The member whose timeout ended the game, or 0. */
static Id timed_out(const Game *game)
{
    if (game->row.ending != ENDING_TIMEOUT)
        return 0;
    return game->row.seat[game_event(game, game->events->len - 1)->event.seat - 1].member;
}

bool club_finish_as(WriteTx *tx, Game *game, const Verdict *verdict, const json_t *told,
                    GError **error)
{
    g_return_val_if_fail(!game->row.ending, false);
    store_verdict(tx, game, verdict);
    club_clock_end(tx, game->row.id);
    Result result = result_of_game(game);
    result.awarded = verdict->awarded;
    Id late = timed_out(game);
    if (!result.bar && late && db_timed_out_since_moving(tx->db, late, game->row.id))
        result.bar = UNRATED_TIMEOUT_AGAIN;
    result.id = club_result_add(tx, &result, RATE_NOW, error);
    if (!result.id)
        return false;
    club_notify_players(tx, game, 0, "result", told);
    if (result.contest == CONTEST_LADDER && !club_ladder_game_ended(tx, &result, late, error))
        return false;
    return club_contest_game_settled(tx, &game->row, error);
}

bool club_finish(WriteTx *tx, Game *game, GError **error)
{
    Verdict verdict = verdict_of_play(game);
    return club_finish_as(tx, game, &verdict, NULL, error);
}

bool club_finish_again(WriteTx *tx, Result *result, Game *game, const Verdict *verdict,
                       GError **error)
{
    if (game)
        store_verdict(tx, game, verdict);
    result->ending = verdict->ending;
    result->awarded = verdict->awarded;
    for (int i = 0; i < result->seats; i++) {
        result->seat[i].place = verdict->place[i];
        if (game)
            result->seat[i].score = game->row.seat[i].score;
    }
    db_result_correct(tx->db, result);
    club_file_result(tx, result);
    club_ratings_follow(tx, result);
    if (result->contest == CONTEST_LADDER && !club_ladder_game_corrected(tx, result, error))
        return false;
    return !game || club_contest_game_settled(tx, &game->row, error);
}

bool club_set_damage_aside(WriteTx *tx, Id id)
{
    g_autoptr(GError) refusal = NULL;
    g_autoptr(Game) game = game_load(tx->db, id, &refusal);
    if (game || !refusal_is(refusal, "game.damaged"))
        return false;
    db_events_set_aside(tx->db, id, (int)field_int(refusal_phrase(refusal), "event"));
    return true;
}
