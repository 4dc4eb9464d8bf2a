#include "daemon/mail/parse/text.h"

#include "daemon/base/embedded.h"
#include "daemon/base/input.h"
#include "engine/phrase.h"

char *text_one_line(const char *text, size_t most)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    size_t size = strlen(valid);
    if (size > most)
        size = g_utf8_find_prev_char(valid, valid + most + 1) - valid;
    return text_tidy(valid, size);
}

char *text_tidy(const char *text, size_t size)
{
    g_autofree char *part = g_strndup(text, size);
    return input_line(part);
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
