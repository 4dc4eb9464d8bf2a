#include "engine/kwantum/typed_move.h"

#include "engine/kwantum/names.h"
#include "engine/kwantum/vocabulary.h"
#include "engine/typed.h"

enum { MOST_SLIPS = 2 }; /* a line with more unknown words is a sentence, whatever it mentions */

typedef struct {
    Position position;
    Mentions said;
    int piece; /* the first that was named */
    Action action;
    bool named_present_square;
    GError **error;
} Reading;

static bool looks_like_a_move(const Mentions *said)
{
    bool has_verb = said->verbs || said->vague_verb;
    if (!said->piece_count && !said->bad_piece)
        return (said->opens_with_verb || (has_verb && said->number_count)) && !said->unknown_count;
    if (said->opens_with_verb || !said->unknown_count)
        return true;
    return said->unknown_count <= MOST_SLIPS &&
           (has_verb || said->square_count || said->heading_count);
}

static bool unclear(const Reading *reading, const char *code)
{
    return refuse(reading->error, REFUSED_UNREADABLE, code, "{s:o, s:o}", "piece",
                  kwantum_name_piece(reading->piece), "code", kwantum_name_code(reading->piece));
}

static bool check_words(const Mentions *said, GError **error)
{
    if (!looks_like_a_move(said))
        return refuse(error, REFUSED_UNREADABLE, "typed.no_move", NULL);
    if (said->bad_piece)
        return refuse(error, REFUSED_UNREADABLE, "kwantum.typed.no_such_piece", NULL);
    if (said->unknown)
        return refuse(error, REFUSED_UNREADABLE, "kwantum.typed.unknown_word", "{s:s}", "word",
                      said->unknown);
    if (!said->piece_count || said->number_count)
        return refuse(error, REFUSED_UNREADABLE, "kwantum.typed.which_piece", NULL);
    if (said->verbs & (said->verbs - 1))
        return refuse(error, REFUSED_UNREADABLE, "kwantum.typed.two_moves", NULL);
    return true;
}

static bool read_kind(Reading *reading)
{
    const Mentions *said = &reading->said;
    const Kwantum *game = reading->position.game;
    if (said->verbs)
        reading->action.kind = __builtin_ctz(said->verbs);
    else if (said->piece_count > 1)
        return unclear(reading, "kwantum.typed.swap_or_spin");
    else if (!holds(game->table.laid, reading->piece))
        reading->action.kind = ACTION_LAY;
    else if (said->facing && said->heading_count && !said->square_count && !game->finishing)
        reading->action.kind = ACTION_TURN;
    else if (said->square_count || said->heading_count)
        reading->action.kind = game->finishing ? ACTION_PUT : ACTION_STEP;
    else
        return unclear(reading, "kwantum.typed.which_move");
    return true;
}

static int leader_of(const Reading *reading, int piece)
{
    return first_piece(reading->position.block[piece]);
}

/* Drops what only says where a named piece stands now, as in "step Y3 from M50 to N50". */
static void drop_present_squares(Reading *reading)
{
    Mentions *said = &reading->said;
    const Table *table = &reading->position.game->table;
    int needed = reading->action.kind == ACTION_PUT;
    for (int i = 0; i < said->piece_count && said->square_count > needed; i++) {
        if (holds(table->laid, said->pieces[i]) && said->square_count <= MOST_NAMED &&
            same_square(said->squares[0], table->at[said->pieces[i]])) {
            said->squares[0] = said->squares[1];
            said->square_count--;
            reading->named_present_square = true;
        }
    }
}

/* Drops the "west" of "turn P6 to face west", if that is how the piece comes to lie. */
static void drop_facing_after_turn(Reading *reading)
{
    Mentions *said = &reading->said;
    const Table *table = &reading->position.game->table;
    int quarters = holds(table->black, reading->piece) ? SIDES - 1 : 1;
    if (reading->action.kind == ACTION_TURN && said->facing && said->heading_count == 1 &&
        said->heading == (table->facing[reading->piece] + quarters) % SIDES * 2)
        said->heading_count = 0;
}

static bool read_pieces(Reading *reading)
{
    Mentions *said = &reading->said;
    Action *action = &reading->action;
    int first = said->pieces[0], second = said->pieces[1];
    if (action->kind == ACTION_MIRROR && said->piece_count == 2 && second == twin_of(first)) {
        first = holds(reading->position.own, first) ? first : second;
        said->piece_count = 1;
    }
    if (said->piece_count != (names_two(action) ? 2 : 1))
        return unclear(reading,
                       names_two(action) ? "kwantum.typed.two_pieces" : "kwantum.typed.one_piece");
    if (action->kind == ACTION_STEP || action->kind == ACTION_SWAP || action->kind == ACTION_PUT) {
        first = leader_of(reading, first);
        second = leader_of(reading, second);
    }
    action->piece = names_two(action) ? MIN(first, second) : first;
    action->other = names_two(action) ? MAX(first, second) : 0;
    return true;
}

static bool check_nothing_is_left_over(const Reading *reading)
{
    const Mentions *said = &reading->said;
    int places = names_square(&reading->action) || reading->action.kind == ACTION_STEP;
    if (said->spin_count > (reading->action.kind == ACTION_LAY))
        return unclear(reading, "kwantum.typed.stray_spin");
    if (said->square_count <= places && said->heading_count <= places)
        return true;
    return unclear(reading, places ? "kwantum.typed.two_places" : "kwantum.typed.stray_place");
}

static bool read_step(Reading *reading)
{
    const Mentions *said = &reading->said;
    const Table *table = &reading->position.game->table;
    reading->action.heading = said->heading;
    if (!holds(table->laid, reading->piece))
        return true; /* the rules say best what is wrong with that */
    if (!said->square_count)
        return said->heading_count || unclear(reading, "kwantum.typed.step_where");

    Square offset = square_minus(said->squares[0], table->at[reading->piece]);
    for (int heading = 0; heading < HEADINGS; heading++) {
        reading->action.heading = heading;
        if (same_square(offset, heading_offset(heading)))
            return !said->heading_count || said->heading == heading ||
                   unclear(reading, "kwantum.typed.two_places");
    }
    return refuse(reading->error, REFUSED_BY_RULES, "kwantum.step.too_far", "{s:o, s:o}", "piece",
                  kwantum_name_piece(reading->piece), "square",
                  kwantum_name_square(said->squares[0]));
}

static bool read_facing(Reading *reading)
{
    reading->action.facing = reading->said.heading / 2;
    return (reading->said.heading_count && reading->said.heading % 2 == 0) ||
           unclear(reading, "kwantum.typed.which_facing");
}

/* The spin may be left out where there is no choice, and named where canonical text has none. */
static Spin spin_of_lay(const Reading *reading)
{
    const Kwantum *game = reading->position.game;
    Spin said = reading->said.spin;
    int twin = twin_of(reading->piece);
    if (game->rules.variant != VARIANT_DOMINO)
        return said == (is_purple(reading->piece) ? SPIN_BLACK : SPIN_WHITE) ? SPIN_UNSAID : said;
    if (said || !holds(game->table.laid, twin))
        return said;
    return holds(game->table.black, twin) ? SPIN_WHITE : SPIN_BLACK;
}

static bool read_lay(Reading *reading)
{
    const Kwantum *game = reading->position.game;
    if (reading->said.square_count)
        reading->action.square = reading->said.squares[0];
    else if (game->table.laid & field_of(&game->rules, reading->piece))
        return unclear(reading, "kwantum.typed.which_square");
    reading->action.spin = spin_of_lay(reading);
    return read_facing(reading);
}

/* The square and facing are those of the named piece, which need not be its block's first. */
static bool read_put(Reading *reading)
{
    const Table *table = &reading->position.game->table;
    int named = reading->piece, leader = reading->action.piece;
    if (!reading->said.square_count)
        return unclear(reading, "kwantum.typed.which_square");
    reading->action.square =
        square_plus(reading->said.squares[0], square_minus(table->at[leader], table->at[named]));
    if (!reading->said.heading_count && !is_loose(&reading->position, named))
        reading->action.facing = table->facing[named];
    else if (!read_facing(reading))
        return false;
    reading->action.facing =
        (reading->action.facing + SIDES + table->facing[leader] - table->facing[named]) % SIDES;
    return true;
}

static bool read_place(Reading *reading)
{
    switch (reading->action.kind) {
    case ACTION_LAY:
        return read_lay(reading);
    case ACTION_STEP:
        return read_step(reading);
    case ACTION_PUT:
        return read_put(reading);
    default:
        return true;
    }
}

static bool read_words(const KwantumView *view, char *const *words, Reading *reading)
{
    reading->said = kwantum_find_mentions(view, words);
    reading->piece = reading->said.pieces[0];
    kwantum_position(&view->game, &reading->position);
    if (!check_words(&reading->said, reading->error) || !read_kind(reading) ||
        !read_pieces(reading))
        return false;
    drop_present_squares(reading);
    drop_facing_after_turn(reading);
    return check_nothing_is_left_over(reading) && read_place(reading);
}

bool kwantum_read_action(const KwantumView *view, const char *line, Action *action, GError **error)
{
    g_auto(GStrv) words = typed_words(line);
    Reading reading = {.error = error};
    if (!read_words(view, words, &reading))
        return false;
    *action = reading.action;
    return true;
}

bool kwantum_leaves_a_word(const KwantumView *view, const char *line)
{
    g_auto(GStrv) words = typed_words(line);
    Reading reading = {0};
    if (!read_words(view, words, &reading))
        return false;
    const Mentions *said = &reading.said;
    ActionKind kind = reading.action.kind;
    bool has_facing = names_square(&reading.action);
    /* "P6 west" may be a step or a turn. */
    bool guessed = kind == ACTION_STEP && !said->verbs && !said->vague_verb && !said->square_count;
    return guessed || (said->facing && !has_facing && kind != ACTION_TURN) ||
           (said->quarter && kind != ACTION_TURN) || (said->twin && kind != ACTION_MIRROR) ||
           (said->from_place && said->square_count && !reading.named_present_square) ||
           (said->beside_square && has_facing) ||
           (said->bare_spin && view->game.rules.variant != VARIANT_DOMINO);
}
