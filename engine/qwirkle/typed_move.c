/* Reading and writing moves as people type them. */

#include "engine/play.h"
#include "engine/qwirkle/judge.h"
#include "engine/qwirkle/presentation.h"
#include "engine/qwirkle/qwirkle.h"
#include "engine/qwirkle/vocabulary.h"
#include "engine/typed/lexicon.h"

/* A typed line as tiles, squares and directions, without its fillers. */

typedef enum {
    TOKEN_UNKNOWN,
    TOKEN_NUMBER,    /* value: a place in the hand, not yet checked */
    TOKEN_TILE,      /* value: the tile */
    TOKEN_HALF_NAME, /* a colour without a form, or the reverse */
    TOKEN_SQUARE,
    TOKEN_DIRECTION, /* value: a Direction */
    TOKEN_SWAP,
    TOKEN_PASS,
    TOKEN_ALL,
    TOKEN_KINDS,
} TokenKind;

typedef struct {
    TokenKind kind;
    int value;
    Square square;
    const char *word;
} Token;

/* No move needs more, so a longer line is prose. */
enum { MOST_TOKENS = 48 };

typedef struct {
    Token items[MOST_TOKENS];
    int count, of_kind[TOKEN_KINDS];
    bool has_range; /* "1-4", which may be two tiles or four */
    bool too_long, corrects;
} Tokens;

typedef struct {
    const Table *table;
    const GArray *words;
    bool as_ranges, splits_digits;
    int at; /* the word being read */
    Tokens *tokens;
} Lexer;

static const TypedWord *word_at(const Lexer *lexer, int ahead)
{
    int index = lexer->at + ahead;
    bool inside = index >= 0 && index < (int)lexer->words->len;
    return inside ? &g_array_index(lexer->words, TypedWord, index) : NULL;
}

/* Empty beyond the line's ends. */
static const char *text_at(const Lexer *lexer, int ahead)
{
    const TypedWord *word = word_at(lexer, ahead);
    return word ? word->text : "";
}

static void add(Lexer *lexer, Token token)
{
    Tokens *tokens = lexer->tokens;
    tokens->too_long |= tokens->count == MOST_TOKENS;
    if (tokens->too_long)
        return;
    token.word = text_at(lexer, 0);
    tokens->items[tokens->count++] = token;
    tokens->of_kind[token.kind]++;
}

static bool is_near(const Table *table, Square square)
{
    return area_holds(area_widened(table->area, FULL_ROW), square);
}

static bool is_digit(const char *word)
{
    return g_ascii_isdigit(word[0]) && !word[1];
}

static bool read_coordinate(const char *word, int *value)
{
    return qwirkle_parse_coordinate(&word, value) && !*word;
}

/* Each of these returns how many words it read, or 0. */

static int peek_square(const Lexer *lexer, int ahead, Square *square)
{
    const char *first = text_at(lexer, ahead), *second = text_at(lexer, ahead + 1);
    Square centre = area_centre(lexer->table->area);
    if (*first == '@' && read_coordinate(second, &square->x) &&
        read_coordinate(text_at(lexer, ahead + 2), &square->y))
        return 3;
    if (square_read(first, centre, square))
        return 1;
    g_autofree char *joined = g_strconcat(first, second, NULL); /* "M 51" */
    bool is_split = g_ascii_isdigit(*second) && strlen(second) == 2;
    return is_split && square_read(joined, centre, square) && is_near(lexer->table, *square) ? 2
                                                                                             : 0;
}

static int lex_square(Lexer *lexer)
{
    Token token = {TOKEN_SQUARE};
    int used = peek_square(lexer, 0, &token.square);
    if (used)
        add(lexer, token);
    return used;
}

static int lex_tile_name(Lexer *lexer)
{
    Meaning first = qwirkle_word_meaning(text_at(lexer, 0));
    Meaning second = qwirkle_word_meaning(text_at(lexer, 1));
    if (first.kind == WORD_COLOUR && second.kind == WORD_UNKNOWN)
        second = qwirkle_word_mistyped(text_at(lexer, 1), WORD_FORM);
    if (first.kind == WORD_UNKNOWN && second.kind == WORD_FORM)
        first = qwirkle_word_mistyped(text_at(lexer, 0), WORD_COLOUR);
    if (first.kind == WORD_COLOUR && second.kind == WORD_FORM)
        add(lexer, (Token){TOKEN_TILE, tile_of(first.value, second.value)});
    else if (first.kind == WORD_FORM && second.kind == WORD_COLOUR)
        add(lexer, (Token){TOKEN_TILE, tile_of(second.value, first.value)});
    else
        return 0;
    return 2;
}

/* Whether the word `ahead` and the next are digits with a dash between them. */
static bool is_dashed(const Lexer *lexer, int ahead)
{
    if (!is_digit(text_at(lexer, ahead)) || !is_digit(text_at(lexer, ahead + 1)))
        return false;
    const char *end = word_at(lexer, ahead + 1)->start;
    for (const char *at = word_at(lexer, ahead)->end; at < end; at = g_utf8_next_char(at))
        if (g_unichar_type(g_utf8_get_char(at)) == G_UNICODE_DASH_PUNCTUATION)
            return true;
    return false;
}

static int lex_number(Lexer *lexer)
{
    if (!is_digit(text_at(lexer, 0)))
        return 0;
    int number = *text_at(lexer, 0) - '0', next = *text_at(lexer, 1) - '0';
    bool range =
        is_dashed(lexer, 0) && !is_dashed(lexer, -1) && !is_dashed(lexer, 1) && next > number + 1;
    lexer->tokens->has_range |= range;
    do
        add(lexer, (Token){TOKEN_NUMBER, number});
    while (range && lexer->as_ranges && ++number < next);
    return 1;
}

/* Numbers run together: "142", "1M51" or "1on M51". */
static int lex_digits(Lexer *lexer)
{
    const char *word = text_at(lexer, 0);
    size_t digits = strspn(word, "123456");
    Token square = {TOKEN_SQUARE};
    bool has_square = square_read(word + digits, area_centre(lexer->table->area), &square.square) &&
                      is_near(lexer->table, square.square);
    bool before_square = qwirkle_word_meaning(word + digits).kind == WORD_TOWARDS &&
                         peek_square(lexer, 1, &(Square){0});
    if (!digits || digits > FULL_HAND ||
        !(has_square || before_square || (lexer->splits_digits && !word[digits])))
        return 0;
    for (size_t i = 0; i < digits; i++)
        add(lexer, (Token){TOKEN_NUMBER, word[i] - '0'});
    if (has_square)
        add(lexer, square);
    return 1;
}

static bool is_filler(const Lexer *lexer, WordKind kind)
{
    const char *next = text_at(lexer, 1);
    WordKind next_kind = qwirkle_word_meaning(next).kind;
    bool before_square = peek_square(lexer, 1, &(Square){0});
    switch (kind) {
    case WORD_FILLER:
        return *next;
    case WORD_TOWARDS:
        return before_square || next_kind == WORD_DIRECTION || next_kind == WORD_TOWARDS ||
               lexicon_has("qwirkle/the", next) || lexicon_has("qwirkle/place", next);
    case WORD_ARTICLE:
        return next_kind == WORD_COLOUR || next_kind == WORD_FORM;
    case WORD_TILE_NOUN:
        return *next && !is_digit(text_at(lexer, -1));
    default: /* "1 on square M51" */
        return before_square && lexicon_has("qwirkle/place", text_at(lexer, 0)) &&
               qwirkle_word_meaning(text_at(lexer, -1)).kind == WORD_TOWARDS;
    }
}

static int lex_word(Lexer *lexer)
{
    static const TokenKind KINDS[WORD_CORRECTION + 1] = {
        [WORD_COLOUR] = TOKEN_HALF_NAME,    [WORD_FORM] = TOKEN_HALF_NAME,
        [WORD_DIRECTION] = TOKEN_DIRECTION, [WORD_SWAP] = TOKEN_SWAP,
        [WORD_PASS] = TOKEN_PASS,           [WORD_ALL] = TOKEN_ALL,
    };
    Meaning meaning = qwirkle_word_meaning(text_at(lexer, 0));
    lexer->tokens->corrects |= meaning.kind == WORD_CORRECTION;
    if (!is_filler(lexer, meaning.kind))
        add(lexer, (Token){KINDS[meaning.kind], meaning.value});
    return 1;
}

static void lex_line(Lexer *lexer)
{
    static int (*const READERS[])(Lexer *) = {lex_square, lex_tile_name, lex_number, lex_digits,
                                              lex_word};
    *lexer->tokens = (Tokens){0};
    for (lexer->at = 0; word_at(lexer, 0) && !lexer->tokens->too_long;) {
        int used = 0;
        for (size_t i = 0; !used; i++)
            used = READERS[i](lexer);
        lexer->at += used;
    }
}

/* `words` come from typed_line_words and must outlive the tokens. With `as_ranges`, "1-4" gives
 * four numbers. */
static void qwirkle_tokens_read(const Table *table, const GArray *words, bool as_ranges,
                                Tokens *tokens)
{
    Lexer lexer = {table, words, as_ranges, .tokens = tokens};
    lex_line(&lexer);
    /* Anywhere else "142" is more likely a house or a telephone, and "51" is a row of the table. */
    bool may_open = !table->tile_count && words->len == 1 && strlen(text_at(&lexer, -1)) > 2;
    lexer.splits_digits = tokens->of_kind[TOKEN_SQUARE] || tokens->of_kind[TOKEN_SWAP] || may_open;
    if (lexer.splits_digits && tokens->of_kind[TOKEN_UNKNOWN])
        lex_line(&lexer);
}

static bool is_tile_token(Token token)
{
    return token.kind == TOKEN_NUMBER || token.kind == TOKEN_TILE;
}

static bool starts_as_move(const Table *table, const Tokens *tokens)
{
    const Token *items = tokens->items;
    if (items[0].kind == TOKEN_SWAP)
        return is_tile_token(items[1]);
    return is_tile_token(items[0]) && items[1].kind == TOKEN_SQUARE &&
           is_near(table, items[1].square);
}

/* "swpa 1 4", or "2 050" with a zero for the letter O. */
static bool has_one_slip(const Tokens *tokens, int tiles)
{
    const Token *first = &tokens->items[0], *last = &tokens->items[tokens->count - 1];
    if (tokens->of_kind[TOKEN_UNKNOWN] != 1)
        return false;
    if (first->kind == TOKEN_UNKNOWN)
        return tiles > 1 && strlen(first->word) > 2 && g_ascii_isalpha(*first->word);
    return tiles && is_tile_token(*first) && last->kind == TOKEN_UNKNOWN &&
           strlen(last->word) == 3 && strpbrk(last->word, "0123456789");
}

/* Whether the line looks like a try at a move, and not like prose. */
static bool qwirkle_tokens_are_attempt(const Table *table, const Tokens *tokens)
{
    const int *of_kind = tokens->of_kind;
    int tiles = of_kind[TOKEN_NUMBER] + of_kind[TOKEN_TILE], unknown = of_kind[TOKEN_UNKNOWN];
    int targets = of_kind[TOKEN_SWAP];
    for (int i = 0; i < tokens->count; i++)
        targets += tokens->items[i].kind == TOKEN_SQUARE && is_near(table, tokens->items[i].square);
    if (tokens->too_long)
        return false;
    if (!unknown)
        return tiles || targets || of_kind[TOKEN_PASS];
    if (!targets || !(tiles || of_kind[TOKEN_HALF_NAME]))
        return has_one_slip(tokens, tiles);
    return 2 * unknown < tokens->count || tokens->corrects || starts_as_move(table, tokens);
}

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
