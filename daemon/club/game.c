#include "daemon/club/game.h"

#include <string.h>

#include "daemon/base/input.h"
#include "daemon/club/advance.h"
#include "daemon/club/bot.h"
#include "daemon/club/clock.h"
#include "daemon/club/contest.h"
#include "daemon/club/feedback.h"
#include "daemon/club/ladder.h"
#include "daemon/club/notify.h"
#include "daemon/club/result.h"
#include "db/advance.h"
#include "db/chat.h"
#include "db/game.h"
#include "db/member.h"
#include "engine/typed.h"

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

void club_store_verdict(WriteTx *tx, Game *game, const Verdict *verdict)
{
    Status status = game->status;
    GameRow *row = &game->row;
    row->turn = status.turn;
    row->on_turn = 0;
    row->ending = verdict->ending;
    row->ended = row->ended ? row->ended : tx->now;
    db_game_update(tx->db, row);
    db_advance_clear(tx->db, row->id);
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
    club_store_verdict(tx, game, verdict);
    club_clock_end(tx, game->row.id);
    Result result = result_of_game(game);
    result.awarded = verdict->awarded;
    Id late = timed_out(game);
    if (!result.bar && late && db_timed_out_since_moving(tx->db, late, game->row.id))
        result.bar = UNRATED_TIMEOUT_AGAIN;
    result.id = club_result_add(tx, &result, RATE_NOW, error);
    if (!result.id)
        return false;
    club_feedback_ask(tx, &game->row);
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
        club_store_verdict(tx, game, verdict);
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
    return game ? club_contest_game_settled(tx, &game->row, error)
                : club_contest_result_corrected(tx, result, error);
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

bool club_store_event(WriteTx *tx, Game *game, StoredKind kind, int seat, const Move *move,
                      GError **error)
{
    if (!game_apply(game, kind, seat, move, tx->now, error))
        return false;
    g_autofree char *text = move ? move_text(game->kind, move, MOVE_CANONICAL) : NULL;
    db_event_add(tx->db, game->row.id, (int)game->events->len,
                 &(EventRow){kind, seat, text, tx->now});
    return true;
}

static bool take_first(const Move *move, void *first)
{
    *(Move *)first = *move;
    return false;
}

static bool play_forced_passes(WriteTx *tx, Game *game, GError **error)
{
    for (Status status; (status = game->status).forced;) {
        g_autofree View *view = play_view(game->play, status.on_turn);
        Move pass = {0};
        game->kind->each_move(view, take_first, &pass);
        if (!club_store_event(tx, game, STORED_MOVE, status.on_turn, &pass, error))
            return false;
    }
    return true;
}

/* An offer to count stands until another player moves instead. */
static bool offer_stands(const Game *game, int seat)
{
    const GameEvent *last = game->events->len ? game_event(game, game->events->len - 1) : NULL;
    return !last || last->kind != STORED_MOVE || last->event.seat == seat;
}

static void update_seats(WriteTx *tx, Game *game, const Status *status)
{
    for (int i = 0; i < game->row.seats; i++) {
        Seat *seat = &game->row.seat[i];
        bool agrees = seat->agrees && offer_stands(game, i + 1);
        if (seat->score == status->score[i] && seat->gone == status->left[i] &&
            seat->agrees == agrees)
            continue;
        seat->score = status->score[i];
        seat->gone = status->left[i];
        seat->agrees = agrees;
        db_seat_update(tx->db, &game->row, i + 1);
    }
}

static void hand_over(WriteTx *tx, Game *game, const Status *status)
{
    club_clock_switch(tx, &game->row, status->on_turn);
    game->row.turn = status->turn;
    game->row.on_turn = status->on_turn;
    game->row.turn_began = tx->now;
    db_game_update(tx->db, &game->row);
}

static void begin_turn(WriteTx *tx, Game *game, const Status *status)
{
    hand_over(tx, game, status);
    club_notify_turn(tx, game);
    club_call_bot(tx, &game->row);
}

/* A move that was left in advance is a whole turn for the clock and for an offer to count, but
 * nobody is told of that turn. Every move uses up a part of a line, so the chain ends. */
static bool play_automatic_moves(WriteTx *tx, Game *game, GError **error)
{
    while (play_forced_passes(tx, game, error)) {
        Status status = game->status;
        update_seats(tx, game, &status);
        Move answer = {0};
        if (!club_advance_moves_next(tx, game, &answer))
            return true;
        hand_over(tx, game, &status);
        if (!club_store_event(tx, game, STORED_MOVE, status.on_turn, &answer, error))
            break;
    }
    return false;
}

bool club_advance(WriteTx *tx, Game *game, GError **error)
{
    if (!play_automatic_moves(tx, game, error))
        return false;
    Status status = game->status;
    if (!status.on_turn)
        return club_finish(tx, game, error);
    /* When a third player leaves, the turn may go on as it was. */
    if (status.turn != game->row.turn || status.on_turn != game->row.on_turn)
        begin_turn(tx, game, &status);
    return true;
}

bool club_event(WriteTx *tx, Game *game, StoredKind kind, int seat, const Move *move,
                GError **error)
{
    bool nested = tx->in_game_event;
    tx->in_game_event = true;
    bool done =
        club_store_event(tx, game, kind, seat, move, error) && club_advance(tx, game, error);
    tx->in_game_event = nested;
    return done;
}

Game *club_own_game(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Game) game = game_load(tx->db, id, error);
    if (game && !game_seat_of(game, tx->member)) {
        refuse(error, REFUSED_FORBIDDEN, "game.not_a_player", NULL);
        return NULL;
    }
    return g_steal_pointer(&game);
}

/* Hand numbers mean other tiles by now, so the text is read against that turn's view. */
static bool was_played(const Game *game, int seat, int turn, const char *typed)
{
    for (guint i = 0; turn < game->status.turn && i < game->events->len; i++) {
        const GameEvent *done = game_event(game, i);
        if (done->turn != turn || done->kind != STORED_MOVE || done->event.seat != seat)
            continue;
        g_autofree View *view = game_view_before(game, i, seat);
        Move move = {0};
        return typed_read(game->kind, view, typed, &move, NULL) &&
               memcmp(&move, &done->event.move, sizeof move) == 0;
    }
    return false;
}

static bool check_still_in(const Game *game, int seat, GError **error)
{
    if (game->row.ending)
        return refuse(error, REFUSED_TOO_LATE, "game.over", NULL);
    if (game->row.seat[seat - 1].gone)
        return refuse(error, REFUSED_TOO_LATE, "game.left", NULL);
    return true;
}

static bool check_turn(const Game *game, int seat, int turn, GError **error)
{
    const GameRow *row = &game->row;
    if (turn != row->turn)
        return refuse(error, REFUSED_TOO_LATE,
                      turn < row->turn ? "game.turn_passed" : "game.turn_ahead", "{s:i, s:i}",
                      "sent", turn, "now", row->turn);
    if (seat != row->on_turn)
        return refuse(error, REFUSED_TOO_LATE, "game.not_your_turn", "{s:s}", "name",
                      row->seat[row->on_turn - 1].name);
    return true;
}

/* Programs send canonical text, which has one reading. */
static bool read_move(const GameKind *kind, const View *view, const char *typed, Move *move,
                      GError **error)
{
    if (kind->parse_move(typed, move, NULL) && kind->check_move(view, move, NULL)) {
        g_autofree char *canonical = move_text(kind, move, MOVE_CANONICAL);
        if (g_str_equal(canonical, typed))
            return true;
    }
    return typed_read(kind, view, typed, move, error);
}

bool club_play(WriteTx *tx, Game *game, int turn, const char *typed, GError **error)
{
    int seat = game_seat_of(game, tx->member);
    if (strlen(typed) > LONGEST_MOVE_TEXT)
        return refuse(error, REFUSED_TOO_LARGE, "game.text_too_long", NULL);
    if (was_played(game, seat, turn, typed))
        return true;
    if (!check_still_in(game, seat, error) || !check_turn(game, seat, turn, error) ||
        !club_check_in_time(tx, &game->row, seat, error))
        return false;
    g_autofree View *view = play_view(game->play, seat);
    Move move = {0};
    if (!read_move(game->kind, view, typed, &move, error))
        return false;
    db_member_moved(tx->db, tx->member, tx->now);
    return club_event(tx, game, STORED_MOVE, seat, &move, error);
}

bool club_resign(WriteTx *tx, Game *game, GError **error)
{
    int seat = game_seat_of(game, tx->member);
    return check_still_in(game, seat, error) &&
           club_event(tx, game, STORED_RESIGN, seat, NULL, error);
}

static bool all_agree(const GameRow *row)
{
    for (int i = 0; i < row->seats; i++)
        if (!row->seat[i].gone && !row->seat[i].agrees)
            return false;
    return true;
}

bool club_agree(WriteTx *tx, Game *game, GError **error)
{
    int seat = game_seat_of(game, tx->member);
    if (!(game->kind->traits & GAME_ENDS_BY_AGREEMENT))
        return refuse(error, REFUSED_BY_RULES, "game.no_agreement", "{s:o}", "title",
                      game_kind_title(game->kind));
    if (!check_still_in(game, seat, error) || !club_check_in_time(tx, &game->row, seat, error))
        return false;
    Seat *mine = &game->row.seat[seat - 1];
    if (mine->agrees)
        return true;
    mine->agrees = true;
    if (all_agree(&game->row))
        return club_event(tx, game, STORED_AGREE, seat, NULL, error);

    db_seat_update(tx->db, &game->row, seat);
    json_auto_t *data = json_pack("{s:s}", "offerer", mine->name);
    club_notify_players(tx, game, seat, "offer", data);
    club_offer_to_bots(tx, &game->row);
    return true;
}

bool club_play_on(WriteTx *tx, Game *game, GError **error)
{
    int seat = game_seat_of(game, tx->member);
    if (!check_still_in(game, seat, error))
        return false;
    const Seat *mine = &game->row.seat[seat - 1];
    json_auto_t *data = json_pack("{s:s, s:b}", "player", mine->name, "withdrawn", mine->agrees);
    bool offered = false;
    for (int i = 0; i < game->row.seats; i++) {
        if (!game->row.seat[i].agrees)
            continue;
        offered = true;
        game->row.seat[i].agrees = false;
        db_seat_update(tx->db, &game->row, i + 1);
    }
    if (offered)
        club_notify_players(tx, game, seat, "play-on", data);
    return true;
}

bool club_say(WriteTx *tx, Game *game, const char *text, GError **error)
{
    g_autofree char *line = input_line(text);
    if (!*line)
        return refuse(error, REFUSED_UNREADABLE, "game.chat_empty", NULL);
    if (g_utf8_strlen(line, -1) > LONGEST_CHAT)
        return refuse(error, REFUSED_BY_RULES, "game.chat_too_long", "{s:i}", "most", LONGEST_CHAT);
    /* Whoever mends a refused move often sends the line beside it again. */
    g_autofree char *last = db_chat_last(tx->db, game->row.id, tx->member, tx->now - HOUR);
    if (g_strcmp0(last, line) != 0)
        db_chat_add(tx->db, game->row.id, tx->member, (int)game->events->len, line, tx->now);
    return true;
}

bool club_keep_note(WriteTx *tx, const Game *game, const char *text, GError **error)
{
    g_autoptr(GString) note = g_string_new(text);
    g_string_replace(note, "\r\n", "\n", 0);
    g_strstrip(note->str);
    if (g_utf8_strlen(note->str, -1) > LONGEST_NOTE)
        return refuse(error, REFUSED_BY_RULES, "game.note_too_long", "{s:i}", "most", LONGEST_NOTE);
    db_game_note_set(tx->db, game->row.id, tx->member, note->str);
    return true;
}
