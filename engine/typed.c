#include "engine/typed.h"

#include <string.h>

#include "engine/game.h"
#include "engine/play.h"
#include "engine/typed/attempt.h"

/* The legal moves that look most like something that is not one. */
/* Moves are compared as words, so this knows no game. */

/* These bound the time, whatever the text and the position. */
enum { MOST_MOVES_TRIED = 2000, MOST_WORDS = 20, LONGEST_WORD = 12 };

enum { NEAREST = 3, UNLIKE = 100 };

typedef struct {
    Move move;
    int distance;
} Candidate;

typedef struct {
    const GameKind *kind;
    const View *view;
    GStrv typed;
    bool verbless; /* a whole move was typed without a verb, so one with a verb is another kind */
    GHashTable *distances; /* a move's word, to its distance from each typed word */
    int tried, found;
    Candidate best[NEAREST + 1];
} Search;

/* Levenshtein's distance as a share of the longer word, from 0 to UNLIKE. */
static int word_distance(const char *a, const char *b)
{
    int a_length = (int)strnlen(a, LONGEST_WORD), b_length = (int)strnlen(b, LONGEST_WORD);
    int row[LONGEST_WORD + 1];
    for (int j = 0; j <= b_length; j++)
        row[j] = j;
    for (int i = 1; i <= a_length; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= b_length; j++) {
            int changed = diagonal + (a[i - 1] != b[j - 1]);
            diagonal = row[j];
            row[j] = MIN(changed, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return UNLIKE * row[b_length] / MAX(1, MAX(a_length, b_length));
}

static const int *distances_of(Search *search, const char *word)
{
    int *distances = g_hash_table_lookup(search->distances, word);
    if (distances)
        return distances;
    distances = g_new0(int, MOST_WORDS);
    for (int i = 0; i < MOST_WORDS && search->typed[i]; i++)
        distances[i] = word_distance(search->typed[i], word);
    g_hash_table_insert(search->distances, g_strdup(word), distances);
    return distances;
}

/* Lowers each typed word's distance to that of its best match in `text`. Returns how much of
 * `text` was not typed. */
static int match_words(Search *search, const char *text, int missing[MOST_WORDS])
{
    g_auto(GStrv) words = typed_words(text);
    int extra = 0;
    for (char **word = words; *word; word++) {
        const int *distances = distances_of(search, *word);
        int least = UNLIKE;
        for (int i = 0; i < MOST_WORDS && search->typed[i]; i++) {
            missing[i] = MIN(missing[i], distances[i]);
            least = MIN(least, distances[i]);
        }
        extra += least;
    }
    return extra;
}

/* Negative if the move shares no whole word with what was typed. */
static int move_distance(Search *search, const Move *move)
{
    int missing[MOST_WORDS], distance = G_MAXINT;
    for (int i = 0; i < MOST_WORDS; i++)
        missing[i] = UNLIKE;
    g_autoptr(GString) text = g_string_new(NULL);
    for (Language language = 0; language < LANGUAGES; language++) {
        search->kind->write_typed(search->view, move, language, g_string_truncate(text, 0));
        int extra = match_words(search, text->str, missing);
        distance = MIN(distance, extra);
    }
    /* Canonical text names what typed text may only number. Its own numbers are coordinates. */
    search->kind->write_move(move, MOVE_CANONICAL, g_string_truncate(text, 0));
    match_words(search, g_strdelimit(text->str, "0123456789", ' '), missing);
    bool related = false;
    for (int i = 0; i < MOST_WORDS && search->typed[i]; i++) {
        distance += 2 * missing[i];
        related |= !missing[i];
    }
    return related ? distance : -1;
}

static bool starts_with_verb(const GameKind *kind, const View *view, const Move *move)
{
    g_autoptr(GString) text = g_string_new(NULL);
    kind->write_typed(view, move, LANGUAGE_EN, text);
    return g_ascii_isalpha(text->str[0]);
}

static bool consider(const Move *move, void *data)
{
    Search *search = data;
    bool other_kind = search->verbless && starts_with_verb(search->kind, search->view, move);
    Candidate candidate = {*move, other_kind ? -1 : move_distance(search, move)};
    if (candidate.distance >= 0) {
        int at = search->found;
        for (; at > 0 && search->best[at - 1].distance > candidate.distance; at--)
            search->best[at] = search->best[at - 1];
        search->best[at] = candidate;
        search->found = MIN(search->found + 1, NEAREST);
    }
    return ++search->tried < MOST_MOVES_TRIED;
}

/* Adds up to three to `moves`, an array of Move, nearest first. */
static void typed_add_nearest(const GameKind *kind, const View *view, const char *text,
                              bool verbless, GArray *moves)
{
    g_auto(GStrv) typed = typed_words(text);
    g_autoptr(GHashTable) distances =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Search search = {kind, view, typed, verbless, distances};
    kind->each_move(view, consider, &search);
    for (int i = 0; i < search.found; i++)
        g_array_append_val(moves, search.best[i].move);
}

/* Lines that try to be a move and follow each other are a passage. A passage reads as one move, or
 * line by line if each line is legal. A move is played only if exactly one move results, without
 * ambiguity.
 */

/* These bound the time that a long text takes. */
enum { MOST_LINES_JOINED = 14, MOST_READINGS = 12 };

typedef struct {
    const GameKind *kind;
    const View *view;
    GArray *moves;      /* the legal readings, each once */
    GPtrArray *passage; /* of Attempt, each once */
    GString *all;       /* every passage, joined */
    Attempt *failure;   /* the first that no reading accounts for */
} Reader;

static void add_reading(Reader *reader, const Attempt *attempt)
{
    if (attempt->outcome != ATTEMPT_LEGAL || reader->moves->len == MOST_READINGS)
        return;
    for (guint i = 0; i < reader->moves->len; i++)
        if (memcmp(&g_array_index(reader->moves, Move, i), &attempt->move, sizeof(Move)) == 0)
            return;
    g_array_append_val(reader->moves, attempt->move);
}

/* Whether the text is a legal move. */
static bool try_reading(Reader *reader, const char *text)
{
    g_autoptr(Attempt) attempt = attempt_read(reader->kind, reader->view, text);
    add_reading(reader, attempt);
    return attempt->outcome == ATTEMPT_LEGAL;
}

static char *join_passage(const GPtrArray *passage)
{
    GString *joined = g_string_new(NULL);
    for (guint i = 0; passage->len <= MOST_LINES_JOINED && i < passage->len; i++)
        g_string_append_printf(joined, "%s%s", i ? " " : "", ((Attempt *)passage->pdata[i])->text);
    return g_string_free(joined, false);
}

static const Attempt *first_failure(const GPtrArray *passage)
{
    for (guint i = 0; i < passage->len; i++)
        if (((Attempt *)passage->pdata[i])->outcome != ATTEMPT_LEGAL)
            return passage->pdata[i];
    return NULL;
}

/* `next` is the line of prose that follows, or NULL. It may end the move: "1 4 M51", "right". */
static void end_passage(Reader *reader, const char *next)
{
    if (!reader->passage->len)
        return;
    g_autofree char *text = join_passage(reader->passage);
    g_autofree char *longer = next ? g_strjoin(" ", text, next, NULL) : NULL;
    g_autoptr(Attempt) joined = attempt_read(reader->kind, reader->view, text);
    const Attempt *failure = first_failure(reader->passage);
    g_string_append_printf(reader->all, " %s", text);

    add_reading(reader, joined);
    bool one_move = (longer && try_reading(reader, longer)) || joined->outcome == ATTEMPT_LEGAL;
    for (guint i = 0; (!one_move || !failure) && i < reader->passage->len; i++)
        add_reading(reader, reader->passage->pdata[i]);
    if (!one_move && failure && !reader->failure)
        reader->failure = joined->outcome == ATTEMPT_ILLEGAL
                              ? g_steal_pointer(&joined)
                              : attempt_read(reader->kind, reader->view, failure->text);
    g_ptr_array_set_size(reader->passage, 0);
}

static bool passage_has(const GPtrArray *passage, const Attempt *attempt)
{
    for (guint i = 0; i < MIN(passage->len, MOST_LINES_JOINED); i++)
        if (g_ascii_strcasecmp(((Attempt *)passage->pdata[i])->text, attempt->text) == 0)
            return true;
    return false;
}

/* A blank line doesn't end a passage, since some mail programs put one after every line. */
static void read_line(Reader *reader, const char *line)
{
    g_autoptr(Attempt) attempt = attempt_read(reader->kind, reader->view, line);
    if (attempt->outcome == ATTEMPT_ASIDE || attempt->outcome == ATTEMPT_PROSE)
        end_passage(reader, attempt->text);
    else if (attempt->outcome != ATTEMPT_BLANK && !passage_has(reader->passage, attempt))
        g_ptr_array_add(reader->passage, g_steal_pointer(&attempt));
}

static void read_lines(Reader *reader, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) line = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool breaks = (character >= '\n' && character <= '\r') || character == 0x85 ||
                      character == 0x2028 || character == 0x2029;
        if (breaks)
            read_line(reader, line->str);
        line = breaks ? g_string_truncate(line, 0) : g_string_append_unichar(line, character);
    }
    read_line(reader, line->str);
    end_passage(reader, NULL);
}

/* Whether the failed line is a choice between legal moves: "1 M51 or 2 M52". */
static bool try_alternatives(Reader *reader)
{
    g_auto(GStrv) parts = attempt_alternatives(reader->failure);
    bool all_legal = parts[1];
    for (char **part = parts; parts[1] && *part; part++)
        all_legal &= try_reading(reader, *part);
    return all_legal && reader->moves->len > 1;
}

static void add_nearest(Reader *reader)
{
    const Attempt *failure = reader->failure;
    g_autoptr(GString) text = g_string_new(NULL);
    if (failure->outcome == ATTEMPT_ILLEGAL)
        reader->kind->write_typed(reader->view, &failure->move, LANGUAGE_EN, text);
    typed_add_nearest(reader->kind, reader->view, text->len ? text->str : failure->text,
                      g_ascii_isdigit(text->str[0]), reader->moves);
}

static GError *explain_failure(Reader *reader)
{
    GError *error = NULL;
    bool beside_a_move = reader->moves->len;
    if (!reader->failure || try_alternatives(reader)) {
        refuse(&error, REFUSED_UNREADABLE, "typed.several", NULL);
    } else if (beside_a_move) {
        refuse(&error, REFUSED_UNREADABLE, "typed.doubt", "{s:O}", "reason",
               refusal_phrase(reader->failure->error));
    } else {
        error = g_steal_pointer(&reader->failure->error);
    }
    try_reading(reader, reader->all->str); /* a move with prose in the middle of it */
    return error;
}

/* Keeps the readings that the game itself gave for an ambiguous line. */
static void attach_readings(Reader *reader, json_t *said)
{
    if (json_array_size(json_object_get(said, "readings")))
        return;
    if (!reader->moves->len)
        add_nearest(reader);
    json_auto_t *readings = json_array();
    for (guint i = 0; i < reader->moves->len; i++)
        json_array_append_new(readings, move_typed(reader->kind, reader->view,
                                                   &g_array_index(reader->moves, Move, i)));
    if (reader->moves->len)
        json_object_set(said, "readings", readings);
}

bool typed_read(const GameKind *kind, const View *view, const char *text, Move *move,
                GError **error)
{
    g_autoptr(GArray) moves = g_array_new(false, false, sizeof(Move));
    g_autoptr(GPtrArray) passage = g_ptr_array_new_with_free_func((GDestroyNotify)attempt_free);
    g_autoptr(GString) all = g_string_new(NULL);
    Reader reader = {kind, view, moves, passage, all};
    read_lines(&reader, text);
    g_autoptr(Attempt) failure = reader.failure;
    if (!failure && !moves->len)
        return refuse(error, REFUSED_UNREADABLE, "typed.no_move", NULL);
    if (!failure && moves->len == 1) {
        *move = g_array_index(moves, Move, 0);
        return true;
    }
    GError *refusal = explain_failure(&reader);
    attach_readings(&reader, refusal_phrase(refusal));
    g_propagate_error(error, refusal);
    return false;
}
