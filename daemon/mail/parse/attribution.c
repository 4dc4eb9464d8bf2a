#include "daemon/mail/parse/attribution.h"

#include "daemon/mail/parse/line_class.h"
#include "daemon/mail/parse/text.h"

enum { LONGEST_ATTRIBUTION = 400, SHORTEST_WRAPPED = 25, MOST_HEADER_LINES = 14, FEW_LINES = 8 };

typedef enum {
    HAS_ADDRESS = 1,
    HAS_DATE = 2,
    HAS_TIME = 4,
    HAS_VERB = 8,
} Signs;

static Signs signs_in(const char *text)
{
    if (strlen(text) > LONGEST_ATTRIBUTION || line_is_chat(text))
        return 0;
    return (MATCHES("\\w@\\w", text) && !line_may_be_instruction(text) ? HAS_ADDRESS : 0) |
           (MATCHES("(?<!\\d)(20\\d\\d|\\d\\d?[-/.]\\d\\d?[-/.]\\d\\d)(?!\\d)", text) ? HAS_DATE
                                                                                      : 0) |
           (MATCHES("\\d[:.h]\\d\\d", text) ? HAS_TIME : 0) |
           (MATCHES("\\b<<wrote>>|<<wrote unspaced>>", text) ? HAS_VERB : 0);
}

static bool has_all(Signs signs, Signs wanted)
{
    return (signs & wanted) == wanted;
}

/* HTML that leaves a signature's tag open puts the quote's attribution inside it. */
static bool is_free(const Lines *lines, int index)
{
    return lines_is(lines, index, MARK_OPEN) || lines_is(lines, index, MARK_SIGNATURE);
}

static bool is_label(const Lines *lines, int index)
{
    return is_free(lines, index) && !line_is_chat(lines->at[index].text) &&
           MATCHES("^\\*?\\pL[\\pL\\pM .-]{0,24}\\*?(:(?!//)|：)", lines->at[index].text);
}

static bool quote_starts_at(const Lines *lines, int from)
{
    int next = lines_next_filled(lines, from);
    return next < lines->count &&
           (lines->at[next].mark == MARK_QUOTED || line_is_greeting(lines->at[next].text));
}

static bool may_start_a_header_block(const Lines *lines, int at)
{
    const char *text = lines->at[at].text;
    return is_label(lines, at) &&
           (MATCHES("^\\*?(<<from label>>|<<subject label>>) ?\\*?[:：]", text) ||
            signs_in(text) & (HAS_ADDRESS | HAS_DATE) ||
            (at && line_is_rule(lines->at[at - 1].text)));
}

/* Each function named …_end returns the line after an attribution that includes line `at`, or 0. */
static int header_block_end(const Lines *lines, int at)
{
    if (!may_start_a_header_block(lines, at))
        return 0;
    int labels = 0, end = at;
    Signs signs = 0;
    /* One other line may come between two labels: a wrapped value, or a blank. */
    for (int i = at; i < MIN(lines->count, at + MOST_HEADER_LINES) && i <= end + 1; i++) {
        if (line_is_greeting(lines->at[i].text) || line_is_instruction(lines->at[i].text))
            break;
        signs |= signs_in(lines->at[i].text);
        if (is_label(lines, i))
            labels++, end = i + 1;
    }
    bool dated = has_all(signs, HAS_DATE | HAS_TIME);
    if (MATCHES("^\\*?<<from label>> ?\\*?[:：]", lines->at[at].text))
        return labels >= 3 || (labels == 2 && (dated || signs & HAS_ADDRESS)) ? end : 0;
    return labels >= 3 && dated && (signs & HAS_ADDRESS || quote_starts_at(lines, end)) ? end : 0;
}

/* Under a rule, eM Client writes headers without colons. */
static int bare_headers_end(const Lines *lines, int at)
{
    int end = at;
    Signs signs = 0;
    while (end < at + FEW_LINES && is_free(lines, end) && !line_is_greeting(lines->at[end].text) &&
           !line_may_be_instruction(lines->at[end].text))
        signs |= signs_in(lines->at[end++].text);
    return end - at >= 3 && has_all(signs, HAS_ADDRESS | HAS_DATE) ? end : 0;
}

static int titled_rule_end(const Lines *lines, int at)
{
    const char *text = lines->at[at].text;
    if (strlen(text) > LONGEST_ATTRIBUTION || line_is_rule(text) ||
        !MATCHES("^[-_=>‐—–]{2}.*[-_=>‐—–]{2}$", text))
        return 0;
    int next = lines_next_filled(lines, at + 1);
    int block_end = next < lines->count ? header_block_end(lines, next) : 0;
    block_end = block_end ? block_end : bare_headers_end(lines, at + 1);
    bool opens = block_end || MATCHES("<<quote title>>", text) ||
                 signs_in(text) & (HAS_ADDRESS | HAS_VERB) || quote_starts_at(lines, next);
    return opens ? MAX(at + 1, block_end) : 0;
}

/* Takes in the lines above that an attribution was wrapped from: each brings what it still lacks.
 */
static int attribution_start(const Lines *lines, int last, Signs *signs)
{
    int first = last;
    for (int i = last - 1; i >= last - 2 && is_free(lines, i); i--) {
        const char *text = lines->at[i].text;
        bool cut_in_address = g_str_has_suffix(text, "<");
        if (line_may_be_instruction(text) || (strlen(text) < SHORTEST_WRAPPED && !cut_in_address) ||
            MATCHES("[!?]$|\\pL{5}\\.$", text))
            break;
        Signs brought = signs_in(text) & ~*signs;
        if (cut_in_address || brought & (HAS_DATE | HAS_ADDRESS))
            first = i, *signs |= brought;
    }
    return first;
}

static int attribution_end(const Lines *lines, int at, int *start)
{
    const char *text = lines->at[at].text;
    if (strlen(text) > LONGEST_ATTRIBUTION || line_may_be_instruction(text) ||
        line_is_greeting(text))
        return 0;
    bool colon = MATCHES("([:：]|--)$", text), quote_follows = quote_starts_at(lines, at + 1);
    if (!colon && !quote_follows)
        return 0;
    Signs signs = signs_in(text), own = signs;
    int first = attribution_start(lines, at, &signs);
    bool dated = signs & (HAS_DATE | HAS_TIME), named = signs & (HAS_ADDRESS | HAS_VERB);
    bool opens =
        colon && quote_follows
            ? named || signs & HAS_DATE
            : (colon || own) && ((dated && named) || has_all(signs, HAS_ADDRESS | HAS_VERB));
    if (colon && own & HAS_VERB && lines_next_filled(lines, at + 1) < lines->count)
        opens |= header_block_end(lines, lines_next_filled(lines, at + 1)) > 0;
    *start = opens ? first : *start;
    return opens ? at + 1 : 0;
}

/* Old Lotus Notes: the sender on one line and the moment on the next, without labels. */
static bool is_sender_above_moment(const Lines *lines, int at)
{
    return is_free(lines, at + 1) && MATCHES("^[^@]{1,80}@\\S{1,80}$", lines->at[at].text) &&
           !line_may_be_instruction(lines->at[at].text) &&
           MATCHES("^[\\d/.-]{8,10} +[\\d:.]{4,8}( [AP]M)?$", lines->at[at + 1].text);
}

static int opening_end(const Lines *lines, int at, int *start)
{
    if (lines->at[at].mark == MARK_ATTRIBUTION)
        return at + 1;
    if (!is_free(lines, at))
        return 0;
    int end = is_sender_above_moment(lines, at) ? at + 2 : titled_rule_end(lines, at);
    end = end ? end : header_block_end(lines, at);
    return end ? end : attribution_end(lines, at, start);
}

/* A few lines may come between: people type right under the attribution too. */
static bool marked_quote_follows(const Lines *lines, int from)
{
    int first = lines_next_filled(lines, from), start = 0;
    if (lines_is(lines, first, MARK_QUOTED))
        return true;
    for (int i = first; i < MIN(lines->count, first + FEW_LINES); i++) {
        if (line_is_greeting(lines->at[i].text) || lines_is(lines, i, MARK_QUOTED))
            return lines->at[i].mark == MARK_QUOTED && line_is_greeting(lines->at[i].text);
        if (opening_end(lines, i, &start))
            return false;
    }
    return false;
}

static bool opening_follows(const Lines *lines, int from)
{
    int next = lines_next_filled(lines, from), start = 0;
    return next < lines->count && opening_end(lines, next, &start);
}

/* A wrapped subject has no label, yet belongs to its block. */
static int after_wrapped_value(const Lines *lines, int end)
{
    bool wrapped = is_label(lines, end - 1) && strlen(lines->at[end - 1].text) > 60 &&
                   is_free(lines, end) && !line_is_greeting(lines->at[end].text) &&
                   !line_is_instruction(lines->at[end].text);
    return end + wrapped;
}

void attribution_mark(Lines *lines)
{
    int unmarked_from = lines->count;
    for (int i = 0; i < lines->count; i++) {
        int start = i, end = opening_end(lines, i, &start);
        if (!end)
            continue;
        end = after_wrapped_value(lines, end);
        for (int j = start; j < end; j++)
            lines->at[j].mark = MARK_ATTRIBUTION;
        if (!opening_follows(lines, end) && !marked_quote_follows(lines, end))
            unmarked_from = MIN(unmarked_from, end);
        i = end - 1;
    }
    lines_mark(lines, unmarked_from, lines->count, MARK_UNMARKED);
}
