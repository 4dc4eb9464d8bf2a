#include "daemon/mail/parse/normalized_text.h"

/* Bounds the work for each line of a reply. Our longest mail is a fraction of this. */
enum { MAX_LETTERS = 32 * 1024 };

enum { STARTS_WORD = 1, STARTS_LINE = 2, CLAIMED = 4 };

struct NormalizedText {
    GString *all;
    guchar *flags; /* one for each letter, and one for the end */
};

static size_t link_length(const char *at)
{
    static const char *const SCHEMES[] = {"http://", "https://", "mailto:", "cid:"};
    for (size_t i = 0; i < G_N_ELEMENTS(SCHEMES); i++)
        if (*at == *SCHEMES[i] && !strncmp(at, SCHEMES[i], strlen(SCHEMES[i])))
            return strcspn(at, " \t\r\n>])");
    return 0;
}

static void boil_down(const char *text, GString *key, guchar *flags)
{
    guchar pending = STARTS_WORD | STARTS_LINE;
    for (const char *at = text; *at && key->len < MAX_LETTERS; at++) {
        size_t link = link_length(at);
        if (link || !g_ascii_isalnum(*at)) {
            pending |= STARTS_WORD | (*at == '\n' ? STARTS_LINE : 0);
            at += link ? link - 1 : 0;
            continue;
        }
        if (flags)
            flags[key->len] = pending;
        pending = 0;
        g_string_append_c(key, g_ascii_tolower(*at));
    }
}

NormalizedText *normalized_text_new(const char *text)
{
    NormalizedText letters = {g_string_new(NULL), g_malloc0(MAX_LETTERS + 1)};
    boil_down(text, letters.all, letters.flags);
    letters.flags[letters.all->len] = STARTS_WORD | STARTS_LINE;
    return g_memdup2(&letters, sizeof letters);
}

void normalized_text_free(NormalizedText *letters)
{
    g_string_free(letters->all, true);
    g_free(letters->flags);
    g_free(letters);
}

int normalized_text_count(const NormalizedText *letters)
{
    return (int)letters->all->len;
}

char *normalized_text_key(const char *line)
{
    GString *key = g_string_new(NULL);
    boil_down(line, key, NULL);
    return g_string_free(key, false);
}

const char *normalized_text_skip(const char *line, int count)
{
    while (*line && (count || !g_ascii_isalnum(*line)))
        count -= g_ascii_isalnum(*line++) ? 1 : 0;
    return line;
}

/* The first place from `from` on where the key starts a word, or -1. */
static int next_place(const NormalizedText *letters, const char *key, int from)
{
    const char *all = letters->all->str, *end = all + letters->all->len;
    size_t length = strlen(key);
    for (const char *at = all + from; at < end && (at = memmem(at, end - at, key, length)); at++)
        if (letters->flags[at - all] & STARTS_WORD)
            return (int)(at - all);
    return -1;
}

int normalized_text_alike(const NormalizedText *letters, const char *key, int place)
{
    int count = 0;
    while (key[count] && key[count] == letters->all->str[place + count])
        count++;
    return count;
}

int normalized_text_find(const NormalizedText *letters, const char *key, int cursor)
{
    if (!*key)
        return -1;
    if (!key[normalized_text_alike(letters, key, cursor)])
        return cursor;
    int place = next_place(letters, key, cursor);
    return place >= 0 ? place : next_place(letters, key, 0);
}

bool normalized_text_resemble(const NormalizedText *letters, const char *key, int count)
{
    for (size_t at = 0, length = strlen(key); at + count <= length; at += count / 2)
        if (memmem(letters->all->str, letters->all->len, key + at, count))
            return true;
    return false;
}

bool normalized_text_start_a_line(const NormalizedText *letters, int place)
{
    return letters->flags[place] & STARTS_LINE;
}

bool normalized_text_are_claimed(const NormalizedText *letters, int place, int length)
{
    for (int i = place; i < place + length; i++)
        if (!(letters->flags[i] & CLAIMED))
            return false;
    return true;
}

bool normalized_text_claim(NormalizedText *letters, int place, int length)
{
    bool fresh = !normalized_text_are_claimed(letters, place, length);
    for (int i = place; i < place + length; i++)
        letters->flags[i] |= CLAIMED;
    return fresh;
}

bool normalized_text_claim_any(NormalizedText *letters, const char *key, int from)
{
    for (int at = from; *key && (at = next_place(letters, key, at)) >= 0; at++)
        if (normalized_text_claim(letters, at, (int)strlen(key)))
            return true;
    return false;
}
