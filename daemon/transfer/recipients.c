/* GMime's parser keeps to RFC 5322. What mail programs put on the clipboard has semicolons, line
 * ends and unquoted commas, and an import needs each address's line. */
#include "daemon/transfer/recipients.h"

#include <string.h>

#include "daemon/base/input.h"

typedef struct {
    const char *at;
    int line;
    bool bracketed;
} Cursor;

static void skip_separators(Cursor *cursor)
{
    for (; *cursor->at && strchr(" \t\r\n,;", *cursor->at); cursor->at++)
        cursor->line += *cursor->at == '\n';
}

/* Such as "To: " or "Aan: ". */
static void skip_label(Cursor *cursor)
{
    size_t length = strspn(cursor->at, G_CSET_a_2_z G_CSET_A_2_Z);
    if (length && g_str_has_prefix(cursor->at + length, ": "))
        cursor->at += length + 2;
}

static json_t *recipient(int line, const char *name, size_t name_length, const char *email,
                         size_t email_length)
{
    g_autofree char *typed = g_strndup(name, name_length), *tidy = input_line(typed);
    g_autofree char *address = g_strndup(email, email_length), *tidy_address = input_line(address);
    size_t length = strlen(tidy);
    int quoted = length > 1 && *tidy == '\'' && tidy[length - 1] == '\'';
    return json_pack("{s:i, s:s%, s:s}", "line", line, "name", tidy + quoted,
                     length - 2 * (size_t)quoted, "email", tidy_address);
}

/* A comma with no space after it separates two cells, so it is no part of a name. */
static size_t unquoted_length(const char *text)
{
    size_t length = strcspn(text, "<>@;,\t\n");
    if (g_str_has_prefix(text + length, ", "))
        length += 1 + strcspn(text + length + 1, "<>@;,\t\n");
    return length;
}

static json_t *take_recipient(Cursor *cursor)
{
    const char *name = cursor->at;
    size_t length = strcspn(name, "<>\" ,;\t\n");
    if (memchr(name, '@', length)) {
        cursor->at += length;
        return recipient(cursor->line, "", 0, name, length);
    }
    bool quoted = *name == '"';
    name += quoted;
    length = quoted ? strcspn(name, "\"\n") : unquoted_length(name);
    if (quoted && name[length] != '"')
        return NULL;
    const char *open = name + length + quoted;
    open += strspn(open, " ");
    size_t inside = *open == '<' ? strcspn(open + 1, "<>\n") : 0;
    if (!inside || open[inside + 1] != '>')
        return NULL;
    cursor->at = open + inside + 2;
    cursor->bracketed = true;
    return recipient(cursor->line, name, length, open + 1, inside);
}

json_t *recipients_read(const char *text)
{
    json_auto_t *rows = json_array();
    Cursor cursor = {text, 1};
    if (!strchr(text, '<'))
        return NULL;
    for (skip_separators(&cursor); *cursor.at; skip_separators(&cursor)) {
        skip_label(&cursor);
        json_t *row = take_recipient(&cursor);
        if (!row)
            return NULL;
        json_array_append_new(rows, row);
    }
    return cursor.bracketed ? json_incref(rows) : NULL;
}
