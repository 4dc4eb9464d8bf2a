/* Moves as people type them. */
#include "engine/play.h"
#include "engine/qwirkle/judge.h"
#include "engine/qwirkle/people.h"
#include "engine/qwirkle/qwirkle.h"
#include "engine/qwirkle/tokens.h"
#include "engine/typed/lexicon.h"

enum { LONGEST_QUOTED_WORD = 30 };

/* Tiles with their squares, or with one square and a direction. */
typedef struct {
    Tile tiles[MOST_TOKENS];
    Square squares[MOST_TOKENS];
    int tile_count, square_count, direction_count;
    Direction direction;
} Clause;

static bool refuse_reading(GError **error, const char *code)
{
    return refuse(error, REFUSED_UNREADABLE, code, NULL);
}

static bool refuse_word(GError **error, const char *code, const char *word)
{
    g_autofree char *start =
        g_utf8_substring(word, 0, MIN(g_utf8_strlen(word, -1), LONGEST_QUOTED_WORD));
    return refuse(error, REFUSED_UNREADABLE, code, "{s:s}", "word", start);
}

static bool check_words(const Tokens *tokens, GError **error)
{
    for (int i = 0; i < tokens->count; i++)
        if (tokens->items[i].kind == TOKEN_UNKNOWN)
            return refuse_word(error, "qwirkle.unknown_word", tokens->items[i].word);
    for (int i = 0; i < tokens->count; i++) {
        const Token *token = &tokens->items[i];
        if (token->kind == TOKEN_HALF_NAME)
            return refuse_word(error, "qwirkle.half_name", token->word);
        /* "1 red circle" may be one tile or two. */
        if (i && token->kind == TOKEN_TILE && token[-1].kind == TOKEN_NUMBER)
            return refuse_reading(error, "qwirkle.number_and_name");
    }
    return true;
}

/* Turns every number into the tile that it stands for. */
static bool look_up_numbers(const QwirkleView *view, Tokens *tokens, GError **error)
{
    unsigned used = 0;
    for (Token *token = tokens->items; token < tokens->items + tokens->count; token++) {
        int number = token->value;
        if (token->kind != TOKEN_NUMBER)
            continue;
        if (!view->hand.count)
            return refuse_reading(error, "qwirkle.no_numbers");
        if (number < 1 || number > view->hand.count)
            return refuse(error, REFUSED_BY_RULES, "qwirkle.no_such_number", "{s:i, s:i}", "number",
                          number, "count", view->hand.count);
        if (used & 1U << number)
            return refuse(error, REFUSED_BY_RULES, "qwirkle.number_twice", "{s:i}", "number",
                          number);
        used |= 1U << number;
        *token = (Token){TOKEN_TILE, view->hand.tiles[number - 1]};
    }
    return true;
}

static bool add_tile(Turn *turn, Tile tile, Square square, GError **error)
{
    return qwirkle_turn_add(turn, tile, square) ||
           refuse(error, REFUSED_BY_RULES, "qwirkle.too_many_tiles", NULL);
}

static bool read_swap(const QwirkleView *view, const Tokens *tokens, Turn *turn, GError **error)
{
    const int *of_kind = tokens->of_kind;
    turn->kind = TURN_SWAP;
    if (of_kind[TOKEN_SQUARE] || of_kind[TOKEN_DIRECTION])
        return refuse_reading(error, "qwirkle.one_kind_of_move");
    for (int i = 0; of_kind[TOKEN_ALL] && i < view->hand.count; i++)
        qwirkle_turn_add(turn, view->hand.tiles[i], (Square){0});
    for (const Token *token = tokens->items; token < tokens->items + tokens->count; token++)
        if (token->kind == TOKEN_TILE && !add_tile(turn, (Tile)token->value, (Square){0}, error))
            return false;
    return turn->count || refuse_reading(error, "qwirkle.swap_what");
}

/* From the clause's square on, over the empty squares. */
static void spread_squares(const Table *table, Clause *clause)
{
    Axis axis = clause->direction == GO_RIGHT || clause->direction == GO_LEFT ? ACROSS : DOWN;
    int way = clause->direction == GO_RIGHT || clause->direction == GO_DOWN ? 1 : -1;
    for (Square square = clause->squares[0]; clause->square_count < clause->tile_count;) {
        square = square_along(square, axis, way);
        if (table_tile(table, square) == NO_TILE)
            clause->squares[clause->square_count++] = square;
    }
}

static bool add_clause(const Table *table, Clause *clause, Turn *turn, GError **error)
{
    bool opens = !table->tile_count && !turn->count;
    if (opens && !clause->square_count)
        clause->squares[clause->square_count++] = (Square){0};
    if (!clause->tile_count)
        return refuse_reading(error, "qwirkle.which_tile");
    if (!clause->square_count)
        return refuse_reading(error, "qwirkle.which_square");
    if (clause->direction_count > 1)
        return refuse_reading(error, "qwirkle.one_direction");
    if (clause->square_count == 1 && (clause->direction_count || opens))
        spread_squares(table, clause);
    if (clause->square_count != clause->tile_count)
        return refuse_reading(error, clause->square_count == 1 ? "qwirkle.which_direction"
                                                               : "qwirkle.square_for_each");
    for (int i = 0; i < clause->tile_count; i++)
        if (!add_tile(turn, clause->tiles[i], clause->squares[i], error))
            return false;
    return true;
}

static void clause_take(Clause *clause, const Token *token)
{
    if (token->kind == TOKEN_TILE)
        clause->tiles[clause->tile_count++] = (Tile)token->value;
    if (token->kind == TOKEN_SQUARE)
        clause->squares[clause->square_count++] = token->square;
    if (token->kind == TOKEN_DIRECTION) {
        clause->direction = (Direction)token->value;
        clause->direction_count++;
    }
}

/* Tiles come before their squares, or all squares before their tiles. */
static bool read_placement(const Table *table, const Tokens *tokens, Turn *turn, GError **error)
{
    TokenKind leading = tokens->items[0].kind == TOKEN_SQUARE ? TOKEN_SQUARE : TOKEN_TILE;
    Clause clause = {0};
    turn->kind = TURN_PLACE;
    for (const Token *token = tokens->items; token < tokens->items + tokens->count; token++) {
        if (token->kind == leading && clause.tile_count && clause.square_count) {
            if (!add_clause(table, &clause, turn, error))
                return false;
            clause = (Clause){0};
        }
        clause_take(&clause, token);
    }
    return add_clause(table, &clause, turn, error);
}

static bool read_turn(const QwirkleView *view, Tokens *tokens, Turn *turn, GError **error)
{
    const int *of_kind = tokens->of_kind;
    if (!check_words(tokens, error) || !look_up_numbers(view, tokens, error))
        return false;
    if (of_kind[TOKEN_PASS])
        return of_kind[TOKEN_PASS] == tokens->count ||
               refuse_reading(error, "qwirkle.one_kind_of_move");
    if (of_kind[TOKEN_SWAP])
        return read_swap(view, tokens, turn, error);
    if (of_kind[TOKEN_ALL])
        return refuse_reading(error, "qwirkle.which_tile");
    return read_placement(&view->common.table, tokens, turn, error);
}

static bool refuse_range(const View *any, const GArray *words, GError **error)
{
    const QwirkleView *view = qwirkle_seen(any);
    json_t *readings = json_array();
    for (int as_ranges = 0; as_ranges < 2; as_ranges++) {
        Tokens tokens;
        Turn turn = {0};
        qwirkle_tokens_read(&view->common.table, words, as_ranges, &tokens);
        bool readable = read_turn(view, &tokens, &turn, NULL);
        Move move = turn_as_move(&turn);
        if (readable && QWIRKLE.check_move(any, &move, NULL))
            json_array_append_new(readings, move_typed(&QWIRKLE, any, &move));
    }
    return refuse(error, REFUSED_UNREADABLE, "qwirkle.range", "{s:o}", "readings", readings);
}

bool qwirkle_read_move(const View *any, const char *line, Move *move, GError **error)
{
    const QwirkleView *view = qwirkle_seen(any);
    g_autofree char *valid = g_utf8_make_valid(line, -1);
    g_autoptr(GArray) words = typed_line_words(valid);
    Tokens tokens;
    Turn turn = {0};
    qwirkle_tokens_read(&view->common.table, words, false, &tokens);
    if (!qwirkle_tokens_are_attempt(&view->common.table, &tokens))
        return refuse_reading(error, "typed.no_move");
    if (tokens.has_range)
        return refuse_range(any, words, error);
    if (!read_turn(view, &tokens, &turn, error))
        return false;
    *move = turn_as_move(&turn);
    return true;
}

/* A direction is used only to spread several tiles from one square. */
static bool has_idle_direction(const Tokens *tokens)
{
    TokenKind leading = tokens->items[0].kind == TOKEN_SQUARE ? TOKEN_SQUARE : TOKEN_TILE;
    Clause clause = {0};
    for (int i = 0; i <= tokens->count; i++) {
        if (i == tokens->count ||
            (tokens->items[i].kind == leading && clause.tile_count && clause.square_count)) {
            if (clause.direction_count && clause.tile_count <= MAX(clause.square_count, 1))
                return true;
            clause = (Clause){0};
        }
        if (i < tokens->count)
            clause_take(&clause, &tokens->items[i]);
    }
    return false;
}

/* "1 2 boven M51" may mean above that square, and "put down 1 2 M51" names no direction. */
static bool has_doubtful_direction(const GArray *words)
{
    for (guint i = 0; i < words->len; i++) {
        const TypedWord *word = &g_array_index(words, TypedWord, i);
        if (lexicon_match("qwirkle/put down", words, i) ||
            (qwirkle_word_meaning(word->text).kind == WORD_DIRECTION && i + 1 < words->len &&
             square_read(word[1].text, (Square){0}, &(Square){0})))
            return true;
    }
    return false;
}

bool qwirkle_leaves_a_word(const View *any, const char *line)
{
    const QwirkleView *view = qwirkle_seen(any);
    g_autoptr(GArray) words = typed_line_words(line);
    Tokens tokens;
    qwirkle_tokens_read(&view->common.table, words, false, &tokens);
    if (!read_turn(view, &tokens, &(Turn){0}, NULL))
        return false;
    bool idle = has_idle_direction(&tokens);
    /* In "leg de rode ster op M51 neer" the last word is only the end of the verb. */
    if (idle && tokens.of_kind[TOKEN_DIRECTION] == 1 &&
        lexicon_match("qwirkle/put down", words, words->len - 1))
        return false;
    return idle || has_doubtful_direction(words);
}

bool qwirkle_is_move_word(const char *word)
{
    WordKind kind = qwirkle_word_meaning(word).kind;
    return (kind >= WORD_COLOUR && kind <= WORD_ALL) || kind == WORD_TILE_NOUN;
}

/* The numbers in the viewer's hand of the turn's tiles. False if they are not all there. */
static bool find_numbers(const Hand *hand, const Turn *turn, int numbers[FULL_HAND])
{
    unsigned used = 0;
    for (int i = 0; i < turn->count; i++) {
        int at = 0;
        while (at < hand->count && (hand->tiles[at] != turn->tiles[i] || used & 1U << at))
            at++;
        if (at == hand->count)
            return false;
        used |= 1U << at;
        numbers[i] = at + 1;
    }
    return true;
}

void qwirkle_write_typed(const View *any, const Move *move, Language language, GString *out)
{
    const QwirkleView *view = qwirkle_seen(any);
    Turn turn = turn_from_move(move);
    int numbers[FULL_HAND] = {0};
    bool by_number = view_is_on_turn(view) && find_numbers(&view->hand, &turn, numbers);
    bool places = turn.kind == TURN_PLACE;
    if (!places)
        qwirkle_type_word((Meaning){turn.kind == TURN_SWAP ? WORD_SWAP : WORD_PASS}, language, out);
    for (int i = 0; i < turn.count; i++) {
        SquareName square = square_name(turn_square(&turn, i));
        g_string_append(out, i && (places || !by_number) ? "," : "");
        g_string_append(out, i || !places ? " " : "");
        if (by_number)
            g_string_append_c(out, (char)('0' + numbers[i]));
        else
            qwirkle_type_tile(turn.tiles[i], language, out);
        if (places)
            g_string_append(g_string_append_c(out, ' '), square.text);
    }
}
