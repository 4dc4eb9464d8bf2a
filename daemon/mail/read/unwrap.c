#include "daemon/mail/read/unwrap.h"

#include "daemon/mail/read/order.h"
#include "daemon/mail/read/shape.h"
#include "daemon/mail/read/text.h"

/* The columns at which programs wrap. */
enum { NARROWEST = 68, WIDEST = 80 };

static bool breaks_at_the_margin(const char *line, const char *next)
{
    glong length = g_utf8_strlen(line, -1);
    return length <= WIDEST && length + 1 + (glong)strcspn(next, " ") > NARROWEST &&
           MATCHES("\\pL,?$", line) && g_unichar_islower(g_utf8_get_char(next));
}

/* A move keeps its own line unless it ends the sentence, and so does a second line of chat. */
static bool goes_on(const char *sentence, const char *next)
{
    if (shape_is_chat(next))
        return !shape_is_chat(sentence);
    return order_of_line(next, NULL) || !shape_may_be_order(next) || g_str_has_suffix(next, ".");
}

char *unwrap_sentences(const char *typed)
{
    GString *text = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(typed, "\n", -1);
    const char *first = NULL; /* of the lines that are being joined */
    for (char **line = lines; *line; line++) {
        bool joins = first && breaks_at_the_margin(line[-1], *line) &&
                     (shape_is_chat(first) || !shape_may_be_order(first)) && goes_on(first, *line);
        g_string_append_printf(text, "%s%s", !first ? "" : joins ? " " : "\n", *line);
        first = joins ? first : *line;
    }
    return g_string_free(text, false);
}
