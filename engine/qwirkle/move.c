#include "engine/qwirkle/move.h"

static bool comes_after(const Turn *turn, int index, Tile tile, Square square)
{
    if (turn->y[index] != square.y)
        return turn->y[index] > square.y;
    if (turn->x[index] != square.x)
        return turn->x[index] > square.x;
    return turn->tiles[index] > tile;
}

bool qwirkle_turn_add(Turn *turn, Tile tile, Square square)
{
    if (turn->count == FULL_HAND)
        return false;
    if (turn->kind == TURN_SWAP)
        square = (Square){0};
    int at = turn->count++;
    for (; at > 0 && comes_after(turn, at - 1, tile, square); at--) {
        turn->tiles[at] = turn->tiles[at - 1];
        turn->x[at] = turn->x[at - 1];
        turn->y[at] = turn->y[at - 1];
    }
    turn->tiles[at] = tile;
    turn->x[at] = (int16_t)square.x;
    turn->y[at] = (int16_t)square.y;
    return true;
}

static bool skip(const char **text, const char *expected)
{
    const char *at = *text;
    for (; *expected; at++, expected++)
        if (*at != *expected)
            return false;
    *text = at;
    return true;
}

static bool parse_name(const char **text, const char *const names[FULL_ROW], int *index)
{
    for (*index = 0; *index < FULL_ROW; ++*index)
        if (skip(text, names[*index]))
            return true;
    return false;
}

bool qwirkle_parse_coordinate(const char **text, int *value)
{
    int sign = skip(text, "-") ? -1 : 1, digits = 0;
    for (*value = 0; g_ascii_isdigit(**text) && digits < 4; ++*text, digits++)
        *value = *value * 10 + sign * (**text - '0');
    return digits > 0;
}

static bool parse_square(const char **text, Square *square)
{
    return skip(text, "@") && qwirkle_parse_coordinate(text, &square->x) && skip(text, ",") &&
           qwirkle_parse_coordinate(text, &square->y);
}

static bool parse_tiles(const char *text, Turn *turn)
{
    do {
        int colour = 0, form = 0;
        Square square = {0};
        if (!parse_name(&text, QWIRKLE_COLOURS, &colour) || !skip(&text, "-") ||
            !parse_name(&text, QWIRKLE_FORMS, &form) ||
            (turn->kind == TURN_PLACE && !parse_square(&text, &square)) ||
            !qwirkle_turn_add(turn, tile_of(colour, form), square))
            return false;
    } while (skip(&text, " "));
    return !*text;
}

bool qwirkle_parse_move(const char *canonical, Move *move, GError **error)
{
    Turn turn = {TURN_PASS};
    if (!g_str_equal(canonical, "pass")) {
        turn.kind = skip(&canonical, "swap ") ? TURN_SWAP : TURN_PLACE;
        if (!parse_tiles(canonical, &turn))
            return refuse(error, REFUSED_UNREADABLE, "qwirkle.not_canonical", NULL);
    }
    *move = turn_as_move(&turn);
    return true;
}

void qwirkle_write_placed(Tile tile, Square square, GString *out)
{
    qwirkle_write_tile(tile, out);
    g_string_append(out, "@");
    g_string_append_printf(out, "%d", square.x);
    g_string_append(out, ",");
    g_string_append_printf(out, "%d", square.y);
}

static void write_swap(const Turn *turn, MoveText text, GString *out)
{
    g_string_append(out, "swap");
    if (text == MOVE_PUBLIC) {
        g_string_append_printf(out, " %d", turn->count);
        return;
    }
    for (int i = 0; i < turn->count; i++)
        qwirkle_write_tile(turn->tiles[i], g_string_append_c(out, ' '));
}

void qwirkle_write_move(const Move *move, MoveText text, GString *out)
{
    Turn turn = turn_from_move(move);
    if (turn.kind == TURN_PASS)
        g_string_append(out, "pass");
    if (turn.kind == TURN_SWAP)
        write_swap(&turn, text, out);
    for (int i = 0; turn.kind == TURN_PLACE && i < turn.count; i++)
        qwirkle_write_placed(turn.tiles[i], turn_square(&turn, i),
                             g_string_append(out, i ? " " : ""));
}
