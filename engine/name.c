#include "engine/name.h"

#include <stdlib.h>
#include <string.h>

#include "engine/refusal.h"

enum { MOST_RESEMBLING = 5, SHORTEST_WITH_SLIP = 4, LONGEST_WITH_SLIP = 60 };

/* Spaces, and the letters and symbols that fonts draw as one. */
static bool is_blank(gunichar letter)
{
    return g_unichar_isspace(letter) || letter == 0x115f || letter == 0x1160 || letter == 0x2800 ||
           letter == 0x3164 || letter == 0xffa0 || letter == 0x1d159;
}

/* Joiners, variation selectors, tags and the like. */
static bool is_unseen(gunichar letter)
{
    return g_unichar_type(letter) == G_UNICODE_FORMAT || letter == 0x34f || letter == 0x17b4 ||
           letter == 0x17b5 || (letter >= 0x180b && letter <= 0x180f) || letter == 0x2065 ||
           (letter >= 0xfe00 && letter <= 0xfe0f) || (letter >= 0xfff0 && letter <= 0xfff8) ||
           (letter >= 0xe0000 && letter <= 0xe0fff);
}

/* Cyrillic and Greek letters, and some others, that have the shape of an ASCII character. */
static gunichar ascii_twin(gunichar letter)
{
    static const char *const TWINS[][2] = {
        {"АВЕЅІЈКМНОРСТХУаеѕіјорсухһԁԛԝӏ", "ABESIJKMHOPCTXYaesijopcyxhdqwl"},
        {"ΑΒΕΖΗΙΚΜΝΟΡΤΥΧονɑɡ", "ABEZHIKMNOPTYXovag"},
        {"’‘ʼ‐–—−", "'''----"},
    };
    for (size_t i = 0; letter > 0x7f && i < G_N_ELEMENTS(TWINS); i++) {
        const char *at = g_utf8_strchr(TWINS[i][0], -1, letter);
        if (at)
            return (gunichar)TWINS[i][1][g_utf8_pointer_to_offset(TWINS[i][0], at)];
    }
    return letter;
}

static void append_after_gap(GString *text, gunichar letter, bool *gap)
{
    if (*gap && text->len)
        g_string_append_c(text, ' ');
    g_string_append_unichar(text, letter);
    *gap = false;
}

char *name_look(const char *name)
{
    g_autofree char *split = g_utf8_normalize(name, -1, G_NORMALIZE_ALL);
    g_autoptr(GString) seen = g_string_new(NULL);
    bool gap = false, shows = false;
    for (const char *at = split; at && *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (is_blank(letter)) {
            gap = true;
        } else if (!is_unseen(letter)) {
            /* Within a word, a capital I passes for an l. */
            bool as_l =
                letter == 'I' && !gap && seen->len && g_ascii_islower(seen->str[seen->len - 1]);
            append_after_gap(seen, as_l ? 'l' : ascii_twin(letter), &gap);
            shows = shows || !g_unichar_ismark(letter);
        }
    }
    g_autofree char *folded = g_utf8_casefold(shows ? seen->str : "", -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_ALL_COMPOSE);
}

/* The accents that Unicode does not separate from their letter. */
static gunichar without_stroke(gunichar letter)
{
    static const char STROKED[] = "øłđħı", PLAIN[] = "oldhi";
    const char *at = letter > 0x7f ? g_utf8_strchr(STROKED, -1, letter) : NULL;
    return at ? (gunichar)PLAIN[g_utf8_pointer_to_offset(STROKED, at)] : letter;
}

char *name_plain(const char *name)
{
    g_autofree char *folded = g_utf8_casefold(name, -1);
    g_autofree char *split = g_utf8_normalize(folded, -1, G_NORMALIZE_ALL);
    GString *plain = g_string_new(NULL);
    bool gap = false;
    for (const char *at = split; at && *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_isalnum(letter) && !is_blank(letter))
            append_after_gap(plain, without_stroke(letter), &gap);
        else if (!g_unichar_ismark(letter) && !is_unseen(letter))
            gap = true;
    }
    return g_string_free(plain, false);
}

typedef enum { FIT_NONE, FIT_SOME_WORDS, FIT_FIRST_WORDS, FIT_WHOLE } Fit;

/* The first typed word must be a whole word of the name. A later one may be the start of one. */
static Fit fit_of(char **typed, const char *name)
{
    g_autofree char *plain = name_plain(name);
    g_auto(GStrv) words = g_strsplit(plain, " ", -1);
    if (g_strv_equal((const char *const *)typed, (const char *const *)words))
        return FIT_WHOLE;
    char **next = typed;
    for (char **word = words; *word && *next; word++)
        if (next == typed || g_ascii_isdigit(**next) ? g_str_equal(*word, *next)
                                                     : g_str_has_prefix(*word, *next))
            next++;
    return *next ? FIT_NONE : !g_strcmp0(*typed, *words) ? FIT_FIRST_WORDS : FIT_SOME_WORDS;
}

json_t *name_search(const char *typed, const json_t *people)
{
    g_autofree char *plain = name_plain(typed);
    g_auto(GStrv) words = g_strsplit(plain, " ", -1);
    json_t *found = json_array();
    Fit best = FIT_SOME_WORDS;
    EACH_ITEM(person, people) {
        Fit fit = *words ? fit_of(words, field_text(person, "name")) : FIT_NONE;
        if (fit > best)
            json_array_clear(found);
        if (fit >= best)
            json_array_append(found, person);
        best = MAX(best, fit);
    }
    return found;
}

/* A name is filed under several keys, and two names resemble each other if the one is sought under
 * a key of the other. A key starts with a character that says what kind it is. */
struct NameIndex {
    GStringChunk *texts;
    GHashTable *filed; /* from a key to a GSList of its first few names */
};

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The letters, and the letters with each one left out. Names that are one slip apart share one of
 * these: "marjan" and "marian" both give "maran". Digits are kept, since they tell names apart. */
static void add_spellings(GPtrArray *keys, char **words)
{
    g_autofree char *letters = g_strjoinv("", words);
    g_ptr_array_add(keys, g_strconcat("~", letters, NULL));
    glong length = g_utf8_strlen(letters, -1);
    if (length < SHORTEST_WITH_SLIP || length > LONGEST_WITH_SLIP)
        return;
    for (const char *at = letters; *at; at = g_utf8_next_char(at))
        if (!g_ascii_isdigit(*at))
            g_ptr_array_add(keys, g_strdup_printf("~%.*s%s", (int)(at - letters), letters,
                                                  g_utf8_next_char(at)));
}

/* A short form is sought among the long forms and a long form among the short ones, so "Jan"
 * resembles "Jan Smit", but "Jan Mol" does not. */
static void add_short_forms(GPtrArray *keys, char **words, bool seeking)
{
    guint count = g_strv_length(words);
    g_ptr_array_add(keys, g_strconcat((count == 1) != seeking ? "f" : "F", *words, NULL));
    if (count == 1)
        return;
    const char *first = *words, *last = words[count - 1];
    const char *after_first = g_utf8_next_char(first), *after_last = g_utf8_next_char(last);
    g_ptr_array_add(keys, g_strdup_printf("%c%.*s %s", !*after_first != seeking ? 'i' : 'I',
                                          (int)(after_first - first), first, last));
    if (!g_ascii_isdigit(*last))
        g_ptr_array_add(keys, g_strdup_printf("%c%s %.*s", !*after_last != seeking ? 's' : 'S',
                                              first, (int)(after_last - last), last));
}

static GPtrArray *keys_of(const char *name, bool seeking)
{
    GPtrArray *keys = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *plain = name_plain(name);
    g_auto(GStrv) words = g_strsplit(plain, " ", -1);
    if (!*words)
        return keys;
    add_spellings(keys, words);
    add_short_forms(keys, words, seeking);
    qsort(words, g_strv_length(words), sizeof *words, by_text);
    g_autofree char *sorted = g_strjoinv(" ", words);
    g_ptr_array_insert(keys, 0, g_strconcat("=", sorted, NULL));
    return keys;
}

NameIndex *name_index_new(const json_t *people)
{
    NameIndex *index = g_new(NameIndex, 1);
    index->texts = g_string_chunk_new(4096);
    index->filed =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_slist_free);
    EACH_ITEM(person, people)
        name_index_add(index, field_text(person, "name"));
    return index;
}

void name_index_add(NameIndex *index, const char *name)
{
    char *kept = g_string_chunk_insert(index->texts, name);
    g_autoptr(GPtrArray) keys = keys_of(name, false);
    for (guint i = 0; i < keys->len; i++) {
        GSList *names = g_hash_table_lookup(index->filed, keys->pdata[i]);
        if (!names)
            g_hash_table_insert(index->filed, g_string_chunk_insert(index->texts, keys->pdata[i]),
                                g_slist_prepend(NULL, kept));
        else if (g_slist_length(names) <= MOST_RESEMBLING)
            g_slist_last(names)->next = g_slist_prepend(NULL, kept);
    }
}

void name_index_free(NameIndex *index)
{
    g_hash_table_unref(index->filed);
    g_string_chunk_free(index->texts);
    g_free(index);
}

static bool is_listed(const json_t *names, const char *name)
{
    EACH_ITEM(each, names)
        if (g_str_equal(json_string_value(each), name))
            return true;
    return false;
}

json_t *name_index_resembling(const NameIndex *index, const char *name)
{
    json_t *found = json_array();
    g_autoptr(GPtrArray) keys = keys_of(name, true);
    for (guint i = 0; i < keys->len; i++)
        for (GSList *other = g_hash_table_lookup(index->filed, keys->pdata[i]);
             other && json_array_size(found) < MOST_RESEMBLING; other = other->next)
            if (!g_str_equal(other->data, name) && !is_listed(found, other->data))
                json_array_append_new(found, json_string(other->data));
    return found;
}
