#include "daemon/mail/parse/plain.h"

#include "daemon/mail/parse/line_class.h"
#include "daemon/mail/parse/lines.h"
#include "daemon/mail/parse/text.h"

/* No program wraps a line that is shorter. */
enum { SHORTEST_WRAPPED = 40 };

typedef struct {
    int depth;
    const char *text; /* after the quote marks and the space that follows them */
} Row;

/* ">", or what a few programs write instead: a bar, a guillemet, or the sender's initials too. */
static size_t mark_length(const char *text)
{
    static const char *const MARKS[] = {">", "|", "&gt;", "»", "│"};
    size_t indent = strspn(text, " \t");
    size_t initials = strspn(text + indent, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const char *at = text + indent + initials;
    if (initials)
        return initials <= 4 && at[0] == '>' && (!at[1] || at[1] == ' ') ? at + 1 - text : 0;
    if (!strncmp(at, "»", strlen("»")) && strstr(at, "«")) /* Danish and German quotation marks */
        return 0;
    for (size_t i = 0; i < G_N_ELEMENTS(MARKS); i++)
        if (!strncmp(at, MARKS[i], strlen(MARKS[i])))
            return indent + strlen(MARKS[i]);
    return 0;
}

static Row row_of(const char *line)
{
    Row row = {0, line + (g_str_has_prefix(line, "\xEF\xBB\xBF") ? 3 : 0)};
    /* GroupWise's attribution, above a quote without marks. */
    if (g_str_has_prefix(line, ">>> ") && MATCHES("\\d.{0,4} >>> *$", line))
        return row;
    for (size_t length = 0; (length = mark_length(row.text)); row.text += length)
        row.depth++;
    row.text += *row.text == ' ';
    return row;
}

/* Phones leave a space after a word, and not every program trims it before a real line break. */
static bool flows_into(Row row, Row next)
{
    if (!g_str_has_suffix(row.text, " ") || !row.text[strspn(row.text, " ")] ||
        row.depth != next.depth || !*next.text || g_str_equal(row.text, "-- ") ||
        g_str_equal(next.text, "-- "))
        return false;
    return strlen(row.text) >= SHORTEST_WRAPPED || !line_is_chat(next.text);
}

/* Leaves the text of a message that was signed in place with OpenPGP (RFC 4880, section 7). */
static char *without_armour(const char *text)
{
    if (!g_str_has_prefix(text + strspn(text, "\n"), "-----BEGIN PGP SIGNED MESSAGE-----\n"))
        return g_strdup(text);
    const char *start = strstr(text + strspn(text, "\n"), "\n\n");
    start = start ? start : text;
    const char *end = strstr(start, "\n-----BEGIN PGP SIGNATURE-----");
    return g_regex_replace_literal(PATTERN("(?m)^- "), start, end ? end - start : -1, 0, "", 0,
                                   NULL);
}

void plain_mark(GString *marked, const char *text, PlainFormat format)
{
    g_autofree char *bare = without_armour(text);
    g_autoptr(GString) joined = g_string_new(NULL);
    char *rest = bare;
    for (Row row = row_of(strsep(&rest, "\n")), next; row.text; row = next) {
        next = rest ? row_of(strsep(&rest, "\n")) : (Row){0};
        g_string_append(joined, row.text);
        if (format == PLAIN_FIXED || !next.text || !flows_into(row, next)) {
            lines_append(marked, row.depth ? MARK_QUOTED : MARK_OPEN, joined->str, joined->len);
            g_string_truncate(joined, 0);
        } else if (format == PLAIN_DELSP) {
            g_string_truncate(joined, joined->len - 1);
        }
    }
}
