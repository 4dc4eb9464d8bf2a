#include "engine/typed/terms.h"

#include <string.h>

#include "engine/typed.h"
#include "engine/typed/lexicon.h"

enum { LONGEST_PHRASE = 4 /* words */, LONGEST_WORD = 24 /* bytes; longer ones are unknown */ };

/* The lists are in templates/words/LANGUAGE/prose.txt. */
static const TermList COMMON[] = {
    {"prose/1", TERM_NUMBER, 1},
    {"prose/2", TERM_NUMBER, 2},
    {"prose/3", TERM_NUMBER, 3},
    {"prose/4", TERM_NUMBER, 4},
    {"prose/5", TERM_NUMBER, 5},
    {"prose/6", TERM_NUMBER, 6},
    {"prose/1st", TERM_ORDINAL, 1},
    {"prose/2nd", TERM_ORDINAL, 2},
    {"prose/3rd", TERM_ORDINAL, 3},
    {"prose/4th", TERM_ORDINAL, 4},
    {"prose/5th", TERM_ORDINAL, 5},
    {"prose/6th", TERM_ORDINAL, 6},
    {"prose/last", TERM_ORDINAL, 0},
    {"prose/piece", TERM_PIECE},
    {"prose/article", TERM_ARTICLE, 1},
    {"prose/all", TERM_ALL, 0},
    {"prose/both", TERM_ALL, 2},
    {"prose/range", TERM_RANGE},
    {"prose/mine", TERM_OWNER, 1},
    {"prose/yours", TERM_OWNER, 0},
    {"prose/north", TERM_SIDE, WAY_UP},
    {"prose/east", TERM_SIDE, WAY_RIGHT},
    {"prose/south", TERM_SIDE, WAY_DOWN},
    {"prose/west", TERM_SIDE, WAY_LEFT},
    {"prose/northeast", TERM_SIDE, WAY_UP | WAY_RIGHT},
    {"prose/southeast", TERM_SIDE, WAY_DOWN | WAY_RIGHT},
    {"prose/southwest", TERM_SIDE, WAY_DOWN | WAY_LEFT},
    {"prose/northwest", TERM_SIDE, WAY_UP | WAY_LEFT},
    {"prose/above", TERM_BESIDE, WAY_UP},
    {"prose/below", TERM_BESIDE, WAY_DOWN},
    {"prose/beside", TERM_BESIDE, ANY_WAY},
    {"prose/after", TERM_BESIDE, WAY_RIGHT | WAY_DOWN},
    {"prose/before", TERM_BESIDE, WAY_LEFT | WAY_UP},
    {"prose/between", TERM_BETWEEN, ANY_WAY},
    {"prose/up", TERM_HEADING, WAY_UP},
    {"prose/rightward", TERM_HEADING, WAY_RIGHT},
    {"prose/down", TERM_HEADING, WAY_DOWN},
    {"prose/leftward", TERM_HEADING, WAY_LEFT},
    {"prose/across", TERM_HEADING, WAY_LEFT | WAY_RIGHT},
    {"prose/upright", TERM_HEADING, WAY_UP | WAY_DOWN},
    {"prose/going", TERM_GOING},
    {"prose/of", TERM_OF},
    {"prose/from", TERM_FROM},
    {"prose/it", TERM_IT},
    {"prose/that", TERM_THAT},
    {"prose/there", TERM_THERE},
    {"prose/row", TERM_LINE, ANY_WAY},
    {"prose/column", TERM_LINE, WAY_UP | WAY_DOWN},
    {"prose/middle", TERM_MIDDLE},
    {"prose/not", TERM_NOT},
    {"prose/except", TERM_EXCEPT},
    {"prose/instead of", TERM_INSTEAD_OF},
    {"prose/keep", TERM_KEEP},
    {"prose/correction", TERM_CORRECTION},
    {"prose/or", TERM_OR},
    {"prose/pause", TERM_PAUSE},
    {"prose/play", TERM_PLAY},
    {"prose/filler", TERM_FILLER},
    {0},
};

typedef struct {
    GHashTable *meanings; /* an entry, to its TermList */
    GPtrArray *spelled;   /* the entries in which a slip is read through, in the lists' order */
    GArray *words, *terms;
    Square near;
    bool after_filler;
} Reader;

static bool names_a_piece(TermKind kind)
{
    return kind == TERM_COLOUR || kind == TERM_FORM;
}

/* An entry keeps its first meaning. */
static void learn(Reader *reader, const TermList *list)
{
    for (; list->list; list++) {
        g_autofree const char **entries = lexicon_entries(list->list);
        for (const char **entry = entries; *entry; entry++) {
            g_auto(GStrv) words = typed_words(*entry);
            g_autofree char *key = g_strjoinv(" ", words);
            if (g_hash_table_contains(reader->meanings, key))
                continue;
            if (!words[1] && (names_a_piece(list->kind) || list->kind == TERM_VERB ||
                              (list->kind >= TERM_SIDE && list->kind <= TERM_HEADING)))
                g_ptr_array_add(reader->spelled, key);
            g_hash_table_insert(reader->meanings, g_steal_pointer(&key), (void *)list);
        }
    }
}

static const TypedWord *word_at(const Reader *reader, guint at)
{
    return at < reader->words->len ? &g_array_index(reader->words, TypedWord, at) : NULL;
}

static const TermList *meaning_of(const Reader *reader, const char *entry)
{
    return g_hash_table_lookup(reader->meanings, entry);
}

static TermKind kind_at(const Reader *reader, guint at)
{
    const TypedWord *word = word_at(reader, at);
    const TermList *meaning = word ? meaning_of(reader, word->text) : NULL;
    return meaning ? meaning->kind : TERM_UNKNOWN;
}

static Term *last_term(const Reader *reader)
{
    return &g_array_index(reader->terms, Term, reader->terms->len - 1);
}

static void add(Reader *reader, Term term)
{
    Term *last = last_term(reader);
    if (term.kind == TERM_ARTICLE) {
        bool counts =
            last->kind == TERM_PIECE || last->kind == TERM_COLOUR || last->kind == TERM_OWNER;
        term.kind = counts && !reader->after_filler ? TERM_NUMBER : TERM_FILLER;
    }
    term.joined = !reader->after_filler;
    reader->after_filler = term.kind == TERM_FILLER;
    if (term.kind == TERM_PAUSE && last->kind == TERM_PAUSE)
        last->value |= term.value;
    else if (term.kind != TERM_FILLER)
        g_array_append_val(reader->terms, term);
}

static void add_meaning(Reader *reader, const TermList *meaning)
{
    add(reader, (Term){meaning->kind, meaning->value});
}

/* Whether one of these signs stands between a word and the one before. */
static bool follows_sign(const TypedWord *word, const char *signs)
{
    for (const char *at = word[-1].end; at < word->start; at++)
        if (strchr(signs, *at))
            return true;
    return false;
}

/* Each take_ function returns the number of words that it took from `at` on. */

static guint take_phrase(Reader *reader, guint at)
{
    g_autoptr(GString) entry = g_string_new(NULL);
    const TermList *longest = NULL;
    guint taken = 0;
    for (guint count = 1; count <= LONGEST_PHRASE; count++) {
        const TypedWord *word = word_at(reader, at + count - 1);
        if (!word || (count > 1 && follows_sign(word, ",;:!?\n")))
            break;
        g_string_append(g_string_append(entry, count > 1 ? " " : ""), word->text);
        if (meaning_of(reader, entry->str)) {
            longest = meaning_of(reader, entry->str);
            taken = count;
        }
    }
    /* "a quick one" */
    if (longest && longest->kind == TERM_NUMBER && longest->value == 1 &&
        !g_ascii_isdigit(*entry->str) && last_term(reader)->kind == TERM_UNKNOWN)
        return 0;
    if (longest)
        add_meaning(reader, longest);
    return taken;
}

/* "column P" and "row 48". */
static guint take_named_line(Reader *reader, guint at)
{
    const TypedWord *name = word_at(reader, at + 1);
    if (!name || kind_at(reader, at) != TERM_LINE || follows_sign(name, ",.;:!?\n"))
        return 0;
    bool is_row = g_ascii_isdigit(name->text[0]) && name->text[1];
    bool is_column =
        strlen(name->text) == 1 &&
        (g_ascii_isupper(*name->start) || meaning_of(reader, name[-1].text)->value != ANY_WAY);
    g_autofree char *whole = g_strconcat(is_row ? "a" : "", name->text, is_row ? "" : "50", NULL);
    Term term = {is_row ? TERM_ROW : TERM_COLUMN};
    if (!(is_row || is_column) || !square_read(whole, reader->near, &term.square))
        return 0;
    add(reader, term);
    return 2;
}

/* "M51" and "M 51". With one digit, as in "P4", it is more likely a piece. */
static guint take_square(Reader *reader, guint at)
{
    const TypedWord *word = word_at(reader, at), *next = word_at(reader, at + 1);
    bool apart = next && strlen(word->text) == 1 && g_ascii_isdigit(*next->text) && next->text[1];
    g_autofree char *name = g_strconcat(word->text, apart ? next->text : "", NULL);
    Term term = {TERM_SQUARE};
    if (!square_read(name, reader->near, &term.square) || !g_ascii_isdigit(name[strlen(name) - 2]))
        return 0;
    add(reader, term);
    return 1 + apart;
}

/* The "N" of "M50 N". */
static guint take_side_letter(Reader *reader, guint at)
{
    const TypedWord *word = word_at(reader, at);
    bool may = last_term(reader)->kind == TERM_SQUARE && strlen(word->text) == 1;
    for (Language language = 0; may && language < LANGUAGES; language++) {
        for (guint side = 0; side < 4; side++) {
            if (*word->start == lexicon_letter("prose/side letters", language, side)) {
                add(reader, (Term){TERM_HEADING, 1 << side});
                return 1;
            }
        }
    }
    return 0;
}

/* One word that is two: "reds", "eronder", "y4", "3op". */
static guint take_compound(Reader *reader, guint at)
{
    const char *word = word_at(reader, at)->text;
    for (size_t cut = strlen(word) > LONGEST_WORD ? 0 : strlen(word); cut-- > 1;) {
        g_autofree char *start = g_strndup(word, cut);
        const TermList *first = meaning_of(reader, start), *second = meaning_of(reader, word + cut);
        if (first && cut > 2 && (names_a_piece(first->kind) || first->kind == TERM_NUMBER) &&
            lexicon_has("prose/plural", word + cut)) {
            add(reader, (Term){first->kind, first->value, .plural = true});
            return 1;
        }
        if (first && second &&
            ((first->kind == TERM_THERE && second->kind >= TERM_SIDE && second->kind <= TERM_OF) ||
             (first->kind == TERM_COLOUR && second->kind == TERM_FORM) ||
             g_ascii_isdigit(word[cut - 1]) != g_ascii_isdigit(word[cut]))) {
            add_meaning(reader, first);
            add_meaning(reader, second);
            return 1;
        }
    }
    return 0;
}

static bool is_everyday_word(const char *word)
{
    static const char *const LISTS[] = {"doubt", "move",  "greeting", "courtesy",
                                        "topic", "plain", "time",     "name"};
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++)
        if (lexicon_has(LISTS[i], word))
            return true;
    return false;
}

/* A slip in a short word counts only in one half of a tile's name, beside the other half. */
static guint take_slip(Reader *reader, guint at)
{
    const char *word = word_at(reader, at)->text;
    if (strlen(word) < 3 || strlen(word) > LONGEST_WORD)
        return 0;
    TermKind half = kind_at(reader, at + 1) == TERM_FORM     ? TERM_COLOUR
                    : kind_at(reader, at - 1) == TERM_COLOUR ? TERM_FORM
                                                             : TERM_UNKNOWN;
    for (guint i = 0; i < reader->spelled->len; i++) {
        const char *entry = reader->spelled->pdata[i];
        if (*entry != *word || !typed_differs_by_a_slip(word, entry))
            continue;
        const TermList *meaning = meaning_of(reader, entry);
        if ((meaning->kind == half || typed_is_slip_for(word, entry)) && !is_everyday_word(word)) {
            add_meaning(reader, meaning);
            return 1;
        }
    }
    return 0;
}

static guint take_unknown(Reader *reader, guint at)
{
    add(reader, (Term){TERM_UNKNOWN});
    return 1;
}

/* "The first and the third tile" counts pieces, and "the star first" does not. */
static bool is_needed(const Term *term, const Term *after)
{
    if (term->kind == TERM_CORRECTION) /* "no time today" */
        return after->kind != TERM_UNKNOWN || !after->joined;
    if (term->kind == TERM_RANGE)
        return term[-1].kind == TERM_NUMBER && after->kind == TERM_NUMBER;
    return term->kind != TERM_ORDINAL || after->kind == TERM_PIECE ||
           (after->kind == TERM_NUMBER && after->joined &&
            (after->value == 1 || term_ends_clause(after + 1) || after[1].kind == TERM_PIECE ||
             after[1].kind == TERM_VERB)) ||
           (after->kind == TERM_PAUSE && after[1].kind == TERM_ORDINAL);
}

/* Works backwards, since whether a term is needed depends on those that are kept after it. */
static void drop_needless(GArray *terms)
{
    Term *all = (Term *)terms->data;
    guint kept = terms->len - 1;
    for (guint at = kept; at-- > 0;)
        if (is_needed(&all[at], &all[kept]))
            all[--kept] = all[at];
    g_array_remove_range(terms, 0, kept);
}

GArray *terms_read(const char *text, const TermList *lists, Square near)
{
    static guint (*const TAKERS[])(Reader *, guint) = {
        take_named_line, take_square, take_side_letter, take_phrase,
        take_compound,   take_slip,   take_unknown,
    };
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GHashTable) meanings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) spelled = g_ptr_array_new();
    g_autoptr(GArray) words = typed_line_words(valid);
    Reader reader = {meanings, spelled, words, g_array_new(false, true, sizeof(Term)), near};
    learn(&reader, lists);
    learn(&reader, COMMON);
    g_array_set_size(reader.terms, 1);
    for (guint at = 0, taken; at < words->len; at += taken) {
        const TypedWord *word = word_at(&reader, at);
        if (at && follows_sign(word, ",;:()&.!?\n"))
            add(&reader, (Term){TERM_PAUSE, follows_sign(word, ".!?")});
        taken = 0;
        for (size_t i = 0; !taken && i < G_N_ELEMENTS(TAKERS); i++)
            taken = TAKERS[i](&reader, at);
    }
    add(&reader, (Term){TERM_END});
    drop_needless(reader.terms);
    return reader.terms;
}

int terms_in_clause(const Term *term, TermKind kind)
{
    enum { REACH = 20 }; /* so that a clause without end takes no more time than its length */
    int count = 0;
    for (int i = 0; i < REACH && !term_ends_clause(term + i); i++)
        count += term[i].kind == kind;
    for (int i = 1; i < REACH && !term_ends_clause(term - i); i++)
        count += term[-i].kind == kind;
    return count;
}

static bool is_way(const Term *term)
{
    return term->kind >= TERM_SIDE && term->kind <= TERM_HEADING;
}

static bool starts_landmark(const Term *term)
{
    return names_a_piece(term->kind) || term->kind == TERM_OWNER || term->kind == TERM_SQUARE;
}

static void add_way(Bearing *bearing, const Term *term)
{
    /* "left to right" */
    bearing->is_heading |=
        term->kind == TERM_HEADING ||
        (way_is_single(term->value) && bearing->ways == way_opposite(term->value));
    bearing->ways = bearing->ways & term->value ? bearing->ways & term->value : term->value;
    if (term->kind == TERM_SIDE || way_is_single(term->value))
        bearing->named = (bearing->named & ~way_opposite(term->value)) | term->value;
    bearing->takes_landmark = term->kind == TERM_BESIDE || term->kind == TERM_BETWEEN;
    bearing->between |= term->kind == TERM_BETWEEN;
}

const Term *terms_read_bearing(const Term *at, Bearing *bearing)
{
    enum { LONGEST = 10 };
    *bearing = (Bearing){0};
    const Term *term = at;
    for (; term->kind >= TERM_SIDE && term - at < LONGEST; term++) {
        /* "going down under the red circle" is two, and so is "under it going left". */
        if (bearing->ways &&
            (bearing->is_heading ? term->kind == TERM_BESIDE && starts_landmark(term + 1)
                                 : bearing->refers_back &&
                                       (term->kind == TERM_GOING || term->kind == TERM_HEADING)))
            break;
        if (is_way(term))
            add_way(bearing, term);
        else if (term->kind == TERM_GOING) /* but not in "naar de plek onder geel 4" */
            bearing->is_heading |= term[1].joined || term[1].kind != TERM_BESIDE;
        else if (term->kind == TERM_OF)
            bearing->takes_landmark = bearing->ways;
        else if (term->kind == TERM_THERE)
            bearing->refers_back = true;
        else if (term->kind == TERM_IT || !(starts_landmark(term + 1) && term[1].joined))
            bearing->refers_back |= bearing->ways;
    }
    bearing->takes_landmark &= !bearing->refers_back && !bearing->is_heading;
    return bearing->ways ? term : at;
}
