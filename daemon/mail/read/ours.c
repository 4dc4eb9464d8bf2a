#include "daemon/mail/read/ours.h"

#include "daemon/mail/read/letters.h"
#include "daemon/mail/read/shape.h"
#include "daemon/mail/read/text.h"

enum {
    QUOTE_LETTERS = 25,   /* so much of our prose in a row is no accident */
    ALIKE_LETTERS = 12,   /* a line that shares so much with our text is ours with a blemish */
    FOREIGN_LETTERS = 80, /* a quote may hold so much that is not ours, plus a third of its size */
};

typedef struct {
    char *key;    /* the line's letters */
    int length;   /* of key */
    int place;    /* where they are in our text, or -1 */
    int expected; /* where the quote had got to before this line */
    bool orderly; /* may be an order */
    bool ours;
} Match;

typedef struct {
    Lines *lines;
    Letters *ours;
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

static void place_lines(Comparison *c)
{
    int cursor = 0;
    for (int i = 0; i < c->lines->count; i++) {
        const Line *line = &c->lines->at[i];
        Match *match = &c->of[i];
        match->key = letters_key(line->mark == MARK_OPENING ? "" : line->text);
        match->length = (int)strlen(match->key);
        match->expected = cursor;
        match->place = letters_find(c->ours, match->key, cursor);
        match->orderly = shape_may_be_order(line->text);
        if (match->place >= 0)
            cursor = match->place + match->length;
    }
}

/* A run is lines that follow each other in our text too, and are all marked or all not. */
static int run_end(const Comparison *c, int start, int *prose)
{
    int end = start;
    *prose = 0;
    for (int i = start; i < c->lines->count; i++) {
        const Match *match = &c->of[i];
        if (!match->length && c->lines->at[i].mark != MARK_OPENING)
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
static void claim_run(Comparison *c, int start, int end)
{
    bool second_copy = true;
    for (int i = start; i < end; i++)
        if (c->of[i].length && !c->of[i].orderly)
            second_copy &= letters_are_claimed(c->ours, c->of[i].place, c->of[i].length);
    for (int i = start; i < end; i++) {
        Match *match = &c->of[i];
        if (match->length)
            match->ours = letters_claim(c->ours, match->place, match->length) || second_copy ||
                          !match->orderly;
    }
    c->first = MIN(c->first, start);
    c->last = MAX(c->last, end - 1);
}

static void claim_runs(Comparison *c, bool marked)
{
    for (int i = 0; i < c->lines->count; i++) {
        if (c->of[i].place < 0 || is_quoted(c, i) != marked)
            continue;
        int prose = 0, end = run_end(c, i, &prose);
        bool greets = c->of[i].place == 0 && is_in_a_quote(c, i) && prose;
        if (prose >= QUOTE_LETTERS || greets)
            claim_run(c, i, end);
        i = end - 1;
    }
}

/* The next line with letters goes on where this one ends, and is quoted. */
static bool quote_goes_on_after(const Comparison *c, int at)
{
    for (int i = at + 1; i < MIN(c->lines->count, at + 8); i++) {
        if (c->of[i].length && c->of[i].place != c->of[i].expected)
            return false;
        if (c->of[i].length && is_quoted(c, i))
            return true;
    }
    return false;
}

/* A program that wraps a quoted line again may leave the overflow without a mark. */
static void claim_overflow(Comparison *c)
{
    for (int i = 1; i < c->lines->count; i++) {
        Match *match = &c->of[i];
        Line *line = &c->lines->at[i];
        if (line->mark != MARK_OPEN || !lines_is(c->lines, i - 1, MARK_QUOTED))
            continue;
        bool goes_on = match->place == match->expected &&
                       (match->ours || !match->orderly ||
                        !letters_start_a_line(c->ours, match->place) || quote_goes_on_after(c, i));
        bool blemished = !match->orderly && letters_resemble(c->ours, match->key, ALIKE_LETTERS);
        if (goes_on ? match->ours || letters_claim(c->ours, match->place, match->length)
                    : blemished || (!match->length && MATCHES("^[[:ascii:]]+$", line->text))) {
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
            for (int j = i - 1; j >= MAX(0, i - 6) && start == i; j--)
                if (c->of[j].place == 0 && shape_is_greeting(c->lines->at[j].text))
                    start = j;
            lines_mark(c->lines, start, c->lines->count, MARK_UNMARKED);
            return;
        }
}

/* Short lines between the runs. Below the quote's end, only what could still be its sequel. */
static void claim_leftovers(Comparison *c)
{
    int reached = c->of[c->last].place + c->of[c->last].length;
    for (int i = 0; i < c->lines->count; i++) {
        Match *match = &c->of[i];
        if (!match->ours && match->place >= 0 && is_in_a_quote(c, i))
            match->ours = letters_claim_any(c->ours, match->key, i > c->last ? reached : 0) ||
                          !match->orderly;
    }
}

/* With much else in it, the quote is of another mail than we think, with other examples. */
static bool quote_is_of_our_text(const Comparison *c)
{
    int ours = 0, foreign = 0;
    for (int i = c->first; i <= c->last; i++)
        if (is_in_a_quote(c, i) && !shape_is_chat(c->lines->at[i].text))
            *(c->of[i].ours ? &ours : &foreign) += c->of[i].length;
    return foreign <= FOREIGN_LETTERS + ours / 3;
}

/* "Reply with your move. For example: 2 O50" leaves the move, if ours ended at the colon. */
static void keep_what_was_added(Comparison *c, int i, int alike)
{
    Line *line = &c->lines->at[i];
    Match *match = &c->of[i];
    const char *rest = letters_skip(line->text, alike);
    g_autofree char *key = letters_key(rest);
    match->ours = !letters_start_a_line(c->ours, match->expected + alike) ||
                  !shape_may_be_order(rest) || letters_claim_any(c->ours, key, 0);
    if (!match->ours) {
        memmove(line->text, rest, strlen(rest) + 1);
        match->orderly = true;
    }
}

/* Our lines with a blemish, links, and what stands in for a picture: "[The table: …]". */
static void claim_lookalikes(Comparison *c)
{
    int bracket_lines_left = 0;
    for (int i = c->first; i < c->lines->count; i++) {
        const Line *line = &c->lines->at[i];
        Match *match = &c->of[i];
        bracket_lines_left = MATCHES("^\\[", line->text) ? 12 : MAX(0, bracket_lines_left - 1);
        if (!match->ours && is_in_a_quote(c, i) && *line->text) {
            int alike = match->place < 0 ? letters_alike(c->ours, match->key, match->expected) : 0;
            if (line->is_link || shape_has_url(line->text) || bracket_lines_left)
                match->ours = bracket_lines_left || !shape_is_chat(line->text) || alike;
            else if (alike >= ALIKE_LETTERS)
                keep_what_was_added(c, i, alike);
            else if (!match->orderly)
                match->ours = letters_resemble(c->ours, match->key, ALIKE_LETTERS);
        }
        if (strchr(line->text, ']') || !*line->text)
            bracket_lines_left = 0;
    }
}

/* Reopens each stretch of foreign lines that holds an order. Others may be from our HTML part. */
static void reopen_insertions(Comparison *c, Mark within)
{
    for (int start = c->first, end = 0; start < c->lines->count; start = end + 1) {
        bool ordered = false;
        for (end = start;
             end < c->lines->count && c->lines->at[end].mark == within && !c->of[end].ours; end++) {
            const char *text = c->lines->at[end].text;
            /* Far below the quote are signatures; and a marked word alone may be a button's. */
            bool sure = end > c->last && end > lines_next_filled(c->lines, start) + 2
                            ? shape_is_order(text)
                            : c->of[end].orderly;
            ordered |= sure && (within == MARK_UNMARKED || strchr(text, ' '));
        }
        for (int i = start; ordered && i < end; i++)
            c->lines->at[i].mark = MARK_OPEN;
        if (end < c->lines->count && end > c->last && c->lines->at[end].mark == MARK_OPENING)
            return; /* an older mail follows */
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
    claim_runs(c, true);
    claim_runs(c, false);
    claim_overflow(c);
    if (c->last < 0)
        return false;
    mark_bare_quote(c);
    claim_leftovers(c);
    claim_lookalikes(c);
    if (!quote_is_of_our_text(c))
        return true;
    reopen_insertions(c, MARK_UNMARKED);
    if (!has_an_open_order(c))
        reopen_insertions(c, MARK_QUOTED);
    return true;
}

bool ours_mark(Lines *lines, const char *our_text)
{
    g_autoptr(Letters) ours = letters_new(our_text);
    g_autofree Match *matches = g_new0(Match, lines->count + 1);
    Comparison comparison = {lines, ours, matches, .first = lines->count, .last = -1};
    bool quoted = compare(&comparison);
    for (int i = 0; i < lines->count; i++)
        g_free(matches[i].key);
    return quoted;
}
