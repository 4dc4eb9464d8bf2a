/* The marks of a quote can't be trusted: some mail programs write none, some wrap a quoted line
 * again and leave its second half unmarked, and members type inside the quote. Our mails also hold
 * example moves, which must never be played because they were quoted. So each line of the reply is
 * looked up in the text that we sent. An "instruction" is a move, a command or chat.
 *
 * Suppose that we sent this. On the right is its normalized text (normalized_text.h), with the
 * position at which each line starts.
 *
 *     Hello Ann,                                 0  helloann
 *     Reply with your move. For example:         8  replywithyourmoveforexample
 *     swap 1 4                                  35  swap14
 *     You have until Tuesday 17 March, 19:02.   41  youhaveuntiltuesday17march1902
 *
 * The reply quotes it without marks, and Ann has typed twice in the middle of it:
 *
 *                                               expected  position
 *     1  Hello Ann,                                 0         0
 *     2  Reply with your move. For example:         8         8
 *     3  swap 1 4                                  35        35
 *     4  2 O50                                     41      none
 *     5  say good luck                             41      none
 *     6  You have until Tuesday 17 March, 19:02.   41        41
 *
 * compare() takes these steps:
 *
 *  1. locate_lines finds each line's position. It looks first at the expected position, which is
 *     where the last line that was found ended.
 *  2. accept_runs joins lines that follow each other in our text into runs, here 1-3 and 6. A run
 *     with at least SURE_QUOTE_LETTERS letters of prose is ours, and so are the examples inside it:
 *     line 3 is not Ann's move. Those letters of our text are now claimed.
 *  3. accept_rewrapped_lines adds the unmarked second halves of marked lines. There are none here.
 *  4. mark_unmarked_quote makes everything from line 1 on a quote, since its end can't be seen.
 *  5. accept_short_lines and accept_similar_lines add the lines of ours that were too short to be a
 *     run, or that the mail program changed. There are none here.
 *  6. reopen_insertions looks at each stretch in the quote that is not ours. Lines 4-5 hold an
 *     instruction, so they are opened again, and they are what Ann typed.
 *
 * Had Ann typed "swap 1 4" as line 4, it would be found at 35 too. But line 3 has claimed those
 * letters, and a quote holds each piece of our text only once, so line 4 would still be hers. */
#include "daemon/mail/parse/quote_match.h"

#include "daemon/mail/parse/line_class.h"
#include "daemon/mail/parse/normalized_text.h"
#include "daemon/mail/parse/text.h"

enum {
    SURE_QUOTE_LETTERS = 25, /* this much of our prose in a row is surely a quote */
    SIMILAR_LETTERS = 12,    /* a line that shares this much with our text is ours, changed */
    REMARK_LETTERS = 40,     /* the most prose before a doubtful move: "Here is my move:" */
    FEW_LINES = 8,
    FOREIGN_LETTERS = 80, /* the most in a quote that is not ours, plus a third of what is */
};

typedef struct {
    char *letters;    /* the line, normalized */
    int length;       /* of `letters` */
    int position;     /* where they are in our text, or -1 */
    int expected;     /* where the last line that was found ended */
    bool judged;      /* `instruction` is known */
    bool instruction; /* see may_instruct */
    bool inserted;    /* found in our text, but the quote continues as if it were not there */
    bool ours;        /* judged to be quoted from our text */
} LineMatch;

typedef struct {
    Lines *lines;
    NormalizedText *ours;
    LineMatch *match;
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

/* Whether the line may be an instruction. That takes trying every command on it, and for most lines
 * of a quote it is never asked. */
static bool may_instruct(const Comparison *c, int i)
{
    LineMatch *match = &c->match[i];
    if (!match->judged)
        match->instruction = line_may_be_instruction(c->lines->at[i].text);
    match->judged = true;
    return match->instruction;
}

/* If line `at` continues our text from before the last few instructions, the member inserted those
 * into the quote. Returns the position at which the line is expected. */
static int skip_insertion(Comparison *c, int at, int cursor)
{
    const char *letters = c->match[at].letters;
    if (!letters[normalized_text_common_prefix(c->ours, letters, cursor)])
        return cursor;
    for (int i = at - 1; i >= MAX(0, at - FEW_LINES); i--) {
        if (c->match[i].position < 0 || c->match[i].inserted)
            continue;
        if (!may_instruct(c, i))
            break;
        bool only_repeats = may_instruct(c, at) && c->match[i].position == c->match[i].expected &&
                            c->match[at].length <= c->match[i].length;
        if (!only_repeats &&
            !letters[normalized_text_common_prefix(c->ours, letters, c->match[i].expected)]) {
            for (int j = i; j < at; j++)
                c->match[j].inserted = true;
            return c->match[i].expected;
        }
    }
    return cursor;
}

static void locate_lines(Comparison *c)
{
    int cursor = 0;
    for (int i = 0; i < c->lines->count; i++) {
        const Line *line = &c->lines->at[i];
        LineMatch *match = &c->match[i];
        match->letters = normalized_text_key(line->mark == MARK_ATTRIBUTION ? "" : line->text);
        match->length = (int)strlen(match->letters);
        match->expected = cursor = skip_insertion(c, i, cursor);
        match->position = normalized_text_find(c->ours, match->letters, cursor);
        if (match->position < 0)
            continue;
        cursor = match->position + match->length;
        /* A whole line of ours that is no sentence is an example move, whatever the game. */
        match->judged = match->instruction =
            normalized_text_starts_line(c->ours, match->position) &&
            normalized_text_starts_line(c->ours, cursor) && !line->is_link &&
            !MATCHES("[.:!?]|,$", line->text);
    }
}

/* A run is lines that follow each other in our text too, and are all marked or all not.
 * Its prose is counted until there are SURE_QUOTE_LETTERS. */
static int run_end(const Comparison *c, int start, int *prose)
{
    int end = start;
    *prose = 0;
    for (int i = start; i < c->lines->count; i++) {
        const LineMatch *match = &c->match[i];
        if ((!match->length || match->inserted) && c->lines->at[i].mark != MARK_ATTRIBUTION)
            continue;
        if (match->position < 0 || is_quoted(c, i) != is_quoted(c, start) ||
            (i > start && match->position != match->expected))
            break;
        if (*prose < SURE_QUOTE_LETTERS && !may_instruct(c, i))
            *prose += match->length;
        end = i + 1;
    }
    return end;
}

/* Claims a run. An instruction whose letters were already claimed is the member's, unless the run's
 * prose was claimed too: then the run is a second copy of our mail. */
static void accept_run(Comparison *c, int start, int end)
{
    bool second_copy = true;
    for (int i = start; second_copy && i < end; i++)
        if (c->match[i].length && !c->match[i].inserted && !may_instruct(c, i))
            second_copy &=
                normalized_text_is_claimed(c->ours, c->match[i].position, c->match[i].length);
    for (int i = start; i < end; i++) {
        LineMatch *match = &c->match[i];
        if (match->length && !match->inserted)
            match->ours = normalized_text_claim(c->ours, match->position, match->length) ||
                          second_copy || !may_instruct(c, i);
    }
    c->first = MIN(c->first, start);
    c->last = MAX(c->last, end - 1);
}

/* A single unquoted line with a square in it that matches the middle of one of our lines is a move,
 * in the words with which we explain an example. A quote would have the start of our line too. */
static bool is_move_in_our_words(const Comparison *c, int start, int end)
{
    bool continues = start && c->match[start].position == c->match[start].expected;
    return end == start + 1 && !is_in_a_quote(c, start) && !continues &&
           !normalized_text_starts_line(c->ours, c->match[start].position) &&
           MATCHES("\\b[a-z]{1,2}\\d{1,2}\\b", c->lines->at[start].text);
}

static void accept_runs(Comparison *c, bool marked)
{
    for (int i = 0; i < c->lines->count; i++) {
        if (c->match[i].position < 0 || c->match[i].inserted || is_quoted(c, i) != marked)
            continue;
        int prose = 0, end = run_end(c, i, &prose);
        bool greets = c->match[i].position == 0 && is_in_a_quote(c, i) && prose;
        if ((prose >= SURE_QUOTE_LETTERS && !is_move_in_our_words(c, i, end)) || greets)
            accept_run(c, i, end);
        i = end - 1;
    }
}

/* Whether the next marked line starts where this line and the unmarked ones after it end. */
static bool quote_continues_after(const Comparison *c, int at)
{
    int end = c->match[at].position + c->match[at].length;
    for (int i = at + 1; i < MIN(c->lines->count, at + 2 * FEW_LINES); i++) {
        if (c->match[i].length && is_quoted(c, i))
            return c->match[i].position == end;
        if (c->match[i].position == end && !c->match[i].inserted)
            end += c->match[i].length;
    }
    return false;
}

/* Whether the line is prose that is much like ours, or a piece of the table drawn in text. */
static bool is_similar_to_ours(const Comparison *c, int i)
{
    if (!c->match[i].length)
        return MATCHES("^[[:ascii:]]+$", c->lines->at[i].text);
    return !may_instruct(c, i) &&
           normalized_text_shares_letters(c->ours, c->match[i].letters, SIMILAR_LETTERS);
}

/* A program that wraps a quoted line again may leave the overflow without a mark. */
static void accept_rewrapped_lines(Comparison *c)
{
    for (int i = 1; i < c->lines->count; i++) {
        LineMatch *match = &c->match[i];
        Line *line = &c->lines->at[i];
        if (line->mark != MARK_OPEN || !lines_is(c->lines, i - 1, MARK_QUOTED))
            continue;
        bool continues =
            !match->inserted && match->position == match->expected &&
            (match->ours || !may_instruct(c, i) ||
             !normalized_text_starts_line(c->ours, match->position) || quote_continues_after(c, i));

        if (continues
                ? match->ours || normalized_text_claim(c->ours, match->position, match->length)
                : is_similar_to_ours(c, i)) {
            line->mark = MARK_QUOTED;
            match->ours = true;
        }
    }
}

/* The first unmarked line of ours starts a quote, as an attribution would. */
static void mark_unmarked_quote(Comparison *c)
{
    for (int i = c->first; i <= c->last; i++)
        if (c->match[i].ours && c->lines->at[i].mark == MARK_OPEN) {
            int start = i;
            for (int j = i - 1; j >= MAX(0, i - FEW_LINES) && start == i; j--)
                if (c->match[j].position == 0 && line_is_greeting(c->lines->at[j].text))
                    start = j;
            c->match[start].ours = true;
            c->first = MIN(c->first, start);
            lines_mark(c->lines, start, c->lines->count, MARK_UNMARKED);
            return;
        }
}

/* The position in our text at which the quote ends. */
static int quote_end_position(const Comparison *c)
{
    int position = 0;
    for (int i = c->first; i <= c->last; i++)
        if (c->match[i].ours && c->match[i].position >= 0)
            position = c->match[i].position + c->match[i].length;
    return position;
}

/* Accepts the quoted lines that are in our text but in no run. Below the quote's end, an
 * instruction is ours only if it comes later in our text than that end. */
static void accept_short_lines(Comparison *c)
{
    int end_position = quote_end_position(c);
    for (int i = 0; i < c->lines->count; i++) {
        LineMatch *match = &c->match[i];
        if (!match->ours && match->position >= 0 && is_in_a_quote(c, i))
            match->ours = normalized_text_claim_any(c->ours, match->letters,
                                                    i > c->last ? end_position : 0) ||
                          !may_instruct(c, i);
    }
}

/* A quote with much text that is not ours is of another mail, whose examples we don't know. */
static bool quote_is_of_our_text(const Comparison *c)
{
    int ours = 0, foreign = 0;
    for (int i = c->first; i <= c->last; i++)
        if (is_in_a_quote(c, i) && !line_is_chat(c->lines->at[i].text))
            *(c->match[i].ours ? &ours : &foreign) += c->match[i].length;
    return foreign <= FOREIGN_LETTERS + ours / 3;
}

/* "Reply with your move. For example: 2 O50" leaves the move, if ours ended at the colon. */
static void keep_appended_text(Comparison *c, int i, int shared)
{
    Line *line = &c->lines->at[i];
    LineMatch *match = &c->match[i];
    const char *rest = normalized_text_skip(line->text, shared);
    g_autofree char *letters = normalized_text_key(rest);
    match->ours = !normalized_text_starts_line(c->ours, match->expected + shared) ||
                  !line_may_be_instruction(rest) || normalized_text_claim_any(c->ours, letters, 0);
    if (!match->ours) {
        memmove(line->text, rest, strlen(rest) + 1);
        match->judged = match->instruction = true;
    }
}

/* Accepts changed lines of ours, links, and the text that replaces a picture: "[The table: …]". */
static void accept_similar_lines(Comparison *c)
{
    int bracket_lines_left = 0;
    for (int i = c->first; i < c->lines->count; i++) {
        const Line *line = &c->lines->at[i];
        LineMatch *match = &c->match[i];
        bracket_lines_left = MATCHES("^\\[", line->text) ? 12 : MAX(0, bracket_lines_left - 1);
        if (!match->ours && is_in_a_quote(c, i) && *line->text) {
            int shared =
                match->position < 0
                    ? normalized_text_common_prefix(c->ours, match->letters, match->expected)
                    : 0;
            if (line->is_link || line_has_url(line->text) || bracket_lines_left)
                match->ours = bracket_lines_left || !line_is_chat(line->text) || shared;
            else if (shared >= SIMILAR_LETTERS)
                keep_appended_text(c, i, shared);
            else
                match->ours = is_similar_to_ours(c, i);
        }
        if (strchr(line->text, ']') || !*line->text)
            bracket_lines_left = 0;
    }
}

/* Tells "red circle M51" from a signature's "Planning office, room B12": our mail names tiles. */
static bool has_mostly_our_words(const Comparison *c, const char *text)
{
    int balance = 0;
    g_auto(GStrv) words = g_strsplit_set(text, " ,", -1);
    for (char **word = words; *word; word++) {
        g_autofree char *letters = normalized_text_key(*word);
        if (strlen(letters) > 2 && !strpbrk(letters, "0123456789"))
            balance += normalized_text_find(c->ours, letters, 0) >= 0 ? 1 : -1;
    }
    return balance >= 0;
}

static bool is_instruction(const Comparison *c, int i)
{
    const char *text = c->lines->at[i].text;
    if (is_quoted(c, i) && !strchr(text, ' ')) /* may be a button's word */
        return false;
    return may_instruct(c, i) &&
           (i < c->last || line_is_instruction(text) || has_mostly_our_words(c, text));
}

/* Whether the member typed these lines, which are in a quote but not in our text. Without an
 * instruction they may be from our HTML part. An instruction after long prose may be an example in
 * another mail of ours, if that prose ends in a colon or follows a quote that was cut short. */
static bool was_typed(const Comparison *c, int start, int end, bool quote_is_cut)
{
    int prose = 0;
    bool doubtful = quote_is_cut && start > c->last;
    for (int i = start; i < end; i++) {
        if (is_instruction(c, i))
            return !doubtful || prose <= REMARK_LETTERS;
        prose += c->match[i].length;
        doubtful |= g_str_has_suffix(c->lines->at[i].text, ":");
    }
    return false;
}

static void reopen_insertions(Comparison *c, Mark within)
{
    int end_position = quote_end_position(c);
    bool quote_is_cut =
        normalized_text_length(c->ours) - end_position > MIN(FOREIGN_LETTERS, end_position / 4);
    Line *lines = c->lines->at;
    for (int start = c->first, end = 0; start < c->lines->count; start = end + 1) {
        for (end = start;
             end < c->lines->count && lines[end].mark == within && !c->match[end].ours;)
            end++;
        bool typed = was_typed(c, start, end, quote_is_cut);
        for (int i = start; typed && i < end; i++)
            lines[i].mark = MARK_OPEN;
        bool older_mail_follows = end < c->lines->count && lines[end].mark == MARK_ATTRIBUTION;
        if (end > c->last && (older_mail_follows || (quote_is_cut && end > start)))
            return;
    }
}

static bool has_open_instruction(const Comparison *c)
{
    for (int i = 0; i < c->lines->count; i++)
        if (lines_is(c->lines, i, MARK_OPEN) && may_instruct(c, i))
            return true;
    return false;
}

static bool compare(Comparison *c)
{
    locate_lines(c);
    accept_runs(c, true);
    accept_runs(c, false);
    accept_rewrapped_lines(c);
    if (c->last < 0)
        return false;
    mark_unmarked_quote(c);
    accept_short_lines(c);
    accept_similar_lines(c);
    if (!quote_is_of_our_text(c))
        return true;
    reopen_insertions(c, MARK_UNMARKED);
    if (!has_open_instruction(c))
        reopen_insertions(c, MARK_QUOTED);
    return true;
}

bool quote_match_mark(Lines *lines, const char *our_text)
{
    g_autoptr(NormalizedText) ours = normalized_text_new(our_text);
    g_autofree LineMatch *matches = g_new0(LineMatch, lines->count + 1);
    Comparison comparison = {lines, ours, matches, .first = lines->count, .last = -1};
    bool quoted = compare(&comparison);
    for (int i = 0; i < lines->count; i++)
        g_free(matches[i].letters);
    return quoted;
}
