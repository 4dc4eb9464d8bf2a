#include "engine/kwantum/text.h"

#include "engine/kwantum/vocabulary.h"
#include "engine/typed/lexicon.h"

/* The words of canonical text. */
static const char *const VERBS[ACTION_KINDS] = {"lay",  "turn",   "step", "swap",
                                                "spin", "mirror", "put"};
static const char *const HEADING_CODES[HEADINGS] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
static const char *const SPIN_WORDS[2] = {"white", "black"};

static const char *const SPIN_LISTS[2] = {"kwantum/white", "kwantum/black"};

PieceCode kwantum_piece_code(int piece, Language language)
{
    char set = "YP"[is_purple(piece)]; /* canonical */
    if (language != LANGUAGE_EN)
        set = lexicon_letter("kwantum/set letters", language, is_purple(piece));
    return (PieceCode){{set, (char)('0' + value_of(piece))}};
}

static void add_word(GString *out, const char *word)
{
    g_string_append(g_string_append_c(out, ' '), word);
}

typedef struct {
    const char *verb, *square, *heading, *spin;
} ActionWords;

static int heading_in(const Action *action)
{
    return action->kind == ACTION_STEP ? action->heading : 2 * action->facing;
}

static void write_words(const Action *action, Language language, ActionWords words, GString *out)
{
    g_string_append(out, words.verb);
    add_word(out, kwantum_piece_code(action->piece, language).text);
    if (names_two(action))
        add_word(out, kwantum_piece_code(action->other, language).text);
    if (names_square(action))
        add_word(out, words.square);
    if (names_square(action) || action->kind == ACTION_STEP)
        add_word(out, words.heading);
    if (action->spin)
        add_word(out, words.spin);
}

void kwantum_write_action(const Action *action, GString *out)
{
    char square[32] = "";
    if (names_square(action))
        g_snprintf(square, sizeof square, "%d,%d", action->square.x, action->square.y);
    ActionWords words = {VERBS[action->kind], square, HEADING_CODES[heading_in(action)],
                         SPIN_WORDS[action->spin == SPIN_BLACK]};
    write_words(action, LANGUAGE_EN, words, out);
}

void kwantum_write_typed(const Action *action, Language language, GString *out)
{
    SquareName square = square_name(action->square);
    ActionWords words = {lexicon_usual(KWANTUM_VERB_LISTS[action->kind], language), square.text,
                         lexicon_usual(KWANTUM_HEADING_LISTS[heading_in(action)], language),
                         lexicon_usual(SPIN_LISTS[action->spin == SPIN_BLACK], language)};
    write_words(action, language, words, out);
}

static void write_placed(const Table *table, int piece, GString *out)
{
    g_string_append_printf(out, "%s@%d,%d:%s:%c", kwantum_piece_code(piece, LANGUAGE_EN).text,
                           table->at[piece].x, table->at[piece].y,
                           HEADING_CODES[2 * table->facing[piece]],
                           holds(table->black, piece) ? 'b' : 'w');
}

void kwantum_write_table(const Table *table, GString *out)
{
    for (EACH_PIECE(piece, table->laid)) {
        if (piece != first_piece(table->laid))
            g_string_append_c(out, ' ');
        write_placed(table, piece, out);
    }
}

/* The readers below never fail: what they don't know reads as zero. Writing the result out again
 * then shows whether the text was canonical. */

static int read_word(const char *word, const char *const *known, int count)
{
    for (int i = 0; i < count; i++)
        if (g_str_equal(word, known[i]))
            return i;
    return 0;
}

static int read_piece(const char *word)
{
    if (!word[0] || word[1] < '1' || word[1] > '6')
        return 0;
    return word[1] - '1' + (word[0] == 'P' ? VALUES : 0);
}

static int read_coordinate(const char *text)
{
    gint64 value = g_ascii_strtoll(text, NULL, 10);
    return value < -FARTHEST_SQUARE || value > FARTHEST_SQUARE ? 0 : (int)value;
}

static Square read_square(const char *word)
{
    const char *comma = strchr(word, ',');
    return (Square){read_coordinate(word), comma ? read_coordinate(comma + 1) : 0};
}

static const char *word_at(GStrv words, guint index)
{
    return index < g_strv_length(words) ? words[index] : "";
}

static Action read_action(GStrv words)
{
    Action action = {read_word(word_at(words, 0), VERBS, ACTION_KINDS),
                     read_piece(word_at(words, 1))};
    if (names_two(&action))
        action.other = read_piece(word_at(words, 2));
    if (action.kind == ACTION_STEP)
        action.heading = read_word(word_at(words, 2), HEADING_CODES, HEADINGS);
    if (names_square(&action)) {
        action.square = read_square(word_at(words, 2));
        action.facing = read_word(word_at(words, 3), HEADING_CODES, HEADINGS) / 2;
    }
    if (action.kind == ACTION_LAY && *word_at(words, 4))
        action.spin = SPIN_WHITE + read_word(word_at(words, 4), SPIN_WORDS, 2);
    return action;
}

bool kwantum_parse_action(const char *text, Action *action)
{
    g_auto(GStrv) words = g_strsplit(text, " ", 5);
    g_autoptr(GString) again = g_string_sized_new(31);
    *action = read_action(words);
    kwantum_write_action(action, again);
    return g_str_equal(text, again->str);
}

int kwantum_parse_placed(const char *text, Table *table)
{
    g_auto(GStrv) words = g_strsplit_set(text, "@:", 4);
    int piece = read_piece(word_at(words, 0));
    table->at[piece] = read_square(word_at(words, 1));
    table->facing[piece] = read_word(word_at(words, 2), HEADING_CODES, HEADINGS) / 2;
    table->laid |= only(piece);
    table->black &= ~only(piece);
    if (*word_at(words, 3) == 'b')
        table->black |= only(piece);

    g_autoptr(GString) again = g_string_new(NULL);
    write_placed(table, piece, again);
    return g_str_equal(text, again->str) ? piece : NO_PIECE;
}
