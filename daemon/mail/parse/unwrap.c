#include "daemon/mail/parse/unwrap.h"

#include "daemon/mail/in/command.h"
#include "daemon/mail/parse/line_class.h"
#include "daemon/mail/parse/text.h"
#include "engine/typed/lexicon.h"
#include "engine/typed/talk.h"

/* Whether the next line's first word would not have fitted. A small letter there is more evidence,
 * so then a narrower margin will do. */
static bool breaks_at_the_margin(const char *line, const char *next)
{
    glong length = g_utf8_strlen(line, -1), word = g_utf8_strlen(next, (gssize)strcspn(next, " "));
    int margin = g_unichar_islower(g_utf8_get_char(next)) ? UNWRAP_NARROWEST : UNWRAP_USUAL - 1;
    return word && length <= UNWRAP_WIDEST && length + 1 + word > margin;
}

/* `sentence` is the first of the lines that are being joined, and `line` the last so far. Chat
 * takes in no line that might take back a move, unless that plainly goes on in the same sentence.
 */
static bool goes_on(const char *sentence, const char *line, const char *next)
{
    bool ended = !MATCHES("[\\pL\\pN,;:–—-]$", line);
    bool small = g_unichar_islower(g_utf8_get_char(next));
    if (command_after_game(next, &(gint64){0}))
        return false;
    if (line_is_chat(next))
        return !ended && small && !line_may_be_order(sentence);
    if (!line_is_chat(sentence))
        return !ended && (!line_may_be_order(sentence) || !command_read(next).command);
    if (ended)
        return !line_may_be_order(next) && !talk_has_doubt(next);
    return small || lexicon_after("capitalised", next) || !talk_has_doubt(next);
}

char *unwrap_sentences(const char *typed)
{
    GString *text = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(typed, "\n", -1);
    const char *first = NULL; /* of the lines that are being joined */
    for (char **line = lines; *line; line++) {
        bool joins =
            first && breaks_at_the_margin(line[-1], *line) && goes_on(first, line[-1], *line);
        g_string_append_printf(text, "%s%s", !first ? "" : joins ? " " : "\n", *line);
        first = joins ? first : *line;
    }
    return g_string_free(text, false);
}
