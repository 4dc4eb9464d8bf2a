#include "engine/kwantum/vocabulary.h"

#include "engine/kwantum/text.h"
#include "engine/typed/lexicon.h"

const char *const KWANTUM_VERB_LISTS[ACTION_KINDS] = {
    [ACTION_LAY] = "kwantum/lay",   [ACTION_TURN] = "kwantum/turn",
    [ACTION_STEP] = "kwantum/step", [ACTION_SWAP] = "kwantum/swap",
    [ACTION_SPIN] = "kwantum/spin", [ACTION_MIRROR] = "kwantum/mirror",
    [ACTION_PUT] = "kwantum/put",
};
const char *const KWANTUM_HEADING_LISTS[HEADINGS] = {
    "kwantum/north", "kwantum/northeast", "kwantum/east", "kwantum/southeast",
    "kwantum/south", "kwantum/southwest", "kwantum/west", "kwantum/northwest",
};
static const char *const VALUE_LISTS[VALUES] = {"kwantum/1", "kwantum/2", "kwantum/3",
                                                "kwantum/4", "kwantum/5", "kwantum/6"};

enum { NEARBY = 2 * PIECES }; /* squares further from a field than this play no part */

typedef struct {
    const KwantumView *view;
    char *const *words;
    Mentions found;
} Reader;

static int find_word(const char *word, const char *const *lists, int count)
{
    for (int i = 0; word && i < count; i++)
        if (lexicon_has(lists[i], word))
            return i;
    return -1;
}

static bool read_number(const char *word, int *number)
{
    gint64 value = 0;
    bool read =
        word && g_ascii_string_to_signed(word, 10, -FARTHEST_SQUARE, FARTHEST_SQUARE, &value, NULL);
    *number = (int)value;
    return read;
}

/* Names of squares go round, so they are read near the field of the piece that was named. */
static Square field_anchor(const Reader *reader)
{
    const Kwantum *game = &reader->view->game;
    int piece = reader->found.piece_count ? reader->found.pieces[0] : 0;
    Pieces lying = game->table.laid & field_of(&game->rules, piece);
    return lying ? game->table.at[first_piece(lying)] : (Square){0};
}

static void add_piece(Mentions *found, bool purple, int value)
{
    if (found->piece_count < MOST_NAMED)
        found->pieces[found->piece_count] = value - 1 + (purple ? VALUES : 0);
    found->piece_count++;
}

static void add_square(Mentions *found, Square square)
{
    if (found->square_count < MOST_NAMED)
        found->squares[found->square_count] = square;
    found->square_count++;
}

static bool is_nearby(const Reader *reader, Square square)
{
    Square away = square_minus(square, field_anchor(reader));
    return ABS(away.x) <= NEARBY && ABS(away.y) <= NEARBY;
}

/* "P3" is a square only where a square is due and the play has drifted that far. */
static bool is_nearby_square(const Reader *reader, const char *word)
{
    Square square;
    unsigned of_two = 1U << ACTION_SWAP | 1U << ACTION_SPIN;
    return reader->found.piece_count && !(reader->found.verbs & of_two) &&
           square_read(word, field_anchor(reader), &square) && is_nearby(reader, square);
}

/* Each take_ function returns the number of words that it took from `at` on. */

static int take_piece(Reader *reader, char *const *at)
{
    size_t letters = strcspn(*at, "0123456789");
    g_autofree char *set = g_strndup(*at, letters);
    bool purple = lexicon_has("kwantum/purple", set), joined = (*at)[letters];
    if ((!purple && !lexicon_has("kwantum/yellow", set)) || is_nearby_square(reader, *at))
        return 0;

    const char *digit = joined ? *at + letters : at[1];
    int value = find_word(digit, VALUE_LISTS, VALUES) + 1;
    if (value)
        add_piece(&reader->found, purple, value);
    else if (digit && g_ascii_isdigit(digit[0]) && !digit[1])
        reader->found.bad_piece = *at;
    else
        return 0;
    return joined ? 1 : 2;
}

static int take_spin(Reader *reader, char *const *at)
{
    int before = lexicon_has("kwantum/spin noun", at[0]);
    bool black = lexicon_has("kwantum/black", at[before]);
    if (!black && !lexicon_has("kwantum/white", at[before]))
        return 0;
    reader->found.spin = black ? SPIN_BLACK : SPIN_WHITE;
    reader->found.spin_count++;
    bool named = before || lexicon_has("kwantum/spin noun", at[1]);
    reader->found.bare_spin |= !named;
    return named ? 2 : 1;
}

static int take_verb(Reader *reader, char *const *at)
{
    g_autofree char *pair = g_strjoin(" ", at[0], at[1], NULL);
    if (at[1] && lexicon_has("kwantum/no verb", pair))
        return 2;
    int kind = find_word(*at, KWANTUM_VERB_LISTS, ACTION_KINDS);
    if (kind < 0)
        return 0;
    if (kind == ACTION_PUT)
        reader->found.vague_verb = true;
    else
        reader->found.verbs |= 1U << kind;
    reader->found.opens_with_verb |= at == reader->words;
    return 1;
}

static bool is_square_word(char *const *at)
{
    g_autofree char *joined = at[0] ? g_strconcat(at[0], at[1], NULL) : NULL;
    Square square;
    return at[0] &&
           (square_read(at[0], (Square){0}, &square) || square_read(joined, (Square){0}, &square));
}

/* These words add nothing to a move that they fit. */
static int take_hint(Reader *reader, char *const *at)
{
    Mentions *found = &reader->found;
    bool *hint = lexicon_has("kwantum/facing", *at)    ? &found->facing
                 : lexicon_has("kwantum/quarter", *at) ? &found->quarter
                 : lexicon_has("kwantum/twin", *at)    ? &found->twin
                                                       : NULL;
    if (hint)
        *hint = true;
    else if (lexicon_has("kwantum/from", *at))
        found->from_place |= found->piece_count > 0;
    else
        return 0;
    return 1;
}

static int take_filler(Reader *reader, char *const *at)
{
    int row = 0; /* the "a" of "A 51" is a column */
    bool is_letter = g_ascii_isalpha(**at) && !(*at)[1];
    return lexicon_has("kwantum/filler", *at) &&
           !(is_letter && read_number(at[1], &row) && row >= 10);
}

/* "M51", "M 51" or "0,1". Before any piece, a far one such as "A4" is just a word. */
static int take_square(Reader *reader, char *const *at)
{
    Square square;
    int taken = 2, row = 0;
    g_autofree char *joined = g_strconcat(at[0], at[1], NULL);
    if (square_read(at[0], field_anchor(reader), &square))
        taken = 1;
    else if (read_number(at[0], &square.x))
        taken = reader->found.piece_count && read_number(at[1], &square.y) ? 2 : 0;
    else if (!read_number(at[1], &row) || row < 10 ||
             !square_read(joined, field_anchor(reader), &square))
        taken = 0;
    if (!taken || (!reader->found.piece_count && !is_nearby(reader, square)))
        return 0;
    add_square(&reader->found, square);
    return taken;
}

/* The heading between north or south and east or west, or -1. */
static int join_headings(int first, int second)
{
    for (int heading = 1; first >= 0 && second >= 0 && heading < HEADINGS; heading += 2)
        if (first % 2 == 0 && second % 2 == 0 &&
            same_square(heading_offset(heading),
                        square_plus(heading_offset(first), heading_offset(second))))
            return heading;
    return -1;
}

/* Letters count only after a piece, since "no" and "zo" also open sentences. */
static int take_heading(Reader *reader, char *const *at)
{
    int heading = find_word(at[0], KWANTUM_HEADING_LISTS, HEADINGS);
    if (heading < 0 || (strlen(*at) <= 2 && !reader->found.piece_count))
        return 0;
    int joined = join_headings(heading, find_word(at[1], KWANTUM_HEADING_LISTS, HEADINGS));
    reader->found.heading = joined >= 0 ? joined : heading;
    reader->found.heading_count++;
    char *const *next = at + (joined >= 0 ? 2 : 1);
    reader->found.beside_square |= *next && is_square_word(next + lexicon_has("kwantum/of", *next));
    return (int)(next - at);
}

/* One lays only one's own set, so there the value is enough, as the hand shows it. */
static int take_number(Reader *reader, char *const *at)
{
    int value = 0;
    if (!read_number(*at, &value) || value < 1 || value > VALUES)
        return 0;
    if (reader->found.verbs == 1U << ACTION_LAY && !reader->found.piece_count)
        add_piece(&reader->found, reader->view->seat == 2, value);
    else
        reader->found.number_count++;
    return 1;
}

static int take_unknown(Reader *reader, char *const *at)
{
    if (!reader->found.unknown_count++)
        reader->found.unknown = *at;
    return 1;
}

/* "mirror spin" is a mirror, and "spin wissel" a spin. */
static unsigned without_parts(unsigned verbs)
{
    if (verbs & 1U << ACTION_SPIN)
        verbs &= ~(1U << ACTION_SWAP);
    if (verbs & 1U << ACTION_MIRROR)
        verbs &= ~(1U << ACTION_SPIN);
    return verbs;
}

Mentions kwantum_find_mentions(const KwantumView *view, char *const *words)
{
    static int (*const TAKERS[])(Reader *, char *const *) = {
        take_piece,  take_spin,    take_verb,   take_hint,    take_filler,
        take_square, take_heading, take_number, take_unknown,
    };
    Reader reader = {view, words};
    for (char *const *at = words; *at;) {
        int taken = 0;
        for (size_t i = 0; !taken; i++)
            taken = TAKERS[i](&reader, at);
        at += taken;
    }
    reader.found.verbs = without_parts(reader.found.verbs);
    return reader.found;
}

bool kwantum_is_move_word(const char *word)
{
    static const char *const OTHERS[] = {"kwantum/white",  "kwantum/black",  "kwantum/yellow",
                                         "kwantum/purple", "kwantum/facing", "kwantum/quarter",
                                         "kwantum/twin"};
    return find_word(word, KWANTUM_VERB_LISTS, ACTION_KINDS) >= 0 ||
           find_word(word, KWANTUM_HEADING_LISTS, HEADINGS) >= 0 ||
           find_word(word, OTHERS, G_N_ELEMENTS(OTHERS)) >= 0;
}
