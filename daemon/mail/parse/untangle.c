#include "daemon/mail/parse/untangle.h"

#include "daemon/mail/parse/attribution.h"
#include "daemon/mail/parse/line_class.h"
#include "daemon/mail/parse/signature.h"
#include "daemon/mail/parse/text.h"

/* Where a second line begins inside `text`, or 0. */
static int tangle_in(const char *text)
{
    if (strlen(text) < 12)
        return 0;
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    /* Each alternative matches the first of the two lines. */
    if (g_regex_match(
            PATTERN(
                "^(?:-{4,20}+ ?\\pL[^-]{3,40}-{4,20}+(?=.)" /* a titled rule */
                "|.{0,500}?[^- ] ?(?=-{4,20}+ ?(?:<<quote title>>"
                "|<<quote title start>>))" /* before one */
                "|.{0,300}?(?:\\w@\\w|\\d:\\d\\d).{0,100}?: ?(?=(?-i)<<our greeting>> [^,]{1,60},))"),
            text, 0, &match) &&
        g_match_info_fetch_pos(match, 0, NULL, &end))
        return end;
    int attribution = text_find(PATTERN("(?-i)(?<=.)<<on date>> (\\pL{2,9}\\.?,? ){0,2}"
                                        "\\d\\d?\\b.{0,40}\\d[:.]\\d\\d.{0,120}:$"),
                                text);
    g_autofree char *before = g_strndup(text, MAX(attribution, 0));
    if (attribution > 0 && line_may_be_order(before))
        return attribution;
    return MAX(0, signature_tagline_in(text));
}

static void append_untangled(GString *marked, Mark mark, const char *text, int depth)
{
    int second = mark == MARK_QUOTED || depth == 0 ? 0 : tangle_in(text);
    if (!second) {
        g_string_append_printf(marked, "%c%s\n", mark, text);
        return;
    }
    g_autofree char *first = g_strchomp(g_strndup(text, second));
    append_untangled(marked, mark, first, depth - 1);
    append_untangled(marked, mark, text + second + strspn(text + second, " "), depth - 1);
}

char *untangle(const char *marked)
{
    GString *untangled = g_string_new(NULL);
    g_auto(GStrv) rows = g_strsplit(marked, "\n", LINES_MAX + 1);
    for (int i = 0; i < LINES_MAX && rows[i] && *rows[i]; i++)
        append_untangled(untangled, (Mark)rows[i][0], rows[i] + 1, 3);
    return g_string_free(untangled, false);
}
