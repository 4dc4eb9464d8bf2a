#include "daemon/mail/parse/typed.h"

#include "daemon/mail/in/command.h"
#include "daemon/mail/parse/attribution.h"
#include "daemon/mail/parse/line_class.h"
#include "daemon/mail/parse/lines.h"
#include "daemon/mail/parse/normalized_text.h"
#include "daemon/mail/parse/quote_match.h"
#include "daemon/mail/parse/signature.h"
#include "daemon/mail/parse/text.h"
#include "engine/typed/lexicon.h"
#include "engine/typed/talk.h"

/* Some phones write their plain text without the line breaks. */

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
    if (attribution > 0 && line_may_be_instruction(before))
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

/* Marked text (lines.h) with a line break put back wherever an attribution, a tagline or the start
 * of our mail was run into the line before. */
static char *restore_line_breaks(const char *marked)
{
    GString *restored = g_string_new(NULL);
    g_auto(GStrv) rows = g_strsplit(marked, "\n", LINES_MAX + 1);
    for (int i = 0; i < LINES_MAX && rows[i] && *rows[i]; i++)
        append_untangled(restored, (Mark)rows[i][0], rows[i] + 1, 3);
    return g_string_free(restored, false);
}

/* Takes the place of quote_match.h when the text of the mail that is answered is unknown. */

enum { WRAPPED_QUOTE = 62, FEW_LINES = 8, FIRST_LINES = 4, MOST_TYPED_LINES = 30 };

/* The overflow of a long quoted line that was wrapped again. */
static void guess_overflow(Lines *lines)
{
    for (int i = 1; i + 1 < lines->count; i++)
        if (lines_is(lines, i, MARK_OPEN) && lines->at[i - 1].mark == MARK_QUOTED &&
            lines->at[i + 1].mark == MARK_QUOTED && !line_is_instruction(lines->at[i].text) &&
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
        example_seen |= line_is_instruction(line->text);
        if (example_seen && (line->is_link || MATCHES("https?://", line->text)))
            below = i + 1;
    }
    int first = lines_next_filled(lines, below);
    bool ordered = false;
    for (int i = first; below && i < MIN(lines->count, first + 3); i++)
        ordered |= line_is_instruction(lines->at[i].text);
    for (int i = below; ordered && i < lines->count; i++)
        if (lines->at[i].mark == MARK_UNMARKED)
            lines->at[i].mark = MARK_OPEN;
}

/* The line after the mail's only attribution, or 0 if it has none, several, or that of a forward.
 */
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
 * ours: an instruction within the first few, and no greeting or announcement before it. */
static bool starts_with_an_order(const Lines *lines, int from, Mark mark)
{
    for (int i = from, seen = 0; i < lines->count && seen < FIRST_LINES; i++) {
        if (!lines_is(lines, i, mark))
            continue;
        const char *text = lines->at[i].text;
        if (line_may_be_instruction(text))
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
        if (lines_is(lines, i, MARK_OPEN) && line_may_be_instruction(text))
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

/* Finds a quote that has neither marks nor an attribution by the look of our mails, and reopens a
 * move that was typed below the end of an unmarked quote. */
static void guess_quote(Lines *lines, const char *our_text)
{
    guess_deleted_quote(lines, our_text);
    guess_overflow(lines);
    guess_start(lines);
    guess_end(lines);
}

/* Finds text that is struck without HTML. */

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

/* The line without what stands between tildes or has Unicode's combining strokes. */
static char *struck_leave_out(const char *line)
{
    g_autofree char *rest =
        g_regex_replace_literal(PATTERN("(?<![\\w~])(~~[^~]++~~|~(?! )[^~]++(?<! )~)(?![\\w~]) ?"),
                                line, -1, 0, "", 0, NULL);
    return g_strstrip(without_struck_words(rest));
}

static Lines *mark_lines(const char *marked, const char *our_text)
{
    g_autofree char *restored = restore_line_breaks(marked);
    Lines *lines = lines_parse(restored);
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

/* HTML is preferred: it marks signatures and never wraps or runs together what was typed.
 * Plain text wins if only it marks the quote, or if the HTML does not hold the words at all.
 * It never wins over HTML with struck text, which the plain part shows as if it were not struck. */
char *typed_in_bodies(const char *plain, const char *html, const char *our_text)
{
    g_autoptr(Lines) plain_lines = mark_lines(plain, our_text);
    g_autoptr(Lines) html_lines = mark_lines(html, our_text);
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
        return !ended && small && !line_may_be_instruction(sentence);
    if (!line_is_chat(sentence))
        return !ended && (!line_may_be_instruction(sentence) || !command_read(next).command);
    if (ended)
        return !line_may_be_instruction(next) && !talk_has_doubt(next);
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
