#include "daemon/base/input.h"

#include <string.h>

#include "db/db.h"

enum { LONGEST_ADDRESS = 254 };

/* Characters that come along unseen with copied text, or that reverse the rest of a line. The
 * joiners and tags stay, since emoji and Persian need them. */
static bool is_invisible(gunichar letter)
{
    bool is_joiner = letter == 0x200c || letter == 0x200d || letter >= 0xe0020;
    return (g_unichar_type(letter) == G_UNICODE_FORMAT && !is_joiner) || letter == 0xfffc ||
           letter == 0xfffe || letter == 0xffff;
}

char *input_line(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    GString *line = g_string_new(NULL);
    bool gap = false;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_isspace(letter) || g_unichar_iscntrl(letter)) {
            gap = line->len > 0;
        } else if (!is_invisible(letter)) {
            if (gap)
                g_string_append_c(line, ' ');
            g_string_append_unichar(line, letter);
            gap = false;
        }
    }
    return g_string_free(line, false);
}

static bool is_dotted(const char *from, const char *to, const char *others)
{
    if (from == to || *from == '.' || to[-1] == '.')
        return false;
    for (const char *at = from; at < to; at++)
        if (*at == '.' ? at[1] == '.' : !g_ascii_isalnum(*at) && !strchr(others, *at))
            return false;
    return true;
}

bool input_is_address(const char *text)
{
    const char *at = strchr(text, '@');
    return at && strlen(text) <= LONGEST_ADDRESS && is_dotted(text, at, "!#$%&'*+-/=?^_`{|}~") &&
           is_dotted(at + 1, at + strlen(at), "-");
}

bool input_seconds(const char *text, gint64 *seconds)
{
    static const char UNITS[] = "smhd";
    static const int LENGTHS[] = {1, MINUTE, HOUR, DAY};
    size_t digits = strspn(text, "0123456789");
    const char *unit = text[digits] ? strchr(UNITS, text[digits]) : NULL;
    if (digits < 1 || digits > 8 || !unit || text[digits + 1])
        return false;
    *seconds = g_ascii_strtoll(text, NULL, 10) * LENGTHS[unit - UNITS];
    return true;
}

GTimeZone *input_zone(const char *name)
{
    if (g_str_equal(name, "UTC"))
        return g_time_zone_new_utc();
    /* GLib would also take a file's path, or a rule such as "ABC3". */
    g_autofree char *path = g_build_filename("/usr/share/zoneinfo", name, NULL);
    if (!g_ascii_isupper(*name) || strchr(name, '.') || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return NULL;
    return g_time_zone_new_identifier(name);
}

char *text_from_time(gint64 seconds)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(seconds);
    return time ? g_date_time_format(time, "%Y-%m-%dT%H:%M:%SZ") : g_strdup("");
}

gint64 input_count(const char *text)
{
    gint64 count = 0;
    return text && g_ascii_string_to_signed(text, 10, 1, G_MAXINT64, &count, NULL) ? count : 0;
}
