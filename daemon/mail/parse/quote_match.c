#include "daemon/mail/parse/quote_match.h"

#include "daemon/mail/parse/line_class.h"
#include "daemon/mail/parse/normalized_text.h"
#include "daemon/mail/parse/text.h"

enum {
    QUOTE_LETTERS = 25,  /* so much of our prose in a row is no accident */
    ALIKE_LETTERS = 12,  /* a line that shares so much with our text is ours with a blemish */
    REMARK_LETTERS = 40, /* more than "Here is my move:" */
    FEW_LINES = 8,
    FOREIGN_LETTERS = 80, /* a quote may hold so much that is not ours, plus a third of its size */
};

typedef struct {
    char *key;    /* the line's letters */
    int length;   /* of key */
    int place;    /* where they are in our text, or -1 */
    int expected; /* where the quote had got to before this line */
    bool orderly; /* may be an order */
    bool aside;   /* the quote flows round it */
    bool ours;
} Match;

typedef struct {
    Lines *lines;
    NormalizedText *ours;
    Match *of;
    int first, last; /* the first and last line that are surely quoted */
} Comparison;

static bool is_quoted(const Comparison *c, int i)
{
    return c->lines->at[i].mark == MARK_QUOTED;
}

static bool is_in_a_quote(const Comparison *c, int i)
{
    return is_quoted(c, i) || c->lines->at[i].mark == MARK_UNMARKED;
}

/* If the quote picks up again from before the last few orders, they were put into it. Returns the
 * place from which line `at` goes on. */
static int step_over_insertion(Comparison *c, int at, int cursor)
{
    const char *key = c->of[at].key;
    if (!key[normalized_text_alike(c->ours, key, cursor)])
        return cursor;
    for (int i = at - 1; i >= MAX(0, at - FEW_LINES); i--) {
        if (c->of[i].place < 0 || c->of[i].aside)
            continue;
        if (!c->of[i].orderly)
            break;
        bool only_repeats = c->of[at].orderly && c->of[i].place == c->of[i].expected &&
                            c->of[at].length <= c->of[i].length;
        if (!only_repeats && !key[normalized_text_alike(c->ours, key, c->of[i].expected)]) {
            for (int j = i; j < at; j++)
                c->of[j].aside = true;
            return c->of[i].expected;
        }
    }
    return cursor;
}

static void place_lines(Comparison *c)
{
    int cursor = 0;
    for (int i = 0; i < c->lines->count; i++) {
        const Line *line = &c->lines->at[i];
        Match *match = &c->of[i];
        match->key = normalized_text_key(line->mark == MARK_ATTRIBUTION ? "" : line->text);
        match->length = (int)strlen(match->key);
        match->orderly = line_may_be_order(line->text);
        match->expected = cursor = step_over_insertion(c, i, cursor);
        match->place = normalized_text_find(c->ours, match->key, cursor);
        if (match->place < 0)
            continue;
        cursor = match->place + match->length;
        /* A whole line of ours that is no sentence is there to be copied, whatever the game. */
        match->orderly |= normalized_text_start_a_line(c->ours, match->place) &&
                          normalized_text_start_a_line(c->ours, cursor) && !line->is_link &&
                          !MATCHES("[.:!?]|,$", line->text);
    }
}

/* A run is lines that follow each other in our text too, and are all marked or all not. */
static int run_end(const Comparison *c, int start, int *prose)
{
    int end = start;
    *prose = 0;
    for (int i = start; i < c->lines->count; i++) {
        const Match *match = &c->of[i];
        if ((!match->length || match->aside) && c->lines->at[i].mark != MARK_ATTRIBUTION)
            continue;
        if (match->place < 0 || is_quoted(c, i) != is_quoted(c, start) ||
            (i > start && match->place != match->expected))
            break;
        *prose += match->orderly ? 0 : match->length;
        end = i + 1;
    }
    return end;
}

/* A run whose prose was quoted before is a second copy of our mail, examples and all. */
static void table_result_run(Comparison *c, int start, int end)
{
    bool second_copy = true;
    for (int i = start; i < end; i++)
        if (c->of[i].length && !c->of[i].aside && !c->of[i].orderly)
            second_copy &= normalized_text_are_claimed(c->ours, c->of[i].place, c->of[i].length);
    for (int i = start; i < end; i++) {
        Match *match = &c->of[i];
        if (match->length && !match->aside)
            match->ours = normalized_text_claim(c->ours, match->place, match->length) ||
                          second_copy || !match->orderly;
    }
    c->first = MIN(c->first, start);
    c->last = MAX(c->last, end - 1);
}

/* A lone line with a square, cut from the middle of one of ours: a move in the words that explain
 * an example. A quote would have the start of our line too. */
static bool borrows_our_words(const Comparison *c, int start, int end)
{
    bool follows_on = start && c->of[start].place == c->of[start].expected;
    return end == start + 1 && !is_in_a_quote(c, start) && !follows_on &&
           !normalized_text_start_a_line(c->ours, c->of[start].place) &&
           MATCHES("\\b[a-z]{1,2}\\d{1,2}\\b", c->lines->at[start].text);
}

static void table_result_runs(Comparison *c, bool marked)
{
    for (int i = 0; i < c->lines->count; i++) {
        if (c->of[i].place < 0 || c->of[i].aside || is_quoted(c, i) != marked)
            continue;
        int prose = 0, end = run_end(c, i, &prose);
        bool greets = c->of[i].place == 0 && is_in_a_quote(c, i) && prose;
        if ((prose >= QUOTE_LETTERS && !borrows_our_words(c, i, end)) || greets)
            table_result_run(c, i, end);
        i = end - 1;
    }
}

/* The next marked line goes on where this one, and the overflow that follows it, ends. */
static bool quote_goes_on_after(const Comparison *c, int at)
{
    int end = c->of[at].place + c->of[at].length;
    for (int i = at + 1; i < MIN(c->lines->count, at + 2 * FEW_LINES); i++) {
        if (c->of[i].length && is_quoted(c, i))
            return c->of[i].place == end;
        if (c->of[i].place == end && !c->of[i].aside)
            end += c->of[i].length;
    }
    return false;
}

/* Prose that is much like ours, or a scrap of the drawn table. */
static bool is_blemished(const Comparison *c, int i)
{
    if (!c->of[i].length)
        return MATCHES("^[[:ascii:]]+$", c->lines->at[i].text);
    return !c->of[i].orderly && normalized_text_resemble(c->ours, c->of[i].key, ALIKE_LETTERS);
}

/* A program that wraps a quoted line again may leave the overflow without a mark. */
static void table_result_overflow(Comparison *c)
{
    for (int i = 1; i < c->lines->count; i++) {
        Match *match = &c->of[i];
        Line *line = &c->lines->at[i];
        if (line->mark != MARK_OPEN || !lines_is(c->lines, i - 1, MARK_QUOTED))
            continue;
        bool goes_on =
            !match->aside && match->place == match->expected &&
            (match->ours || !match->orderly ||
             !normalized_text_start_a_line(c->ours, match->place) || quote_goes_on_after(c, i));

        if (goes_on ? match->ours || normalized_text_claim(c->ours, match->place, match->length)
                    : is_blemished(c, i)) {
            line->mark = MARK_QUOTED;
            match->ours = true;
        }
    }
}

/* Our own words outside any marks open a quote, as an attribution would. */
static void mark_bare_quote(Comparison *c)
{
    for (int i = c->first; i <= c->last; i++)
        if (c->of[i].ours && c->lines->at[i].mark == MARK_OPEN) {
            int start = i;
            for (int j = i - 1; j >= MAX(0, i - FEW_LINES) && start == i; j--)
                if (c->of[j].place == 0 && line_is_greeting(c->lines->at[j].text))
                    start = j;
            c->of[start].ours = true;
            c->first = MIN(c->first, start);
            lines_mark(c->lines, start, c->lines->count, MARK_UNMARKED);
            return;
        }
}

/* How far into our text the quote got. */
static int reached(const Comparison *c)
{
    int place = 0;
    for (int i = c->first; i <= c->last; i++)
        if (c->of[i].ours && c->of[i].place >= 0)
            place = c->of[i].place + c->of[i].length;
    return place;
}

/* Short lines between the runs. Below the quote's end, only what could still be its sequel. */
static void table_result_leftovers(Comparison *c)
{
    int sequel = reached(c);
    for (int i = 0; i < c->lines->count; i++) {
        Match *match = &c->of[i];
        if (!match->ours && match->place >= 0 && is_in_a_quote(c, i))
            match->ours =
                normalized_text_claim_any(c->ours, match->key, i > c->last ? sequel : 0) ||
                !match->orderly;
    }
}

/* With much else in it, the quote is of another mail than we think, with other examples. */
static bool quote_is_of_our_text(const Comparison *c)
{
    int ours = 0, foreign = 0;
    for (int i = c->first; i <= c->last; i++)
        if (is_in_a_quote(c, i) && !line_is_chat(c->lines->at[i].text))
            *(c->of[i].ours ? &ours : &foreign) += c->of[i].length;
    return foreign <= FOREIGN_LETTERS + ours / 3;
}

/* "Reply with your move. For example: 2 O50" leaves the move, if ours ended at the colon. */
static void keep_what_was_added(Comparison *c, int i, int alike)
{
    Line *line = &c->lines->at[i];
    Match *match = &c->of[i];
    const char *rest = normalized_text_skip(line->text, alike);
    g_autofree char *key = normalized_text_key(rest);
    match->ours = !normalized_text_start_a_line(c->ours, match->expected + alike) ||
                  !line_may_be_order(rest) || normalized_text_claim_any(c->ours, key, 0);
    if (!match->ours) {
        memmove(line->text, rest, strlen(rest) + 1);
        match->orderly = true;
    }
}

/* Our lines with a blemish, links, and what stands in for a picture: "[The table: …]". */
static void table_result_lookalikes(Comparison *c)
{
    int bracket_lines_left = 0;
    for (int i = c->first; i < c->lines->count; i++) {
        const Line *line = &c->lines->at[i];
        Match *match = &c->of[i];
        bracket_lines_left = MATCHES("^\\[", line->text) ? 12 : MAX(0, bracket_lines_left - 1);
        if (!match->ours && is_in_a_quote(c, i) && *line->text) {
            int alike =
                match->place < 0 ? normalized_text_alike(c->ours, match->key, match->expected) : 0;
            if (line->is_link || line_has_url(line->text) || bracket_lines_left)
                match->ours = bracket_lines_left || !line_is_chat(line->text) || alike;
            else if (alike >= ALIKE_LETTERS)
                keep_what_was_added(c, i, alike);
            else
                match->ours = is_blemished(c, i);
        }
        if (strchr(line->text, ']') || !*line->text)
            bracket_lines_left = 0;
    }
}

/* Tells "red circle M51" from a signature's "Planning office, room B12": our mail names tiles. */
static bool uses_our_words(const Comparison *c, const char *text)
{
    int balance = 0;
    g_auto(GStrv) words = g_strsplit_set(text, " ,", -1);
    for (char **word = words; *word; word++) {
        g_autofree char *key = normalized_text_key(*word);
        if (strlen(key) > 2 && !strpbrk(key, "0123456789"))
            balance += normalized_text_find(c->ours, key, 0) >= 0 ? 1 : -1;
    }
    return balance >= 0;
}

static bool is_an_order(const Comparison *c, int i)
{
    const char *text = c->lines->at[i].text;
    if (is_quoted(c, i) && !strchr(text, ' ')) /* may be a button's word */
        return false;
    return c->of[i].orderly && (i < c->last || line_is_order(text) || uses_our_words(c, text));
}

/* Foreign lines without an order may be from our HTML part. Long prose that announces an order
 * may be from another mail of ours; so may anything long after a quote that stops short. */
static bool was_typed(const Comparison *c, int start, int end, bool stops_short)
{
    int prose = 0;
    bool doubtful = stops_short && start > c->last;
    for (int i = start; i < end; i++) {
        if (is_an_order(c, i))
            return !doubtful || prose <= REMARK_LETTERS;
        prose += c->of[i].length;
        doubtful |= g_str_has_suffix(c->lines->at[i].text, ":");
    }
    return false;
}

static void reopen_insertions(Comparison *c, Mark within)
{
    int got_to = reached(c);
    bool stops_short = normalized_text_count(c->ours) - got_to > MIN(FOREIGN_LETTERS, got_to / 4);
    Line *lines = c->lines->at;
    for (int start = c->first, end = 0; start < c->lines->count; start = end + 1) {
        for (end = start; end < c->lines->count && lines[end].mark == within && !c->of[end].ours;)
            end++;
        bool typed = was_typed(c, start, end, stops_short);
        for (int i = start; typed && i < end; i++)
            lines[i].mark = MARK_OPEN;
        bool older_mail_follows = end < c->lines->count && lines[end].mark == MARK_ATTRIBUTION;
        if (end > c->last && (older_mail_follows || (stops_short && end > start)))
            return;
    }
}

static bool has_an_open_order(const Comparison *c)
{
    for (int i = 0; i < c->lines->count; i++)
        if (lines_is(c->lines, i, MARK_OPEN) && c->of[i].orderly)
            return true;
    return false;
}

static bool compare(Comparison *c)
{
    place_lines(c);
    table_result_runs(c, true);
    table_result_runs(c, false);
    table_result_overflow(c);
    if (c->last < 0)
        return false;
    mark_bare_quote(c);
    table_result_leftovers(c);
    table_result_lookalikes(c);
    if (!quote_is_of_our_text(c))
        return true;
    reopen_insertions(c, MARK_UNMARKED);
    if (!has_an_open_order(c))
        reopen_insertions(c, MARK_QUOTED);
    return true;
}

bool quote_match_mark(Lines *lines, const char *our_text)
{
    g_autoptr(NormalizedText) ours = normalized_text_new(our_text);
    g_autofree Match *matches = g_new0(Match, lines->count + 1);
    Comparison comparison = {lines, ours, matches, .first = lines->count, .last = -1};
    bool quoted = compare(&comparison);
    for (int i = 0; i < lines->count; i++)
        g_free(matches[i].key);
    return quoted;
}
