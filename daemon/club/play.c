#include "daemon/club/play.h"

#include <string.h>

#include "daemon/base/input.h"
#include "daemon/club/advance.h"
#include "daemon/club/bots.h"
#include "daemon/club/clocks.h"
#include "daemon/club/notify.h"
#include "db/chat.h"
#include "db/member.h"
#include "engine/typed.h"

Game *club_own_game(WriteTx *tx, Id id, GError **error)
{
    return club_own_game_ahead(tx, id, NULL, error);
}

Game *club_own_game_ahead(WriteTx *tx, Id id, Game *ahead, GError **error)
{
    g_autoptr(Game) game = game_catch_up(tx->db, id, ahead, error);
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
