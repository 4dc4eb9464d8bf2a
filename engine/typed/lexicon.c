#include "engine/typed/lexicon.h"

#include <string.h>

#include "engine/typed.h"

enum { SHORTEST_STEM = 4, LONGEST_STEM = 16 };

typedef struct {
    GHashTable *entries; /* a set, in the form that lexicon_has takes */
    GHashTable *starts;  /* a set: each entry's first word, first two, and so on, but not all */
    GHashTable *stems;   /* a set: the first SHORTEST_STEM letters of each stem */
    GPtrArray *written[MOST_LANGUAGES];
} List;

static void add_entries(List *list, Language language, const char *line)
{
    g_auto(GStrv) entries = g_strsplit(line, ",", -1);
    for (char **entry = entries; *entry; entry++) {
        g_auto(GStrv) words = typed_words(*entry);
        g_autofree char *joined = g_strjoinv(" ", words);
        bool is_stem = strchr(*entry, '*');
        if (!*words)
            continue;
        g_assert(g_strv_length(words) <= LEXICON_LONGEST_ENTRY);
        if (is_stem)
            g_hash_table_add(list->stems, g_strndup(joined, SHORTEST_STEM));
        for (const char *gap = strchr(joined, ' '); gap; gap = strchr(gap + 1, ' '))
            g_hash_table_add(list->starts, g_strndup(joined, gap - joined));
        g_hash_table_add(list->entries, g_strconcat(joined, is_stem ? "*" : "", NULL));
        g_ptr_array_add(list->written[language], g_strdup(g_strstrip(*entry)));
    }
}

static List *start_list(GHashTable *lists, const char *name)
{
    List *list = g_hash_table_lookup(lists, name);
    if (list)
        return list;
    list = g_new0(List, 1);
    list->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    list->starts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    list->stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (Language language = 0; language < LANGUAGES; language++)
        list->written[language] = g_ptr_array_new();
    g_hash_table_insert(lists, g_strdup(name), list);
    return list;
}

static GHashTable *read_lists(void)
{
    GHashTable *lists = g_hash_table_new(g_str_hash, g_str_equal);
    List *list = NULL;
    for (const WordListLine *line = WORD_LIST_LINES; line->text; line++) {
        const char *text = line->text;
        if (*text == '[') {
            g_autofree char *name = g_strndup(text + 1, strcspn(text + 1, "]"));
            list = start_list(lists, name);
            text += strcspn(text, "]");
            text += *text == ']';
        }
        g_assert(list);
        add_entries(list, line->language, text);
    }
    return lists;
}

static const List *find_list(const char *name)
{
    static GHashTable *lists;
    if (g_once_init_enter(&lists))
        g_once_init_leave(&lists, read_lists());
    return g_hash_table_lookup(lists, name);
}

bool lexicon_exists(const char *list)
{
    return find_list(list) != NULL;
}

static const List *list_named(const char *name)
{
    const List *list = find_list(name);
    g_assert(list);
    return list;
}

static bool has_stem_of(const List *list, const char *word)
{
    char stem[LONGEST_STEM + 2] = "";
    if (!g_hash_table_size(list->stems) || strchr(word, ' '))
        return false;
    memcpy(stem, word, strnlen(word, SHORTEST_STEM));
    if (!g_hash_table_contains(list->stems, stem))
        return false;
    memset(stem, 0, sizeof stem);
    for (size_t length = 0; length < LONGEST_STEM && word[length];) {
        stem[length] = word[length];
        stem[++length] = '*';
        if (length >= SHORTEST_STEM && g_hash_table_contains(list->entries, stem))
            return true;
    }
    return false;
}

static bool has(const List *list, const char *entry)
{
    return g_hash_table_contains(list->entries, entry) || has_stem_of(list, entry);
}

bool lexicon_has(const char *list, const char *entry)
{
    const List *found = list_named(list);
    return entry && has(found, entry);
}

/* Every quoted line of a reply is tried against many lists, so this stops at the first word that
 * no entry continues with. */
static guint match(const List *list, const GArray *words, guint at)
{
    if (at >= words->len)
        return 0;
    const char *first = g_array_index(words, TypedWord, at).text;
    guint longest = has(list, first);
    if (!g_hash_table_size(list->starts) || !g_hash_table_contains(list->starts, first))
        return longest;
    g_autoptr(GString) entry = g_string_new(first);
    for (guint count = 2; at + count <= words->len; count++) {
        const TypedWord *word = &g_array_index(words, TypedWord, at + count - 1);
        if (memchr(word[-1].end, ',', word->start - word[-1].end))
            break;
        g_string_append(g_string_append_c(entry, ' '), word->text);
        if (has(list, entry->str))
            longest = count;
        if (!g_hash_table_contains(list->starts, entry->str))
            break;
    }
    return longest;
}

guint lexicon_match(const char *list, const GArray *words, guint at)
{
    return match(list_named(list), words, at);
}

const char *lexicon_after(const char *list, const char *text)
{
    const char *end = text;
    while (g_unichar_isalpha(g_utf8_get_char_validated(end, -1)))
        end = g_utf8_next_char(end);
    g_autofree char *letters = g_strndup(text, end - text);
    g_auto(GStrv) words = typed_words(letters);
    return lexicon_has(list, *words) ? end : NULL;
}

bool lexicon_has_slip(const char *list, const char *word)
{
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, list_named(list)->entries);
    for (void *entry; g_hash_table_iter_next(&entries, &entry, NULL);)
        if (typed_is_slip_for(word, entry))
            return true;
    return false;
}

const char *lexicon_entry(const char *list, Language language, guint index)
{
    const GPtrArray *written = list_named(list)->written[language];
    return index < written->len ? written->pdata[index] : NULL;
}

const char *lexicon_usual(const char *list, Language language)
{
    const char *own = lexicon_entry(list, language, 0);
    return own ? own : lexicon_entry(list, LANGUAGE_EN, 0);
}

char lexicon_letter(const char *list, Language language, guint index)
{
    const char *own = lexicon_entry(list, language, index);
    return *(own && strlen(own) == 1 ? own : lexicon_entry(list, LANGUAGE_EN, index));
}

const char **lexicon_entries(const char *list)
{
    GPtrArray *entries = g_ptr_array_new();
    for (guint index = 0, before = G_MAXUINT; entries->len != before; index++) {
        before = entries->len;
        for (Language language = 0; language < LANGUAGES; language++)
            if (lexicon_entry(list, language, index))
                g_ptr_array_add(entries, (char *)lexicon_entry(list, language, index));
    }
    g_ptr_array_add(entries, NULL);
    return (const char **)g_ptr_array_free(entries, false);
}

bool lexicon_spells(const char *list, const char *text, Language *found)
{
    g_autofree char *folded = g_utf8_casefold(text, -1);
    const char *entry;
    for (Language language = 0; language < LANGUAGES; language++) {
        for (guint i = 0; (entry = lexicon_entry(list, language, i)); i++) {
            g_autofree char *known = g_utf8_casefold(entry, -1);
            if (g_str_equal(known, folded) && found)
                *found = language;
            if (g_str_equal(known, folded))
                return true;
        }
    }
    return false;
}

static void append_choice(const char *list, GString *pattern)
{
    const char *before = "(?:", *entry;
    for (Language language = 0; language < LANGUAGES; language++) {
        for (guint i = 0; (entry = lexicon_entry(list, language, i)); i++, before = "|") {
            g_autofree char *escaped = g_regex_escape_string(entry, -1);
            g_string_append(g_string_append(pattern, before), escaped);
        }
    }
    g_string_append_c(pattern, ')');
}

GRegex *lexicon_regex(const char *pattern)
{
    g_autoptr(GString) full = g_string_new(NULL);
    g_auto(GStrv) pieces = g_strsplit_set(pattern, "<>", -1);
    for (guint i = 0; pieces[i]; i++) {
        if (i % 2)
            append_choice(pieces[i], full);
        else
            g_string_append(full, pieces[i]);
    }
    return g_regex_new(full->str, G_REGEX_CASELESS, 0, NULL);
}
