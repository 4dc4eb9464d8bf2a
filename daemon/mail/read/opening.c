#include "daemon/mail/read/opening.h"

#include "daemon/mail/read/shape.h"
#include "daemon/mail/read/text.h"
#include "daemon/mail/read/trailer.h"

enum { LONGEST_ATTRIBUTION = 400, SHORTEST_WRAPPED = 40, MOST_HEADER_LINES = 14, FEW_LINES = 8 };

#define WROTE                                                                                                \
    "\\b(wrote|writes|quoting|schreef|geschreven|citeren|schrieb|zitat von|écrit|escribió|"                \
    "escreveu|scritto|skrev|kirjoitti|napisał|pisze|napsal|írta|scris|yazdı|έγραψε|написал|" \
    "пишет|forwarded|doorgestuurd|weitergeleitet|transféré|réexpédié)|写道|寫道|작성|書きました"
#define ORIGINAL                                                                                                 \
    "origin|oorspronkelijk|ursprüng|ursprung|oprindelig|opprinnelig|alkuperäinen|oryginaln|"                   \
    "původní|исходное|原始|元の|원본|forward|doorgestuurd|weitergeleitet|transféré|reenviado|" \
    "inoltrato|reply message"
#define FROM_LABEL "(from|van|von|de|da|fra|från|od|от|lähettäjä|kimden|发件人|差出人|보낸 사람)"

typedef enum {
    HAS_ADDRESS = 1,
    HAS_DATE = 2,
    HAS_TIME = 4,
    HAS_VERB = 8,
} Signs;

static Signs signs_in(const char *text)
{
    if (strlen(text) > LONGEST_ATTRIBUTION || shape_is_chat(text))
        return 0;
    return (MATCHES("\\w@\\w", text) && !shape_may_be_order(text) ? HAS_ADDRESS : 0) |
           (MATCHES("(?<!\\d)(20\\d\\d|\\d\\d?[-/.]\\d\\d?[-/.]\\d\\d)(?!\\d)", text) ? HAS_DATE
                                                                                      : 0) |
           (MATCHES("\\d[:.h]\\d\\d", text) ? HAS_TIME : 0) | (MATCHES(WROTE, text) ? HAS_VERB : 0);
}

static bool has_all(Signs signs, Signs wanted)
{
    return (signs & wanted) == wanted;
}

/* HTML that leaves a signature's tag open puts the quote's opening inside it. */
static bool is_free(const Lines *lines, int index)
{
    return lines_is(lines, index, MARK_OPEN) || lines_is(lines, index, MARK_SIGNATURE);
}

static bool is_label(const Lines *lines, int index)
{
    return is_free(lines, index) && !shape_is_chat(lines->at[index].text) &&
           MATCHES("^\\*?\\pL[\\pL\\pM .-]{0,24}\\*?(:(?!//)|：)", lines->at[index].text);
}

static bool quote_starts_at(const Lines *lines, int from)
{
    int next = lines_next_filled(lines, from);
    return next < lines->count &&
           (lines->at[next].mark == MARK_QUOTED || shape_is_greeting(lines->at[next].text));
}

/* Each of these three returns the line after an opening that includes line `at`, or 0. */

static int header_block_end(const Lines *lines, int at)
{
    if (!is_label(lines, at))
        return 0;
    bool starts_with_from = MATCHES("^\\*?" FROM_LABEL " ?\\*?[:：]", lines->at[at].text);
    if (!starts_with_from && !(signs_in(lines->at[at].text) & (HAS_ADDRESS | HAS_DATE)) &&
        !(at && shape_is_rule(lines->at[at - 1].text)))
        return 0;
    int labels = 0, end = at;
    Signs signs = 0;
    /* One other line may come between two labels: a wrapped value, or a blank. */
    for (int i = at; i < MIN(lines->count, at + MOST_HEADER_LINES) && i <= end + 1; i++) {
        if (shape_is_greeting(lines->at[i].text))
            break;
        signs |= signs_in(lines->at[i].text);
        if (is_label(lines, i))
            labels++, end = i + 1;
    }
    bool dated = has_all(signs, HAS_DATE | HAS_TIME);
    if (starts_with_from)
        return labels >= 3 || (labels == 2 && (dated || signs & HAS_ADDRESS)) ? end : 0;
    return labels >= 3 && dated && (signs & HAS_ADDRESS || quote_starts_at(lines, end)) ? end : 0;
}

static int titled_rule_end(const Lines *lines, int at)
{
    const char *text = lines->at[at].text;
    if (strlen(text) > LONGEST_ATTRIBUTION || shape_is_rule(text) ||
        !MATCHES("^[-_=>‐—–]{2}.*[-_=>‐—–]{2}$", text))
        return 0;
    int next = lines_next_filled(lines, at + 1);
    int block_end = next < lines->count ? header_block_end(lines, next) : 0;
    bool opens = block_end || MATCHES(ORIGINAL, text) ||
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
        if (shape_may_be_order(text) || (strlen(text) < SHORTEST_WRAPPED && !cut_in_address) ||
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
    if (strlen(text) > LONGEST_ATTRIBUTION || shape_may_be_order(text) || shape_is_greeting(text))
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

static int opening_end(const Lines *lines, int at, int *start)
{
    if (lines->at[at].mark == MARK_OPENING)
        return at + 1;
    if (!is_free(lines, at))
        return 0;
    int end = titled_rule_end(lines, at);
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
        if (shape_is_greeting(lines->at[i].text) || lines_is(lines, i, MARK_QUOTED))
            return lines->at[i].mark == MARK_QUOTED && shape_is_greeting(lines->at[i].text);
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
                   is_free(lines, end) && !shape_is_greeting(lines->at[end].text) &&
                   !shape_is_order(lines->at[end].text);
    return end + wrapped;
}

void opening_mark(Lines *lines)
{
    int unmarked_from = lines->count;
    for (int i = 0; i < lines->count; i++) {
        int start = i, end = opening_end(lines, i, &start);
        if (!end)
            continue;
        end = after_wrapped_value(lines, end);
        for (int j = start; j < end; j++)
            lines->at[j].mark = MARK_OPENING;
        if (!opening_follows(lines, end) && !marked_quote_follows(lines, end))
            unmarked_from = MIN(unmarked_from, end);
        i = end - 1;
    }
    lines_mark(lines, unmarked_from, lines->count, MARK_UNMARKED);
}

/* Where a second line begins inside `text`, or 0. */
static int tangle_in(const char *text)
{
    if (strlen(text) < 12)
        return 0;
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    /* Each alternative matches the first of the two lines. */
    if (g_regex_match(
            PATTERN("^(?:-{4,20}+ ?\\pL[^-]{3,40}-{4,20}+(?=.)"                 /* a titled rule */
                    "|.{0,500}?[^- ] ?(?=-{4,20}+ ?(?:" ORIGINAL "|message d))" /* before one */
                    "|.{0,300}?(?:\\w@\\w|\\d:\\d\\d).{0,100}?: ?(?=(?-i)H[ae]llo [^,]{1,60},))"),
            text, 0, &match) &&
        g_match_info_fetch_pos(match, 0, NULL, &end))
        return end;
    int attribution =
        text_find(PATTERN("(?-i)(?<=.)(On|Op|Am|Le|El|Il|Em|Den) (\\pL{2,9}\\.?,? ){0,2}"
                          "\\d\\d?\\b.{0,40}\\d[:.]\\d\\d.{0,120}:$"),
                  text);
    g_autofree char *before = g_strndup(text, MAX(attribution, 0));
    if (attribution > 0 && shape_may_be_order(before))
        return attribution;
    return MAX(0, trailer_tagline_in(text));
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

char *opening_untangle(const char *marked)
{
    GString *untangled = g_string_new(NULL);
    g_auto(GStrv) rows = g_strsplit(marked, "\n", LINES_MAX + 1);
    for (int i = 0; i < LINES_MAX && rows[i] && *rows[i]; i++)
        append_untangled(untangled, (Mark)rows[i][0], rows[i] + 1, 3);
    return g_string_free(untangled, false);
}

static void guess_start(Lines *lines)
{
    int greeting = -1;
    bool example_announced = false;
    for (int i = 0; i < lines->count; i++) {
        const char *text = lines->at[i].text;
        if (!lines_is(lines, i, MARK_OPEN) && !lines_is(lines, i, MARK_QUOTED))
            continue;
        if (shape_is_greeting(text))
            greeting = i, example_announced = false;
        if (greeting < 0 || lines->at[i].mark != MARK_OPEN)
            continue;
        example_announced |= MATCHES("(example|bijvoorbeeld|hand):|:$", text);
        if (example_announced && MATCHES("https?://\\S{1,200}/games/\\d", text)) {
            lines_mark(lines, greeting, lines->count, MARK_UNMARKED);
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

void opening_guess_extent(Lines *lines)
{
    guess_start(lines);
    guess_end(lines);
}
