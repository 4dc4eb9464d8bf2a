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

static void normalize(const char *text, GString *key, guchar *flags)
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
    NormalizedText ours = {g_string_new(NULL), g_malloc0(MAX_LETTERS + 1)};
    normalize(text, ours.all, ours.flags);
    ours.flags[ours.all->len] = STARTS_WORD | STARTS_LINE;
    return g_memdup2(&ours, sizeof ours);
}

void normalized_text_free(NormalizedText *ours)
{
    g_string_free(ours->all, true);
    g_free(ours->flags);
    g_free(ours);
}

int normalized_text_length(const NormalizedText *ours)
{
    return (int)ours->all->len;
}

char *normalized_text_key(const char *line)
{
    GString *key = g_string_new(NULL);
    normalize(line, key, NULL);
    return g_string_free(key, false);
}

const char *normalized_text_skip(const char *line, int count)
{
    while (*line && (count || !g_ascii_isalnum(*line)))
        count -= g_ascii_isalnum(*line++) ? 1 : 0;
    return line;
}

/* The first place from `from` on where the key starts a word, or -1. */
static int next_position(const NormalizedText *ours, const char *key, int from)
{
    const char *all = ours->all->str, *end = all + ours->all->len;
    size_t length = strlen(key);
    for (const char *at = all + from; at < end && (at = memmem(at, end - at, key, length)); at++)
        if (ours->flags[at - all] & STARTS_WORD)
            return (int)(at - all);
    return -1;
}

int normalized_text_common_prefix(const NormalizedText *ours, const char *key, int position)
{
    int count = 0;
    while (key[count] && key[count] == ours->all->str[position + count])
        count++;
    return count;
}

int normalized_text_find(const NormalizedText *ours, const char *key, int cursor)
{
    if (!*key)
        return -1;
    if (!key[normalized_text_common_prefix(ours, key, cursor)])
        return cursor;
    int position = next_position(ours, key, cursor);
    return position >= 0 ? position : next_position(ours, key, 0);
}

bool normalized_text_shares_letters(const NormalizedText *ours, const char *key, int count)
{
    for (size_t at = 0, length = strlen(key); at + count <= length; at += count / 2)
        if (memmem(ours->all->str, ours->all->len, key + at, count))
            return true;
    return false;
}

bool normalized_text_starts_line(const NormalizedText *ours, int position)
{
    return ours->flags[position] & STARTS_LINE;
}

bool normalized_text_is_claimed(const NormalizedText *ours, int position, int length)
{
    for (int i = position; i < position + length; i++)
        if (!(ours->flags[i] & CLAIMED))
            return false;
    return true;
}

bool normalized_text_claim(NormalizedText *ours, int position, int length)
{
    bool fresh = !normalized_text_is_claimed(ours, position, length);
    for (int i = position; i < position + length; i++)
        ours->flags[i] |= CLAIMED;
    return fresh;
}

bool normalized_text_claim_any(NormalizedText *ours, const char *key, int from)
{
    for (int at = from; *key && (at = next_position(ours, key, at)) >= 0; at++)
        if (normalized_text_claim(ours, at, (int)strlen(key)))
            return true;
    return false;
}
