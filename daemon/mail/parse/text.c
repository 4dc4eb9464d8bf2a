#include "daemon/mail/parse/text.h"

#include <errno.h>

#include "daemon/base/embedded.h"
#include "daemon/mail/parse/mime.h"
#include "engine/phrase.h"

#define REPLACEMENT "\xEF\xBF\xBD"

/* Labels that programs put on anything. */
static bool is_weak_label(const char *charset)
{
    static const char *const WEAK[] = {
        "us-ascii",     "ascii",  "utf-8",  "utf8", "iso-8859-1", "iso8859-1",
        "windows-1252", "cp1252", "latin1", "",     NULL};
    g_autofree char *lower = g_ascii_strdown(charset ? charset : "", -1);
    return g_strv_contains(WEAK, lower);
}

/* Keeps what is UTF-8 and reads each other byte as windows-1252, since gateways mix the two. */
static GString *decode_by_guess(const char *bytes, size_t size)
{
    GString *text = g_string_sized_new(size);
    g_autoptr(GPtrArray) western = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(western, 256);
    for (const char *at = bytes, *end = bytes + size, *bad = NULL; at < end; at = bad + 1) {
        bool rest_is_valid = g_utf8_validate_len(at, end - at, &bad);
        g_string_append_len(text, at, bad - at);
        if (rest_is_valid)
            break;
        gpointer *known = &western->pdata[(guchar)*bad];
        if (!*known)
            *known = g_convert(bad, 1, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
        if (!*known)
            *known = g_strdup(REPLACEMENT);
        g_string_append(text, *known);
    }
    return text;
}

/* Chinese and Korean mail is commonly written in a wider set than its label says. */
static const char *converter_name(const char *charset)
{
    if (!g_ascii_strcasecmp(charset, "gb2312") || !g_ascii_strcasecmp(charset, "gbk"))
        return "GB18030";
    if (!g_ascii_strcasecmp(charset, "ks_c_5601-1987") || !g_ascii_strcasecmp(charset, "euc-kr"))
        return "CP949";
    if (!g_ascii_strcasecmp(charset, "unicode-1-1-utf-7"))
        return "UTF-7";
    return g_mime_charset_iconv_name(charset);
}

/* NULL for an unknown charset. A byte that does not fit it costs one character, not the rest. */
static GString *decode_by_label(const char *bytes, size_t size, const char *charset)
{
    GIConv converter = g_iconv_open("UTF-8", converter_name(charset));
    if ((gintptr)converter == -1)
        return NULL;
    GString *text = g_string_sized_new(size);
    for (char *at = (char *)bytes; size;) {
        char piece[4096], *to = piece;
        gsize room = sizeof piece;
        bool stuck = g_iconv(converter, &at, &size, &to, &room) == (gsize)-1 && errno != E2BIG;
        g_string_append_len(text, piece, to - piece);
        if (stuck && size) {
            g_string_append(text, REPLACEMENT);
            at++, size--;
        }
    }
    g_iconv_close(converter);
    return text;
}

static void unify_line_ends(GString *text)
{
    size_t kept = 0;
    for (size_t i = 0; i < text->len; i++) {
        char c = text->str[i], next = text->str[i + 1];
        if (c != '\0' && !(c == '\r' && (next == '\n' || next == '\r')))
            text->str[kept++] = c == '\r' ? '\n' : c;
    }
    g_string_truncate(text, kept);
}

char *text_decode(const char *bytes, size_t size, const char *charset)
{
    if (!size)
        return g_strdup("");
    g_autoptr(GString) text = is_weak_label(charset) ? NULL : decode_by_label(bytes, size, charset);
    if (!text)
        text = decode_by_guess(bytes, size);
    unify_line_ends(text);
    return g_utf8_make_valid(text->str, (gssize)text->len);
}

char *text_one_line(const char *text, size_t most)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    size_t size = strlen(valid);
    if (size > most)
        size = g_utf8_find_prev_char(valid, valid + most + 1) - valid;
    return text_tidy(valid, size);
}

/* The joiners stay: emoji and Persian need them. */
static bool is_invisible(gunichar c)
{
    bool is_joiner = c == 0x200C || c == 0x200D || c >= 0xE0020;
    return g_unichar_iscntrl(c) || c == 0xFFFC ||
           (g_unichar_type(c) == G_UNICODE_FORMAT && !is_joiner);
}

char *text_tidy(const char *text, size_t size)
{
    GString *tidy = g_string_sized_new(size);
    for (const char *at = text; at < text + size; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_unichar_isspace(c))
            g_string_append_c(tidy, ' ');
        else if (!is_invisible(c))
            g_string_append_unichar(tidy, c);
    }
    return g_strstrip(g_string_free(tidy, false));
}

static void append_alternatives(GString *out, const char *path, const char *heading)
{
    g_autoptr(GBytes) file = embedded_file(path);
    for (const char *at = file ? g_bytes_get_data(file, NULL) : ""; (at = strstr(at, heading));) {
        at += strlen(heading);
        g_string_append_printf(out, "|%.*s", (int)strcspn(at, "\n"), at);
    }
}

static char *with_word_patterns(const char *source)
{
    GString *out = g_string_new(NULL);
    for (const char *open; (open = strstr(source, "<<"));) {
        const char *close = strstr(open, ">>");
        g_autofree char *heading = g_strdup_printf("\n[%.*s] ", (int)(close - open - 2), open + 2);
        g_autoptr(GString) choice = g_string_new(NULL);
        for (Language language = 0; language < LANGUAGES; language++) {
            g_autofree char *path =
                g_strdup_printf("words/%s/mail.patterns", language_code(language));
            append_alternatives(choice, path, heading);
        }
        append_alternatives(choice, "words/other-languages.patterns", heading);
        g_assert(choice->len);
        g_string_append_printf(out, "%.*s(?:%s)", (int)(open - source), source, choice->str + 1);
        source = close + 2;
    }
    return g_string_free(g_string_append(out, source), false);
}

const GRegex *text_pattern(GRegex **compiled, const char *source)
{
    if (g_once_init_enter(compiled)) {
        g_autoptr(GError) error = NULL;
        g_autofree char *whole = with_word_patterns(source);
        GRegex *pattern = g_regex_new(whole, G_REGEX_CASELESS, 0, &error);
        g_assert_no_error(error);
        g_once_init_leave(compiled, pattern);
    }
    return *compiled;
}

char *text_capture(const GRegex *pattern, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(pattern, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

int text_find(const GRegex *pattern, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    int start = -1;
    if (g_regex_match(pattern, text, 0, &match))
        g_match_info_fetch_pos(match, 0, &start, NULL);
    return start;
}
