#include "daemon/transfer/written_date.h"

#include <string.h>

#include "engine/typed/lexicon.h"

/* The days since 30 December 1899 that spreadsheets count, for 1970 to 2099. */
enum { FIRST_SERIAL = 25569, LAST_SERIAL = 73050 };

typedef struct {
    int numbers[3], digits[3], count;
    int month; /* if it was named */
} Parts;

bool date_order_find(const char *name, DateOrder *order)
{
    *order = g_strcmp0(name, "dmy") == 0   ? DATES_DAY_FIRST
             : g_strcmp0(name, "mdy") == 0 ? DATES_MONTH_FIRST
                                           : DATES_UNKNOWN;
    return *order || !name || !*name;
}

static bool starts_an_entry(const char *list, const char *word, glong least)
{
    g_autofree const char **entries = lexicon_entries(list);
    for (const char **entry = entries; *entry && g_utf8_strlen(word, -1) >= least; entry++) {
        g_autofree char *lower = g_utf8_strdown(*entry, -1);
        if (g_str_has_prefix(lower, word))
            return true;
    }
    return false;
}

static bool take_word(Parts *parts, const char *word)
{
    for (int month = 1; month <= 12; month++) {
        g_autofree char *list = g_strdup_printf("month/%d", month);
        if (starts_an_entry(list, word, 3)) {
            bool is_first = !parts->month;
            parts->month = month;
            return is_first;
        }
    }
    return starts_an_entry("date/filler", word, 2);
}

/* In bytes. The wide characters in "2020年3月4日" only separate the numbers. */
static size_t word_length(const char *text)
{
    const char *end = text;
    while (g_unichar_isalpha(g_utf8_get_char(end)) && !g_unichar_iswide(g_utf8_get_char(end)))
        end = g_utf8_next_char(end);
    return (size_t)(end - text);
}

static bool split(const char *text, Parts *parts)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1), *lower = g_utf8_strdown(valid, -1);
    g_autoptr(GRegex) clock = g_regex_new("[ t,]+\\d\\d?:\\d\\d.*", 0, 0, NULL);
    g_autofree char *date = g_regex_replace_literal(clock, lower, -1, 0, "", 0, NULL);
    for (const char *at = date; at && *at;) {
        size_t digits = strspn(at, "0123456789"), letters = word_length(at);
        g_autofree char *word = g_strndup(at, letters);
        if ((digits && (parts->count == 3 || digits > 8)) || (letters && !take_word(parts, word)))
            return false;
        if (digits) {
            parts->digits[parts->count] = (int)digits;
            parts->numbers[parts->count++] = (int)g_ascii_strtoll(at, NULL, 10);
        }
        at = digits || letters ? at + digits + letters : g_utf8_next_char(at);
    }
    return true;
}

static bool set_day(GDate *day, int year, int month, int number)
{
    year += year >= 100 ? 0 : year < 70 ? 2000 : 1900;
    if (year < 1970 || year > 9999 || month < 1 || month > 12 || number < 1 || number > 31 ||
        !g_date_valid_dmy((GDateDay)number, (GDateMonth)month, (GDateYear)year))
        return false;
    g_date_clear(day, 1);
    g_date_set_dmy(day, (GDateDay)number, (GDateMonth)month, (GDateYear)year);
    return true;
}

static bool read_one_number(const Parts *parts, GDate *day)
{
    int number = parts->numbers[0];
    if (parts->digits[0] == 8)
        return set_day(day, number / 10000, number / 100 % 100, number % 100);
    if (number < FIRST_SERIAL || number > LAST_SERIAL)
        return false;
    set_day(day, 1970, 1, 1);
    g_date_add_days(day, (guint)(number - FIRST_SERIAL));
    return true;
}

/* How many days it can mean: 0, 1 or 2. */
static int read_parts(const Parts *parts, DateOrder order, GDate *day)
{
    const int *n = parts->numbers;
    bool year_first = parts->digits[0] == 4;
    if (parts->month)
        return parts->count == 2 && parts->digits[!year_first] % 2 == 0 &&
               set_day(day, n[!year_first], parts->month, n[year_first]);
    if (parts->count == 1)
        return read_one_number(parts, day);
    if (parts->count != 3 || (!year_first && parts->digits[2] % 2))
        return 0;
    if (year_first)
        return set_day(day, n[0], n[1], n[2]);
    bool day_first = order != DATES_MONTH_FIRST && set_day(day, n[2], n[1], n[0]);
    bool month_first = order != DATES_DAY_FIRST && set_day(day, n[2], n[0], n[1]);
    return n[0] == n[1] ? day_first || month_first : day_first + month_first;
}

bool written_date_read(const char *text, DateOrder order, GDate *day, GError **error)
{
    Parts parts = {0};
    int readings = split(text, &parts) ? read_parts(&parts, order, day) : 0;
    return readings == 1 ||
           refuse(error, REFUSED_UNREADABLE, readings ? "import.ambiguous_date" : "import.bad_date",
                  "{s:s}", "date", text);
}

DateOrder written_date_order(const char *text)
{
    Parts parts = {0};
    GDate day = {0};
    if (!split(text, &parts))
        return DATES_UNKNOWN;
    bool day_first = read_parts(&parts, DATES_DAY_FIRST, &day);
    bool month_first = read_parts(&parts, DATES_MONTH_FIRST, &day);
    return day_first == month_first ? DATES_UNKNOWN
           : day_first              ? DATES_DAY_FIRST
                                    : DATES_MONTH_FIRST;
}
