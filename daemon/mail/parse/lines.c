#include "daemon/mail/parse/lines.h"

#include "daemon/mail/parse/text.h"

enum { MAX_LINE = 16 * 1024 };

void lines_append(GString *marked, Mark mark, const char *text, size_t size)
{
    if (marked->len >= LINES_MAX_BYTES)
        return;
    bool is_link = size >= strlen(LINES_LINK) &&
                   !memcmp(text + size - strlen(LINES_LINK), LINES_LINK, strlen(LINES_LINK));
    if (size > MAX_LINE)
        size = g_utf8_find_prev_char(text, text + MAX_LINE) - text;
    g_autofree char *tidy = text_tidy(text, size);
    /* A wall of blank lines must not push the move beyond the last line that is read. */
    if (*tidy || !g_str_has_suffix(marked->str + MAX(marked->len, 7) - 7, "\n \n \n \n"))
        g_string_append_printf(marked, "%c%s%s\n", mark, tidy, is_link ? LINES_LINK : "");
}

Lines *lines_parse(const char *marked)
{
    GArray *all = g_array_new(false, false, sizeof(Line));
    for (const char *at = marked, *end = NULL; all->len < LINES_MAX && (end = strchr(at, '\n'));
         at = end + 1) {
        if (end == at)
            continue;
        Line line = {(Mark)*at, g_strndup(at + 1, end - at - 1)};
        line.is_link = g_str_has_suffix(line.text, LINES_LINK);
        if (line.is_link)
            line.text[strlen(line.text) - strlen(LINES_LINK)] = '\0';
        g_array_append_val(all, line);
    }
    Lines *lines = g_new(Lines, 1);
    lines->count = (int)all->len;
    lines->at = (Line *)g_array_free(all, false);
    return lines;
}

void lines_free(Lines *lines)
{
    for (int i = 0; i < lines->count; i++)
        g_free(lines->at[i].text);
    g_free(lines->at);
    g_free(lines);
}

int lines_next_filled(const Lines *lines, int from)
{
    while (from < lines->count && !*lines->at[from].text)
        from++;
    return MIN(from, lines->count);
}

bool lines_is(const Lines *lines, int index, Mark mark)
{
    return index >= 0 && index < lines->count && lines->at[index].mark == mark &&
           *lines->at[index].text;
}

bool lines_have(const Lines *lines, Mark mark)
{
    for (int i = 0; i < lines->count; i++)
        if (lines_is(lines, i, mark))
            return true;
    return false;
}

void lines_mark(Lines *lines, int from, int to, Mark mark)
{
    for (int i = from; i < to; i++)
        if (lines->at[i].mark == MARK_OPEN)
            lines->at[i].mark = mark;
}
