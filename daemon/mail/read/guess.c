#include "daemon/mail/read/guess.h"

#include "daemon/mail/read/shape.h"
#include "daemon/mail/read/text.h"

enum { WRAPPED_QUOTE = 62, FEW_LINES = 8 };

/* The overflow of a long quoted line that was wrapped again. */
static void guess_overflow(Lines *lines)
{
    for (int i = 1; i + 1 < lines->count; i++)
        if (lines_is(lines, i, MARK_OPEN) && lines->at[i - 1].mark == MARK_QUOTED &&
            lines->at[i + 1].mark == MARK_QUOTED && !shape_is_order(lines->at[i].text) &&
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
        if (shape_is_greeting(text))
            greeting = i, announced = false;
        if (!lines_is(lines, i, MARK_OPEN) || shape_is_chat(text))
            continue;
        announced |= greeting >= 0 && g_str_has_suffix(text, ":");
        if (MATCHES("(?-i)(Your|Je) hand: ?1 |\\. ?(For example|Bijvoorbeeld):", text) ||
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
        if (line->mark == MARK_OPENING ||
            (line->mark == MARK_UNMARKED && MATCHES(":$", line->text)))
            below = 0;
        if (line->mark != MARK_UNMARKED)
            continue;
        example_seen |= shape_is_order(line->text);
        if (example_seen && (line->is_link || MATCHES("https?://", line->text)))
            below = i + 1;
    }
    int first = lines_next_filled(lines, below);
    bool ordered = false;
    for (int i = first; below && i < MIN(lines->count, first + 3); i++)
        ordered |= shape_is_order(lines->at[i].text);
    for (int i = below; ordered && i < lines->count; i++)
        if (lines->at[i].mark == MARK_UNMARKED)
            lines->at[i].mark = MARK_OPEN;
}

void guess_quote(Lines *lines)
{
    guess_overflow(lines);
    guess_start(lines);
    guess_end(lines);
}
