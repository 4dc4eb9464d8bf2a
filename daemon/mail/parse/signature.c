#include "daemon/mail/parse/signature.h"

#include "daemon/mail/parse/line_class.h"
#include "daemon/mail/parse/text.h"

enum { LONGEST_TAGLINE = 160, SHORTEST_DISCLAIMER = 60, SHORTEST_FOOTER = 150 };

/* In any other language: a handful of words round the name of a device. */
#define DEVICE "(?-i)iPhon|iPad|Android|Galaxy"
#define FOREIGN_FRAGMENT "^(?=.*([^[:ascii:]’]|iPhon[au]))[^ ,?!]+( [^ ,?!]+){0,3}(?<!\\.)$"

/* At the start of the line, or run into the end of something that was typed. */
int signature_tagline_in(const char *text)
{
    int start = text_find(PATTERN("(?-i:<<sent from>>)\\b.{0,50}<<product>>.{0,110}$"), text);
    if (start <= 0)
        return start;
    g_autofree char *before = g_strndup(text, start);
    if (line_is_chat(before)) /* "say Sent from my iPhone" is chat */
        return text[start - 1] != ' ' && !MATCHES("[\"'(“‘]$", before) ? start : -1;
    return line_may_be_instruction(before) ? start : -1;
}

static bool is_tagline(const char *text)
{
    return strlen(text) <= LONGEST_TAGLINE &&
           (MATCHES("^(?-i:<<sent from>>)\\b.{0,50}<<product>>", text) ||
            MATCHES("^<<tagline>>", text) ||
            (MATCHES(DEVICE, text) && MATCHES(FOREIGN_FRAGMENT, text) && !line_is_chat(text)));
}

/* What a program leaves in the text where a picture was. */
static bool is_placeholder(const char *text)
{
    return MATCHES("^(\\[<<image>>:[^\\]]*\\]|[<\\[][\\w .-]+\\.(png|jpe?g|gif|heic)[>\\]])$",
                   text);
}

static int stretch_end(const Lines *lines, int from)
{
    while (from < lines->count &&
           (lines->at[from].mark == MARK_OPEN || lines->at[from].mark == MARK_SIGNATURE))
        from++;
    return from;
}

/* The line and the next few of its paragraph. */
static char *paragraph_at(const Lines *lines, int at)
{
    GString *text = g_string_new(NULL);
    for (int i = at; i < at + 4 && lines_is(lines, i, MARK_OPEN); i++)
        if (!line_is_chat(lines->at[i].text))
            g_string_append_printf(text, "%s ", lines->at[i].text);
    return g_string_free(text, false);
}

static bool starts_a_disclaimer(const Lines *lines, int at)
{
    const char *text = lines->at[at].text;
    if (line_may_be_instruction(text) || !MATCHES("\\b<<this message>>|<<legal>>", text))
        return false;
    g_autofree char *paragraph = paragraph_at(lines, at);
    return MATCHES("^\\W*(disclaimer|confidentiality not\\w+)\\W*($|:)", text) ||
           (strlen(paragraph) >= SHORTEST_DISCLAIMER && MATCHES("\\b<<this message>>", paragraph) &&
            MATCHES("<<legal>>", paragraph));
}

/* In any language: a long paragraph under a rule, or below the quote of a mail answered on top. */
static bool starts_a_footer(const Lines *lines, int at, bool below_a_top_post)
{
    bool ruled = line_is_rule(lines->at[at].text);
    int first = ruled ? lines_next_filled(lines, at + 1) : at;
    if (!(ruled || below_a_top_post) || !lines_is(lines, first, MARK_OPEN) ||
        line_may_be_instruction(lines->at[first].text))
        return false;
    g_autofree char *paragraph = paragraph_at(lines, first);
    return (ruled && below_a_top_post) ||
           strlen(paragraph) >= (ruled ? SHORTEST_DISCLAIMER : SHORTEST_FOOTER);
}

static bool starts_a_group_footer(const Lines *lines, int at)
{
    return !line_is_chat(lines->at[at].text) && MATCHES("^<<group footer>>", lines->at[at].text);
}

/* A gateway may put its notice above the text too, so an instruction ends it. */
static bool ends_a_notice(const Lines *lines, int at)
{
    const char *text = lines->at[at].text;
    bool starts_a_paragraph = !*lines->at[at - 1].text;
    return lines->at[at].mark != MARK_OPEN || line_is_instruction(text) ||
           (starts_a_paragraph && line_may_be_instruction(text) && !MATCHES("^[^\\d]*,", text));
}

static int drop_notice(Lines *lines, int at)
{
    do {
        lines->at[at++].mark = MARK_DROPPED;
    } while (at < lines->count && !ends_a_notice(lines, at));
    return at;
}

static void drop_notices(Lines *lines)
{
    int last_quoted = -1, first_order = lines->count;
    for (int i = lines->count - 1; i >= 0; i--) {
        if (last_quoted < 0 &&
            (lines_is(lines, i, MARK_QUOTED) || lines_is(lines, i, MARK_UNMARKED)))
            last_quoted = i;
        if (lines_is(lines, i, MARK_OPEN) && line_may_be_instruction(lines->at[i].text))
            first_order = i;
    }
    for (int i = 0; i < lines->count; i++) {
        bool below = first_order < last_quoted && lines_next_filled(lines, last_quoted + 1) == i;
        if (lines_is(lines, i, MARK_OPEN) &&
            (starts_a_group_footer(lines, i) || starts_a_disclaimer(lines, i) ||
             starts_a_footer(lines, i, below)))
            i = drop_notice(lines, i) - 1;
    }
}

static void drop_taglines(Lines *lines)
{
    for (int i = 0; i < lines->count; i++) {
        const char *text = lines->at[i].text;
        if (lines->at[i].mark != MARK_OPEN || !(is_tagline(text) || is_placeholder(text)))
            continue;
        lines->at[i].mark = MARK_DROPPED;
        /* Its link, or its end if it was wrapped. */
        if (lines_is(lines, i + 1, MARK_OPEN) && !line_may_be_instruction(lines->at[i + 1].text) &&
            (strlen(text) > SHORTEST_DISCLAIMER ||
             MATCHES("^<?https?://\\S+$", lines->at[i + 1].text)))
            lines->at[i + 1].mark = MARK_DROPPED;
    }
}

static void mark_delimited_signatures(Lines *lines)
{
    for (int i = 0; i < lines->count; i++)
        if (lines_is(lines, i, MARK_OPEN) && MATCHES("^(--|—|__)$", lines->at[i].text)) {
            int end = stretch_end(lines, i);
            lines_mark(lines, i, end, MARK_SIGNATURE);
            i = end;
        }
}

/* On a phone the cursor easily lands inside the signature's tag. What stands there above the
 * tagline was typed; so was an instruction at its very top, if there is none anywhere else. */
static void reopen_what_was_typed_in_a_signature(Lines *lines)
{
    int first = 0;
    bool ordered = false;
    for (int i = lines->count - 1; i >= 0; i--) {
        ordered |= lines_is(lines, i, MARK_OPEN) && line_may_be_instruction(lines->at[i].text);
        first = lines_is(lines, i, MARK_SIGNATURE) ? i : first;
    }
    int end = first;
    while (end < lines->count && lines->at[end].mark == MARK_SIGNATURE &&
           (!*lines->at[end].text || line_may_be_instruction(lines->at[end].text)))
        end++;
    bool above_tagline = lines_is(lines, end, MARK_SIGNATURE) && is_tagline(lines->at[end].text);
    for (int i = first; i < end; i++) {
        if (!above_tagline && *lines->at[i].text &&
            (ordered || !line_is_instruction(lines->at[i].text)))
            break;
        lines->at[i].mark = MARK_OPEN;
    }
}

void signature_mark(Lines *lines)
{
    mark_delimited_signatures(lines);
    reopen_what_was_typed_in_a_signature(lines);
    drop_taglines(lines);
    drop_notices(lines);
}
