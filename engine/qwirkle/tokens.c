#include "engine/qwirkle/tokens.h"

#include "engine/typed/lexicon.h"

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

void qwirkle_tokens_read(const Table *table, const GArray *words, bool as_ranges, Tokens *tokens)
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

bool qwirkle_tokens_are_attempt(const Table *table, const Tokens *tokens)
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
