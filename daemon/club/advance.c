#include "daemon/club/advance.h"

#include "daemon/club/game.h"
#include "daemon/model/advance.h"
#include "db/advance.h"

static bool check_turn(const Game *game, int turn, GError **error)
{
    if (!advance_is_possible(game->kind))
        return refuse(error, REFUSED_BY_RULES, "advance.not_in_game", "{s:o}", "title",
                      game_kind_title(game->kind));
    if (game->row.ending)
        return refuse(error, REFUSED_TOO_LATE, "game.over", NULL);
    return turn == game->row.turn || refuse(error, REFUSED_TOO_LATE, "advance.other_turn",
                                            "{s:i, s:i}", "sent", turn, "now", game->row.turn);
}

static bool check_count(const json_t *lines, GError **error)
{
    size_t moves = 0;
    EACH_ITEM(line, lines)
        moves += json_array_size(line);
    return (json_array_size(lines) <= MOST_ADVANCE_LINES && moves <= MOST_ADVANCE_MOVES_IN_ALL) ||
           refuse(error, REFUSED_TOO_LARGE, "advance.many_lines", "{s:i, s:i}", "most",
                  MOST_ADVANCE_LINES, "moves", MOST_ADVANCE_MOVES_IN_ALL);
}

static bool check_no_conflict(const Game *game, int seat, const json_t *lines, const json_t *line,
                              GError **error)
{
    size_t count = json_array_size(lines);
    for (size_t i = 0; i < count; i++)
        if (advance_lines_conflict(game, seat, json_array_get(lines, i), line))
            return refuse(error, REFUSED_BY_RULES, "advance.conflict", "{s:i, s:i}", "one",
                          (int)i + 1, "other", (int)count + 1);
    return true;
}

static json_t *read_lines(const Game *game, int seat, const json_t *typed, GError **error)
{
    json_auto_t *lines = json_array();
    EACH_ITEM(each, typed) {
        json_auto_t *line =
            advance_read_line(game, seat, each, (int)json_array_size(lines) + 1, error);
        if (!line || !check_no_conflict(game, seat, lines, line, error))
            return NULL;
        json_array_append(lines, line);
    }
    return json_incref(lines);
}

json_t *club_advance_moves_read(WriteTx *tx, const Game *game, int turn, const json_t *typed,
                                GError **error)
{
    int seat = game_seat_of(game, tx->member);
    if (!check_turn(game, turn, error) || !check_count(typed, error))
        return NULL;
    if (json_array_size(typed) && seat == game->row.on_turn) {
        refuse(error, REFUSED_TOO_LATE, "advance.your_turn", NULL);
        return NULL;
    }
    return read_lines(game, seat, typed, error);
}

bool club_advance_moves_after(WriteTx *tx, Game *game, int turn, const char *move,
                              const json_t *typed, GError **error)
{
    if (!check_turn(game, turn, error) || !check_count(typed, error))
        return false;
    int seat = game_seat_of(game, tx->member);
    if (seat != game->row.on_turn)
        return refuse(error, REFUSED_TOO_LATE, "game.not_your_turn", "{s:s}", "name",
                      game->row.seat[game->row.on_turn - 1].name);
    json_auto_t *whole = json_deep_copy(typed);
    EACH_ITEM(line, whole)
        json_array_insert_new(line, 0, json_string(move));
    json_auto_t *lines = read_lines(game, seat, whole, error);
    if (!lines)
        return false;
    db_advance_set(tx->db, game->row.id, tx->member, turn, lines);
    return club_play(tx, game, turn, move, error);
}

bool club_advance_moves_set(WriteTx *tx, const Game *game, int turn, const json_t *typed,
                            GError **error)
{
    json_auto_t *lines = club_advance_moves_read(tx, game, turn, typed, error);
    if (lines)
        db_advance_set(tx->db, game->row.id, tx->member, turn, lines);
    return lines != NULL;
}

static json_t *own_lines(WriteTx *tx, const Game *game)
{
    json_auto_t *stored = db_advance(tx->db, game->row.id, tx->member);
    return stored ? json_incref(json_object_get(stored, "lines")) : json_array();
}

static void merge_line(const Game *game, int seat, json_t *lines, json_t *line)
{
    EACH_ITEM(earlier, lines)
        if (advance_line_starts_with(earlier, line))
            return;
    for (size_t i = json_array_size(lines); i-- > 0;) {
        const json_t *earlier = json_array_get(lines, i);
        if (advance_line_starts_with(line, earlier) ||
            advance_lines_conflict(game, seat, earlier, line))
            json_array_remove(lines, i);
    }
    json_array_append(lines, line);
}

bool club_advance_moves_add(WriteTx *tx, const Game *game, int turn, const json_t *typed,
                            GError **error)
{
    int seat = game_seat_of(game, tx->member);
    json_auto_t *added = club_advance_moves_read(tx, game, turn, typed, error);
    if (!added)
        return false;
    json_auto_t *lines = own_lines(tx, game);
    EACH_ITEM(line, added)
        merge_line(game, seat, lines, line);
    if (!check_count(lines, error))
        return false;
    db_advance_set(tx->db, game->row.id, tx->member, turn, lines);
    return true;
}

bool club_advance_moves_remove(WriteTx *tx, const Game *game, int turn, const json_t *line,
                               GError **error)
{
    if (!check_turn(game, turn, error))
        return false;
    json_auto_t *lines = own_lines(tx, game);
    json_auto_t *kept = json_array();
    EACH_ITEM(each, lines)
        if (!json_equal(each, line))
            json_array_append(kept, each);
    if (json_array_size(kept) < json_array_size(lines))
        db_advance_set(tx->db, game->row.id, tx->member, turn, kept);
    return true;
}

/* The canonical moves from that turn up to now. */
static json_t *moves_since(const Game *game, int turn)
{
    json_t *moves = json_array();
    for (guint i = 0; i < game->events->len; i++) {
        const GameEvent *done = game_event(game, i);
        if (done->kind != STORED_MOVE || done->turn < turn)
            continue;
        g_autofree char *text = move_text(game->kind, &done->event.move, MOVE_CANONICAL);
        json_array_append_new(moves, json_string(text));
    }
    return moves;
}

/* Stores and returns what is left of a member's lines. NULL if they had none. */
static json_t *follow_game(WriteTx *tx, const Game *game, Id member)
{
    json_auto_t *stored = db_advance(tx->db, game->row.id, member);
    if (!stored)
        return NULL;
    json_auto_t *played = moves_since(game, (int)field_int(stored, "turn"));
    json_t *left = json_array();
    EACH_ITEM(line, json_object_get(stored, "lines")) {
        if (!advance_line_starts_with(line, played) || json_equal(line, played))
            continue;
        for (size_t i = 0; i < json_array_size(played); i++)
            json_array_remove(line, 0);
        json_array_append(left, line);
    }
    db_advance_set(tx->db, game->row.id, member, game->status.turn, left);
    return left;
}

static bool read_answer(const Game *game, const char *text, Move *answer)
{
    g_autofree View *view = play_view(game->play, game->status.on_turn);
    return text && game->kind->parse_move(text, answer, NULL) &&
           game->kind->check_move(view, answer, NULL);
}

bool club_advance_moves_next(WriteTx *tx, const Game *game, Move *answer)
{
    bool found = false;
    for (int seat = 1; advance_is_possible(game->kind) && seat <= game->row.seats; seat++) {
        Id member = game->row.seat[seat - 1].member;
        json_auto_t *lines = follow_game(tx, game, member);
        if (seat != game->status.on_turn || !json_array_size(lines))
            continue;
        /* No two lines conflict, so they all start with the same answer. */
        const json_t *first = json_array_get(json_array_get(lines, 0), 0);
        found = read_answer(game, json_string_value(first), answer);
        if (found)
            db_advance_note_played(tx->db, game->row.id, game->status.turn);
        else
            db_advance_set(tx->db, game->row.id, member, 0, NULL);
    }
    return found;
}
