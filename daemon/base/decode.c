#include "daemon/base/decode.h"

#include <gmime/gmime.h>
#include <stdbool.h>
#include <string.h>

void gmime_start(void)
{
    static gsize started;
    if (g_once_init_enter(&started)) {
        g_mime_init();
        g_once_init_leave(&started, 1);
    }
}

/* Mail programs put these labels on UTF-8 and on Windows-1252 alike. */
static bool is_western(const char *charset)
{
    static const char *const LABELS[] = {
        "us-ascii",     "ascii",  "utf-8",  "utf8", "iso-8859-1", "iso8859-1",
        "windows-1252", "cp1252", "latin1", "",     NULL};
    return g_strv_contains(LABELS, charset);
}

/* In place. "\r\r\n" is one line end: it comes of converting a file twice. */
static char *unify_line_ends(char *text)
{
    char *to = text;
    for (const char *at = text; *at; at++) {
        if (strncmp(at, "\uFEFF", 3) == 0)
            at += 2;
        else if (strncmp(at, "\r\n", 2) != 0 && strncmp(at, "\r\r\n", 3) != 0)
            *to++ = *at == '\r' ? '\n' : *at;
    }
    *to = '\0';
    return text;
}

char *text_decode(const char *bytes, size_t size, const char *charset)
{
    g_autofree char *label = g_ascii_strdown(charset ? charset : "", -1);
    /* GMime returns a C string, so a NUL would cut the text short. */
    bool is_wide = g_str_has_prefix(label, "utf-16") || g_str_has_prefix(label, "utf-32");
    g_autoptr(GString) kept = g_string_sized_new(size);
    for (size_t i = 0; i < size; i++)
        if (bytes[i] || is_wide)
            g_string_append_c(kept, bytes[i]);

    gmime_start();
    const char *charsets[] = {label, "utf-8", "windows-1252", NULL};
    GMimeParserOptions *options = g_mime_parser_options_new();
    g_mime_parser_options_set_fallback_charsets(options, charsets + is_western(label));
    g_autofree char *text = g_mime_utils_decode_8bit(options, kept->str, kept->len);
    g_mime_parser_options_free(options);
    return unify_line_ends(g_utf8_make_valid(text, -1));
}

static size_t count_question_marks(const char *text, size_t size)
{
    size_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += text[i] == '?';
    return count;
}

/* Line by line, so that a line added in an old editor doesn't garble the others. NULL if a byte
 * is in neither charset: GMime writes a question mark for it. */
static char *decode_lines(const char *bytes, size_t size)
{
    g_autoptr(GString) text = g_string_sized_new(size);
    for (size_t at = 0, length = 0; at < size; at += length) {
        const char *end = memchr(bytes + at, '\n', size - at);
        length = end ? (size_t)(end + 1 - bytes) - at : size - at;
        g_autofree char *line = text_decode(bytes + at, length, NULL);
        g_string_append(text, line);
    }
    if (count_question_marks(text->str, text->len) != count_question_marks(bytes, size))
        return NULL;
    return g_string_free(g_steal_pointer(&text), false);
}

char *text_decode_file(GBytes *file)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(file, &size);
    g_autofree char *converted = NULL;
    if (size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0)) {
        bytes = converted = g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, &size, NULL);
        if (!converted)
            return NULL;
    }
    if (size && bytes[size - 1] == '\x1a') /* DOS's end-of-file mark */
        size--;
    return size && memchr(bytes, '\0', size) ? NULL : decode_lines(bytes, size);
}
