#include "daemon/base/input.h"

#include <string.h>

#include "db/db.h"

enum { LONGEST_ADDRESS = 254 };

/* Those that would turn the rest of a page's line round, and those that come along unseen with
 * copied text. */
static bool is_invisible_trouble(gunichar letter)
{
    return (letter >= 0x202a && letter <= 0x202e) || (letter >= 0x2066 && letter <= 0x2069) ||
           letter == 0xad || letter == 0x200b || letter == 0x200e || letter == 0x200f ||
           letter == 0x2060 || letter == 0xfeff || letter == 0xfffe || letter == 0xffff;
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
        } else if (!is_invisible_trouble(letter)) {
            if (gap)
                g_string_append_c(line, ' ');
            g_string_append_unichar(line, letter);
            gap = false;
        }
    }
    return g_string_free(line, false);
}

static const char *wide_encoding_of(const char *data, gsize size)
{
    if (size >= 4 && memcmp(data, "\xff\xfe\0\0", 4) == 0)
        return "UTF-32LE";
    if (size >= 2 && (memcmp(data, "\xff\xfe", 2) == 0 || (data[0] && !data[1])))
        return "UTF-16LE";
    if (size >= 2 && (memcmp(data, "\xfe\xff", 2) == 0 || (!data[0] && data[1])))
        return "UTF-16BE";
    return NULL;
}

/* Each line has its own say, since a line added in an old editor must not spoil the others. */
static bool append_line(GString *lines, const char *line, size_t length)
{
    if (strncmp(line, "\xef\xbb\xbf", 3) == 0) {
        line += 3;
        length -= 3;
    }
    g_autofree char *text =
        g_utf8_validate_len(line, length, NULL)
            ? g_strndup(line, length)
            : g_convert(line, (gssize)length, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
    return text && g_string_append(lines, text);
}

static char *unify_lines(const char *text)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        if (!append_line(lines, text, length))
            return NULL;
        text += length;
        if (!*text)
            break;
        /* "\r\r\n" comes of converting twice. */
        text += strncmp(text, "\r\r\n", 3) == 0 ? 3 : strncmp(text, "\r\n", 2) == 0 ? 2 : 1;
        g_string_append_c(lines, '\n');
    }
    return g_string_free(g_steal_pointer(&lines), false);
}

char *input_from_file(GBytes *bytes)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (!size)
        return g_strdup("");
    const char *wide = wide_encoding_of(data, size);
    g_autofree char *text = wide ? g_convert(data, (gssize)size, "UTF-8", wide, NULL, &size, NULL)
                                 : g_strndup(data, size);
    if (!text)
        return NULL;
    if (size && text[size - 1] == '\x1a') /* DOS's mark for the end */
        text[--size] = '\0';
    return strlen(text) == size ? unify_lines(text) : NULL;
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
