#include "daemon/mail/read/order.h"

#include <string.h>

#include "engine/typed.h"
#include "engine/typed/courtesy.h"

enum { LONGEST_LINE = 60, MOST_NAMES = 12, MOST_DIGITS = 9 };

static const char *const NAMES[ORDERS][MOST_NAMES] = {
    [ORDER_HELP] = {"help", "hulp"},
    [ORDER_BOARD] = {"board", "table", "bord", "tafel"},
    [ORDER_GAMES] = {"games", "my games", "partijen", "mijn partijen"},
    [ORDER_RESIGN] = {"resign", "yes resign", "confirm resign", "resign confirm", "resign yes",
                      "give up", "geef het op", "opgeven", "geef op", "ja opgeven", "ja geef op"},
    [ORDER_ACCEPT] = {"accept", "yes accept", "accepteer", "accepteren", "ja accepteer", "accepted",
                      "geaccepteerd", "doe mee", "ja doe mee"},
    [ORDER_DECLINE] = {"decline", "no decline", "weiger", "weigeren", "afwijzen", "nee weiger",
                       "declined", "doe niet mee"},
    [ORDER_AGREE] = {"agree", "agreed", "yes agree", "akkoord", "ga akkoord", "ja akkoord"},
    [ORDER_YES] = {"yes", "confirm", "yes confirm", "ja", "bevestig", "bevestigen"},
    [ORDER_OK] = {"ok", "okay", "oke"},
    [ORDER_NO] = {"no", "cancel", "nee", "annuleer", "annuleren"},
    [ORDER_STOP] = {"stop", "unsubscribe", "afmelden", "uitschrijven"},
    [ORDER_START] = {"start", "hervat"},
    [ORDER_AWAY] = {"away", "away day", "away days", "away for days", "weg", "weg dag", "weg dagen",
                    "dagen weg"},
    [ORDER_BACK] = {"back", "terug", "weer terug"},
};

static const char *const COURTESIES[] = {"please", "thanks", "thank", "you",         "i",
                                         "am",     "m",      "graag", "dank",        "je",
                                         "wel",    "ik",     "ben",   "bedankt",     "dankjewel",
                                         "hoor",   "aub",    "svp",   "alsjeblieft", NULL};

static size_t digits_at(const char *text)
{
    size_t count = strspn(text, "0123456789");
    return count <= MOST_DIGITS ? count : 0;
}

static Order order_named(const char *name)
{
    for (Order order = ORDER_HELP; order < ORDERS; order++)
        if (g_strv_contains(NAMES[order], name))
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
        else if (!g_strv_contains(COURTESIES, word))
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

Order order_of_line(const char *line, gint64 *days)
{
    if (strlen(line) > LONGEST_LINE)
        return ORDER_NONE;
    g_autofree char *valid = g_utf8_make_valid(line, -1);
    g_autoptr(GArray) words = typed_line_words(valid);
    Order order = order_in(words, (WordSpan){0, words->len}, days);
    if (order)
        return order;
    WordSpan span = typed_without_courtesies(words);
    while (!starts_a_clause(words, span.first))
        span.first--;
    return order_in(words, span, days);
}

static const char *after(const char *line, const char *english, const char *dutch)
{
    if (g_ascii_strncasecmp(line, english, strlen(english)) == 0)
        return line + strlen(english);
    return g_ascii_strncasecmp(line, dutch, strlen(dutch)) == 0 ? line + strlen(dutch) : NULL;
}

static const char *after_gap(const char *text)
{
    size_t gap = text ? strspn(text, " :,") : 0;
    return gap && text[gap] ? text + gap : NULL;
}

const char *order_chat(const char *line)
{
    return after_gap(after(line, "say", "zeg"));
}

const char *order_for_game(const char *line, gint64 *game)
{
    const char *number = after(line, "game", "partij");
    number = number ? number + strspn(number, " #") : "";
    *game = g_ascii_strtoll(number, NULL, 10);
    return digits_at(number) ? after_gap(number + digits_at(number)) : NULL;
}
