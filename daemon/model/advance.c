#include "daemon/model/advance.h"

#include "engine/typed.h"

json_t *advance_split(const char *text)
{
    json_t *moves = json_array();
    g_auto(GStrv) parts = g_strsplit(text, ";", -1);
    for (char **part = parts; *part; part++)
        if (*g_strstrip(*part))
            json_array_append_new(moves, json_string(*part));
    return moves;
}

/* Plays the move for the seat on turn, and returns its canonical text. */
static char *play_typed(Play *play, const char *typed, GError **error)
{
    Event event = {EVENT_MOVE, play_status(play).on_turn};
    if (!event.seat) {
        refuse(error, REFUSED_BY_RULES, "advance.after_end", NULL);
        return NULL;
    }
    g_autofree View *view = play_view(play, event.seat);
    bool read = play->kind->parse_move(typed, &event.move, NULL) ||
                typed_read(play->kind, view, typed, &event.move, error);
    return read && play_apply(play, &event, error)
               ? move_text(play->kind, &event.move, MOVE_CANONICAL)
               : NULL;
}

static bool check_shape(const json_t *typed, GError **error)
{
    if (!json_is_array(typed))
        return refuse(error, REFUSED_UNREADABLE, "advance.needs_lists", NULL);
    if (json_array_size(typed) > MOST_ADVANCE_MOVES)
        return refuse(error, REFUSED_TOO_LARGE, "advance.long_line", "{s:i}", "most",
                      MOST_ADVANCE_MOVES);
    EACH_ITEM(move, typed) {
        if (!json_is_string(move))
            return refuse(error, REFUSED_UNREADABLE, "advance.needs_lists", NULL);
        if (json_string_length(move) > LONGEST_ADVANCE_MOVE)
            return refuse(error, REFUSED_TOO_LARGE, "game.text_too_long", NULL);
    }
    return true;
}

json_t *advance_read_line(const Game *game, int seat, const json_t *typed, int number,
                          GError **error)
{
    if (!check_shape(typed, error))
        return NULL;
    g_autoptr(Play) play = play_copy(game->play);
    json_auto_t *line = json_array();
    int mover = 0;
    EACH_ITEM(move, typed) {
        mover = play_status(play).on_turn;
        g_autoptr(GError) why = NULL;
        g_autofree char *canonical = play_typed(play, json_string_value(move), &why);
        if (!canonical) {
            refuse(error, why->code == REFUSED_UNREADABLE ? REFUSED_UNREADABLE : REFUSED_BY_RULES,
                   "advance.bad_move", "{s:i, s:i, s:O, s:O}", "line", number, "number",
                   (int)json_array_size(line) + 1, "typed", move, "why", refusal_phrase(why));
            return NULL;
        }
        json_array_append_new(line, json_string(canonical));
    }
    if (mover == seat)
        return json_incref(line);
    refuse(error, REFUSED_BY_RULES, "advance.no_answer", "{s:i}", "line", number);
    return NULL;
}

static size_t moves_in_common(const json_t *one, const json_t *other)
{
    size_t count = 0;
    while (json_equal(json_array_get(one, count), json_array_get(other, count)))
        count++;
    return count;
}

bool advance_line_starts_with(const json_t *line, const json_t *start)
{
    return moves_in_common(line, start) == json_array_size(start);
}

bool advance_lines_conflict(const Game *game, int seat, const json_t *one, const json_t *other)
{
    size_t common = moves_in_common(one, other);
    if (common == json_array_size(one) || common == json_array_size(other))
        return false;
    g_autoptr(Play) play = play_copy(game->play);
    for (size_t i = 0; i < common; i++)
        play_move(play, json_string_value(json_array_get(one, i)), NULL);
    return play_status(play).on_turn == seat;
}

json_t *advance_describe_line(const Game *game, int seat, const json_t *line)
{
    g_autoptr(Play) play = play_copy(game->play);
    json_t *told = json_array();
    EACH_ITEM(text, line) {
        Event event = {EVENT_MOVE, play_status(play).on_turn};
        if (!event.seat || !game->kind->parse_move(json_string_value(text), &event.move, NULL) ||
            !play_apply(play, &event, NULL))
            break;
        json_array_append_new(told, json_pack("{s:o, s:b}", "name",
                                              game->kind->name_move(&event.move, MOVE_CANONICAL),
                                              "mine", event.seat == seat));
    }
    return told;
}
