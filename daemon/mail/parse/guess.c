#include "daemon/mail/parse/guess.h"

#include "daemon/mail/parse/line_class.h"
#include "daemon/mail/parse/normalized_text.h"
#include "daemon/mail/parse/text.h"

enum { WRAPPED_QUOTE = 62, FEW_LINES = 8, FIRST_LINES = 4, MOST_TYPED_LINES = 30 };

/* The overflow of a long quoted line that was wrapped again. */
static void guess_overflow(Lines *lines)
{
    for (int i = 1; i + 1 < lines->count; i++)
        if (lines_is(lines, i, MARK_OPEN) && lines->at[i - 1].mark == MARK_QUOTED &&
            lines->at[i + 1].mark == MARK_QUOTED && !line_is_order(lines->at[i].text) &&
            strlen(lines->at[i - 1].text) >= WRAPPED_QUOTE && strlen(lines->at[i].text) < 30 &&
            !MATCHES("[.:!?]$", lines->at[i - 1].text))
            lines->at[i].mark = MARK_QUOTED;
}

/* From the last greeting before a sign that only our mails have: a hand, an example, a game's link.
 */
static void guess_start(Lines *lines)
{
    int greeting = -1;
    bool announced = false;
    for (int i = 0; i < lines->count; i++) {
        const char *text = lines->at[i].text;
        if (line_is_greeting(text))
            greeting = i, announced = false;
        if (!lines_is(lines, i, MARK_OPEN) || line_is_chat(text))
            continue;
        announced |= greeting >= 0 && g_str_has_suffix(text, ":");
        if (MATCHES("(?-i)<<our hand>>: ?1 |\\. ?<<our example>>:", text) ||
            (announced && i > greeting + FEW_LINES &&
             MATCHES("https?://\\S{1,200}/games/\\d", text))) {
            bool greeted = greeting >= 0 && lines->at[greeting].mark == MARK_OPEN;
            lines_mark(lines, greeted ? greeting : i, lines->count, MARK_UNMARKED);
            return;
        }
    }
}

/* Our mails end with a link, and their examples come before it. */
static void guess_end(Lines *lines)
{
    int below = 0;
    bool example_seen = false;
    for (int i = 0; i < lines->count; i++) {
        const Line *line = &lines->at[i];
        if (line->mark == MARK_ATTRIBUTION ||
            (line->mark == MARK_UNMARKED && MATCHES(":$", line->text)))
            below = 0;
        if (line->mark != MARK_UNMARKED)
            continue;
        example_seen |= line_is_order(line->text);
        if (example_seen && (line->is_link || MATCHES("https?://", line->text)))
            below = i + 1;
    }
    int first = lines_next_filled(lines, below);
    bool ordered = false;
    for (int i = first; below && i < MIN(lines->count, first + 3); i++)
        ordered |= line_is_order(lines->at[i].text);
    for (int i = below; ordered && i < lines->count; i++)
        if (lines->at[i].mark == MARK_UNMARKED)
            lines->at[i].mark = MARK_OPEN;
}

/* The line after the mail's only opening, or 0 if it has none, several, or that of a forward. */
static int after_the_only_opening(const Lines *lines)
{
    int end = 0;
    for (int i = 0; i < lines->count; i++) {
        if (lines->at[i].mark != MARK_ATTRIBUTION)
            continue;
        if ((end && lines_next_filled(lines, end) < i) ||
            MATCHES("<<forwarded>>", lines->at[i].text))
            return 0;
        end = i + 1;
    }
    return end;
}

static bool is_a_line_of(const char *our_text, const char *text)
{
    g_autofree char *key = normalized_text_key(text);
    g_auto(GStrv) ours = g_strsplit(our_text ? our_text : "", "\n", -1);
    for (char **line = ours; *line && *key; line++) {
        g_autofree char *our_key = normalized_text_key(*line);
        if (g_str_equal(key, our_key))
            return true;
    }
    return false;
}

/* Some mail programs quote only the words that were selected. */
static bool is_part_of(const char *our_text, const char *text)
{
    g_autofree char *key = normalized_text_key(text), *ours = normalized_text_key(our_text);
    return *key && strstr(ours, key);
}

/* Whether the lines with this mark, from `from` on, start as a reply does and not as a mail of
 * ours: an order within the first few, and no greeting or announcement before it. */
static bool starts_with_an_order(const Lines *lines, int from, Mark mark)
{
    for (int i = from, seen = 0; i < lines->count && seen < FIRST_LINES; i++) {
        if (!lines_is(lines, i, mark))
            continue;
        const char *text = lines->at[i].text;
        if (line_may_be_order(text))
            return true;
        if (line_is_greeting(text) || g_str_has_suffix(text, ":"))
            return false;
        seen++;
    }
    return false;
}

/* The member deleted the quote, left "On … wrote:" standing and typed under it. In an HTML editor
 * that typing may land inside the emptied quote, which only our own text can tell from a quote. */
static void guess_deleted_quote(Lines *lines, const char *our_text)
{
    int from = after_the_only_opening(lines), ours = 0;
    if (!from)
        return;
    bool marked = lines_have(lines, MARK_QUOTED);
    Mark mark = marked ? MARK_QUOTED : MARK_UNMARKED;
    if ((marked && (!our_text || lines_have(lines, MARK_OPEN))) ||
        !starts_with_an_order(lines, from, mark))
        return;
    for (int i = 0, seen = 0; i < lines->count; i++) {
        const char *text = lines->at[i].text;
        if (lines_is(lines, i, MARK_OPEN) && line_may_be_order(text))
            return;
        if (!lines_is(lines, i, mark))
            continue;
        if (++seen > MOST_TYPED_LINES || MATCHES("/games/\\d", text))
            return;
        ours += marked ? is_part_of(our_text, text) : is_a_line_of(our_text, text);
    }
    /* One unmarked line of ours is an example that was copied. More are what is left of a quote. */
    for (int i = from; ours <= !marked && i < lines->count; i++)
        if (lines->at[i].mark == mark)
            lines->at[i].mark = MARK_OPEN;
}

void guess_quote(Lines *lines, const char *our_text)
{
    guess_deleted_quote(lines, our_text);
    guess_overflow(lines);
    guess_start(lines);
    guess_end(lines);
}
