#include "daemon/mail/in/dates.h"

#include <string.h>

#include "engine/digits.h"
#include "engine/typed/lexicon.h"

enum { NUMBER_WORDS = 14, MONTHS = 12, WEEK = 7, HOURS = 24, MOST_DIGITS = 4, YEARS_TRIED = 8 };
enum { FIRST_YEAR = 1900, LAST_YEAR = 2999, LONGEST_MONTH = 31 };

static const TypedWord *word_at(const GArray *words, guint at)
{
    return at < words->len ? &g_array_index(words, TypedWord, at) : NULL;
}

/* Tries the lists PREFIX/1 to PREFIX/count. */
static guint read_numbered(const char *prefix, int count, const GArray *words, guint at, int *found)
{
    g_autoptr(GString) list = g_string_append_c(g_string_new(prefix), '/');
    size_t before_number = list->len;
    for (int i = count; i > 0; i--) {
        digits_append(g_string_truncate(list, before_number), i);
        guint length = lexicon_match(list->str, words, at);
        if (length) {
            *found = i;
            return length;
        }
    }
    return 0;
}

/* "12" or "12th"; otherwise 0. */
static int digits_at(const GArray *words, guint at)
{
    const char *text = word_at(words, at) ? word_at(words, at)->text : "";
    text += *text == '-'; /* "3 -17 July" */
    size_t count = strspn(text, "0123456789");
    bool fits = count <= MOST_DIGITS && (!text[count] || lexicon_has("date/ordinal", text + count));
    return fits ? (int)g_ascii_strtoll(text, NULL, 10) : 0;
}

guint dates_read_number(const GArray *words, guint at, int *number)
{
    *number = digits_at(words, at);
    return *number ? 1 : read_numbered("date/number", NUMBER_WORDS, words, at, number);
}

guint dates_read_hours(const GArray *words, guint at, int *hours)
{
    static const struct {
        const char *list;
        int hours;
    } UNITS[] = {{"date/hours", 1},
                 {"date/days", HOURS},
                 {"date/weeks", WEEK * HOURS},
                 {"date/fortnights", 2 * WEEK * HOURS},
                 {"date/months", 30 * HOURS}};
    int number = 0;
    guint length = dates_read_number(words, at, &number);
    for (size_t i = 0; length && i < G_N_ELEMENTS(UNITS); i++)
        if (lexicon_match(UNITS[i].list, words, at + length)) {
            *hours = number * UNITS[i].hours;
            return length + 1;
        }
    return 0;
}

/* What was written of a day. The parts that were left out are 0. */
typedef struct {
    int day, month, year, weekday;
} Written;

static Written written_from(const GDate *today, int days_on)
{
    GDate day = {0};
    g_date_set_julian(&day, (guint32)((int)g_date_get_julian(today) + days_on));
    return (Written){g_date_get_day(&day), g_date_get_month(&day), g_date_get_year(&day)};
}

static guint read_relative(const GArray *words, guint at, const GDate *today, Written *written)
{
    int days = 0;
    guint length = read_numbered("date/ago", 2, words, at, &days);
    days = -days;
    length = length ? length : read_numbered("date/ahead", 2, words, at, &days);
    length = length ? length : lexicon_match("date/today", words, at);
    if (!length && (length = lexicon_match("date/next week", words, at))) {
        int weekday = 1;
        length += read_numbered("date/weekday", WEEK, words, at + length, &weekday);
        days = WEEK - (int)g_date_get_weekday(today) + weekday;
    }
    if (length)
        *written = written_from(today, days);
    return length;
}

static bool is_joined(const GArray *words, guint at, const char *signs)
{
    const TypedWord *word = word_at(words, at);
    return word && word->start == word[-1].end + 1 && strchr(signs, *word[-1].end) &&
           digits_at(words, at);
}

static int year_at(const GArray *words, guint at)
{
    int year = digits_at(words, at);
    return year >= FIRST_YEAR && year <= LAST_YEAR ? year : 0;
}

/* "2027-07-03", "3-7-2027" or "3/7". In "3-7 July" both numbers are days. */
static guint read_figures(const GArray *words, guint at, Written *written)
{
    int first = digits_at(words, at), month = 0;
    if (!first || !is_joined(words, at + 1, "-/.") ||
        read_numbered("date/month", MONTHS, words, at + 2, &month))
        return 0;
    int last = is_joined(words, at + 2, "-/.") ? digits_at(words, at + 2) : 0;
    month = digits_at(words, at + 1);
    *written = year_at(words, at) ? (Written){last, month, first} : (Written){first, month, last};
    return last ? 3 : 2;
}

/* "3 July", "the 3rd of July 2027", "July 3" or "3". */
static guint read_named(const GArray *words, guint at, Written *written)
{
    guint end = at + read_numbered("date/month", MONTHS, words, at, &written->month);
    written->day = digits_at(words, end++);
    if (!written->day || written->day > LONGEST_MONTH)
        return 0;
    guint of = lexicon_match("date/of", words, end);
    if (!written->month && read_numbered("date/month", MONTHS, words, end + of, &written->month))
        end += of + 1;
    written->year = year_at(words, end);
    return end - at + (written->year != 0);
}

static guint read_day(const GArray *words, guint at, const GDate *today, Written *written)
{
    *written = (Written){0};
    int weekday = 0, hours = 0;
    guint named = read_numbered("date/weekday", WEEK, words, at, &weekday), length = 0;
    if (!dates_read_hours(words, at + named, &hours)) {
        length = read_relative(words, at + named, today, written);
        length = length ? length : read_figures(words, at + named, written);
        length = length ? length : read_named(words, at + named, written);
    }
    if (!length)
        *written = (Written){.weekday = weekday};
    return named + length;
}

static bool fits(const Written *written, const GDate *day)
{
    return (!written->day || written->day == g_date_get_day(day)) &&
           (!written->month || written->month == (int)g_date_get_month(day)) &&
           (!written->weekday || written->weekday == (int)g_date_get_weekday(day));
}

/* The nearest day that fits, going from `from` in steps of 1 or -1. */
static bool find_day(const Written *written, const GDate *from, int step, GDate *day)
{
    *day = *from;
    if (written->year) {
        bool valid = written->year >= FIRST_YEAR && written->day <= LONGEST_MONTH &&
                     written->month <= MONTHS &&
                     g_date_valid_dmy(written->day, written->month, written->year);
        if (valid)
            g_date_set_dmy(day, written->day, written->month, written->year);
        return valid;
    }
    for (int tried = 0; tried < YEARS_TRIED * 366; tried++) {
        if (fits(written, day))
            return true;
        g_date_set_julian(day, (guint32)((int)g_date_get_julian(day) + step));
    }
    return false;
}

guint dates_read_past_day(const GArray *words, guint at, const GDate *today, GDate *day)
{
    Written written = {0};
    guint length = read_day(words, at, today, &written);
    /* Two figures alone, as in "12-9", are more likely a score. */
    bool in_figures = digits_at(words, at) && is_joined(words, at + 1, "-/.") && !written.year;
    return length && !in_figures && (written.month || written.weekday) &&
                   find_day(&written, today, -1, day)
               ? length
               : 0;
}

typedef struct {
    Written day[2];
    int days_written, lengths_written, hours;
    bool first_is_end;
} Period;

/* The words that are no part of it are added to `other`. */
static Period read_period(const char *text, const GDate *today, GString *other)
{
    g_autoptr(GArray) words = typed_line_words(text);
    Period period = {0};
    for (guint at = 0, length = 0; at < words->len; at += MAX(length, 1)) {
        Written written = {0};
        if ((length = dates_read_hours(words, at, &period.hours)))
            period.lengths_written++;
        else if ((length = read_day(words, at, today, &written)))
            period.day[period.days_written++ ? 1 : 0] = written;
        else if ((length = lexicon_match("date/until", words, at)))
            period.first_is_end |= !period.days_written;
        else if (other)
            g_string_append_printf(other, "%s ", word_at(words, at)->text);
        /* "Next week" alone is all of that week. */
        if (written.year && lexicon_match("date/next week", words, at) == length &&
            !period.first_is_end && !period.hours)
            period.hours = WEEK * HOURS;
    }
    return period;
}

/* In "3 to 17 July" the month is written once, so the first day is found from the last. */
static bool find_range(const Period *period, const GDate *today, GDate *first, GDate *last)
{
    if (period->day[0].day && !period->day[0].month)
        return find_day(&period->day[1], today, 1, last) &&
               find_day(&period->day[0], last, -1, first);
    return find_day(&period->day[0], today, 1, first) && find_day(&period->day[1], first, 1, last);
}

bool dates_read_period(const char *text, const GDate *today, GDate *first, int *days)
{
    Period period = read_period(text, today, NULL);
    GDate last = *first = *today;
    *days = (period.hours + HOURS - 1) / HOURS;
    if (period.lengths_written > 1 || period.days_written + period.lengths_written > 2)
        return false;
    if (period.days_written == 2) {
        if (!find_range(&period, today, first, &last))
            return false;
    } else if (!period.days_written || (*days && !period.first_is_end)) {
        return *days && find_day(&period.day[0], today, 1, first);
    } else if (period.lengths_written || !find_day(&period.day[0], today, 1, &last)) {
        return false;
    } else if (!period.first_is_end) { /* one day: "away on Friday" */
        *first = last;
    }
    if (g_date_compare(first, today) < 0)
        *first = *today;
    *days = g_date_days_between(first, &last) + 1;
    return *days > 0;
}

GDate dates_any_day(void)
{
    return dates_from_text("2000-01-01");
}

char *dates_other_words(const char *text, int *written)
{
    GDate any = dates_any_day();
    GString *other = g_string_new(NULL);
    Period period = read_period(text, &any, other);
    /* In "away 14?" the number is not a day. */
    bool only_number = period.days_written == 1 && period.day[0].day && !period.day[0].month &&
                       !period.first_is_end;
    *written = period.days_written - only_number + period.lengths_written;
    return g_string_free(other, false);
}

bool dates_has_month(const char *text)
{
    GDate any = dates_any_day();
    return read_period(text, &any, NULL).day[1].month;
}

GDate dates_from_text(const char *text)
{
    g_autoptr(GArray) words = typed_line_words(text);
    GDate day = {0};
    g_date_set_dmy(&day, digits_at(words, 2), digits_at(words, 1), digits_at(words, 0));
    return day;
}

char *dates_to_text(const GDate *day)
{
    return g_strdup_printf("%04d-%02d-%02d", g_date_get_year(day), (int)g_date_get_month(day),
                           g_date_get_day(day));
}
