#include "daemon/mail/parse/typed.h"

#include "daemon/mail/parse/attribution.h"
#include "daemon/mail/parse/guess.h"
#include "daemon/mail/parse/line_class.h"
#include "daemon/mail/parse/normalized_text.h"
#include "daemon/mail/parse/quote_match.h"
#include "daemon/mail/parse/signature.h"
#include "daemon/mail/parse/struck.h"
#include "daemon/mail/parse/untangle.h"

static Lines *sort_out(const char *marked, const char *our_text)
{
    g_autofree char *untangled = untangle(marked);
    Lines *lines = lines_parse(untangled);
    attribution_mark(lines);
    if (!our_text || !quote_match_mark(lines, our_text))
        guess_quote(lines, our_text);
    signature_mark(lines);
    return lines;
}

static bool is_padding(const Line *line)
{
    return !*line->text || line_is_rule(line->text);
}

/* Each stretch of open lines, without the blank lines and rules at its ends. */
static char *join_open(const Lines *lines)
{
    GString *typed = g_string_new(NULL);
    for (int start = 0, end = 0; start < lines->count; start = end + 1) {
        for (end = start; end < lines->count && lines->at[end].mark == MARK_OPEN;)
            end++;
        int last = end - 1;
        while (start <= last && is_padding(&lines->at[start]))
            start++;
        while (start <= last && is_padding(&lines->at[last]))
            last--;
        for (int i = start; i <= last; i++) {
            g_autofree char *text = struck_leave_out(lines->at[i].text);
            if (*text || !*lines->at[i].text)
                g_string_append_printf(typed, "%s%s", typed->len ? "\n" : "", text);
        }
    }
    return g_string_free(typed, false);
}

static bool lacks(const char *marked, const char *typed)
{
    g_autofree char *first_line = g_strndup(typed, strcspn(typed, "\n"));
    g_autofree char *key = normalized_text_key(first_line), *all = normalized_text_key(marked);
    return !strstr(all, key);
}

/* HTML is the better witness: it marks signatures and never wraps or runs together what was typed.
 * Plain text wins if only it marks the quote, or if the HTML does not hold the words at all.
 * It never wins over HTML with struck text, which the plain part shows as if it were not struck. */
char *typed_in_bodies(const char *plain, const char *html, const char *our_text)
{
    g_autoptr(Lines) plain_lines = sort_out(plain, our_text);
    g_autoptr(Lines) html_lines = sort_out(html, our_text);
    g_autofree char *from_plain = join_open(plain_lines), *from_html = join_open(html_lines);
    bool only_plain_marks = lines_have(plain_lines, MARK_QUOTED) &&
                            !lines_have(plain_lines, MARK_UNMARKED) &&
                            !lines_have(html_lines, MARK_QUOTED) &&
                            !(*from_html && lines_have(html_lines, MARK_UNMARKED));
    if (*html == MARK_STRUCK)
        return g_steal_pointer(&from_html);
    if (!*html || only_plain_marks || (!*from_html && lacks(html, from_plain)))
        return g_steal_pointer(&from_plain);
    return g_steal_pointer(&from_html);
}
