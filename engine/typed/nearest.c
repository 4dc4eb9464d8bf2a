/* Moves are compared as words, so this knows no game. */
#include "engine/typed/nearest.h"

#include <string.h>

#include "engine/typed.h"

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

static bool consider(const Move *move, void *data)
{
    Search *search = data;
    Candidate candidate = {*move, move_distance(search, move)};
    if (candidate.distance >= 0) {
        int at = search->found;
        for (; at > 0 && search->best[at - 1].distance > candidate.distance; at--)
            search->best[at] = search->best[at - 1];
        search->best[at] = candidate;
        search->found = MIN(search->found + 1, NEAREST);
    }
    return ++search->tried < MOST_MOVES_TRIED;
}

void typed_add_nearest(const GameKind *kind, const View *view, const char *text, GArray *moves)
{
    g_auto(GStrv) typed = typed_words(text);
    g_autoptr(GHashTable) distances =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Search search = {kind, view, typed, distances};
    kind->each_move(view, consider, &search);
    for (int i = 0; i < search.found; i++)
        g_array_append_val(moves, search.best[i].move);
}
