#include "daemon/mail/parse/order.h"

#include <string.h>

#include "engine/typed.h"
#include "engine/typed/courtesy.h"
#include "engine/typed/lexicon.h"
#include "engine/typed/talk.h"

enum { LONGEST_LINE = 60, MOST_DIGITS = 9 };

/* The lists are in templates/words/LANGUAGE/commands.txt. */
static const char *const LISTS[ORDERS] = {
    [ORDER_HELP] = "order/help",     [ORDER_BOARD] = "order/board",
    [ORDER_GAMES] = "order/games",   [ORDER_RESIGN] = "order/resign",
    [ORDER_ACCEPT] = "order/accept", [ORDER_DECLINE] = "order/decline",
    [ORDER_AGREE] = "order/agree",   [ORDER_YES] = "order/yes",
    [ORDER_OK] = "order/ok",         [ORDER_NO] = "order/no",
    [ORDER_STOP] = "order/stop",     [ORDER_START] = "order/start",
    [ORDER_AWAY] = "order/away",     [ORDER_BACK] = "order/back",
};

static size_t digits_at(const char *text)
{
    size_t count = strspn(text, "0123456789");
    return count <= MOST_DIGITS ? count : 0;
}

static Order order_named(const char *name)
{
    for (Order order = ORDER_HELP; order < ORDERS; order++)
        if (lexicon_has(LISTS[order], name))
            return order;
    return ORDER_NONE;
}

static Order order_in(const GArray *words, WordSpan span, gint64 *days)
{
    g_autoptr(GString) name = g_string_new(NULL);
    const char *number = NULL;
    for (guint i = span.first; i < span.end; i++) {
        const char *word = g_array_index(words, TypedWord, i).text;
        if (!number && digits_at(word) == strlen(word))
            number = word;
        else if (!lexicon_has("order/filler", word))
            g_string_append_printf(name, "%s%s", name->len ? " " : "", word);
    }
    Order order = order_named(name->str);
    if (order == ORDER_AWAY && days)
        *days = number ? g_ascii_strtoll(number, NULL, 10) : 0;
    return number && order != ORDER_AWAY ? ORDER_NONE : order;
}

/* "Hi Ann, stop" is a command, but "I will stop" is prose. */
static bool starts_a_clause(const GArray *words, guint index)
{
    return !index || strspn(g_array_index(words, TypedWord, index - 1).end, ",.!:");
}

static Order order_among_courtesies(const char *line, gint64 *days)
{
    g_autoptr(GArray) words = typed_line_words(line);
    Order order = order_in(words, (WordSpan){0, words->len}, days);
    if (order)
        return order;
    WordSpan span = typed_without_courtesies(words);
    while (!starts_a_clause(words, span.first))
        span.first--;
    /* "Yes thanks Wait" ends in no name. */
    bool doubts =
        span.end < words->len && talk_has_doubt(g_array_index(words, TypedWord, span.end).start);
    return doubts ? ORDER_NONE : order_in(words, span, days);
}

static bool changes_nothing(Order order)
{
    return order == ORDER_HELP || order == ORDER_BOARD || order == ORDER_GAMES || order == ORDER_NO;
}

Order order_of_line(const char *line, gint64 *days)
{
    if (strlen(line) > LONGEST_LINE)
        return ORDER_NONE;
    g_autofree char *valid = g_utf8_make_valid(line, -1);
    Order order = order_among_courtesies(valid, days);
    bool hesitates = talk_is_question(valid) || talk_has_odd_sign(valid) || talk_trails_off(valid);
    return hesitates && !changes_nothing(order) ? ORDER_NONE : order;
}

static const char *after_gap(const char *text)
{
    size_t gap = text ? strspn(text, " :,") : 0;
    return gap && text[gap] ? text + gap : NULL;
}

const char *order_chat(const char *line)
{
    return after_gap(lexicon_after("say", line));
}

const char *order_for_game(const char *line, gint64 *game)
{
    const char *number = lexicon_after("game", line);
    number = number ? number + strspn(number, " #") : "";
    *game = g_ascii_strtoll(number, NULL, 10);
    return digits_at(number) ? after_gap(number + digits_at(number)) : NULL;
}
