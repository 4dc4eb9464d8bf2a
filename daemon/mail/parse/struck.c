#include "daemon/mail/parse/struck.h"

#include "daemon/mail/parse/text.h"

#define STROKE "[\\x{335}-\\x{338}]"

/* A word goes whole, since some programs that add the strokes miss its last letter. A stroke at the
 * start of a word belongs to the space before it. */
static char *without_struck_words(const char *text)
{
    if (!MATCHES(STROKE, text))
        return g_strdup(text);
    GString *kept = g_string_new(NULL);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) {
        const char *rest = MATCHES("^" STROKE, *word) ? g_utf8_next_char(*word) : *word;
        if (*rest && !MATCHES(STROKE, rest))
            g_string_append_printf(kept, "%s%s", kept->len ? " " : "", rest);
    }
    return g_string_free(kept, false);
}

char *struck_leave_out(const char *line)
{
    g_autofree char *rest =
        g_regex_replace_literal(PATTERN("(?<![\\w~])(~~[^~]++~~|~(?! )[^~]++(?<! )~)(?![\\w~]) ?"),
                                line, -1, 0, "", 0, NULL);
    return g_strstrip(without_struck_words(rest));
}
