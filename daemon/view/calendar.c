#include "daemon/view/calendar.h"

#include "engine/phrase.h"

enum { LONGEST_LINE = 75 }; /* in bytes */

/* A long line goes on after a line break and a space, and is never cut within a character. */
static void add_line(GString *out, const char *name, const char *value)
{
    g_autofree char *line = g_strconcat(name, ":", value, NULL);
    gssize used = 0;
    for (const char *at = line; *at; at = g_utf8_next_char(at)) {
        gssize size = g_utf8_next_char(at) - at;
        if (used + size > LONGEST_LINE) {
            g_string_append(out, "\r\n ");
            used = 1;
        }
        g_string_append_len(out, at, size);
        used += size;
    }
    g_string_append(out, "\r\n");
}

static void add_text(GString *out, const char *name, const char *text)
{
    g_autoptr(GString) value = g_string_new(NULL);
    for (const char *at = text; at && *at; at++) {
        if (strchr("\\;,\n", *at))
            g_string_append_c(value, '\\');
        if (*at == '\n' || !g_ascii_iscntrl(*at))
            g_string_append_c(value, *at == '\n' ? 'n' : *at);
    }
    if (value->len)
        add_line(out, name, value->str);
}

static void add_time(GString *out, const char *name, gint64 seconds)
{
    g_autoptr(GDateTime) time = seconds ? g_date_time_new_from_unix_utc(seconds) : NULL;
    g_autofree char *text = time ? g_date_time_format(time, "%Y%m%dT%H%M%SZ") : NULL;
    if (text)
        add_line(out, name, text);
}

static void add_event(GString *out, const char *club_id, const json_t *item)
{
    g_autofree char *uid =
        g_strdup_printf("turnpost-%.16s-%" G_GINT64_FORMAT, club_id, field_int(item, "id"));
    g_autofree char *revision = g_strdup_printf("%" G_GINT64_FORMAT, field_int(item, "revision"));
    add_line(out, "BEGIN", "VEVENT");
    add_line(out, "UID", uid);
    add_line(out, "SEQUENCE", revision);
    add_time(out, "DTSTAMP", field_int(item, "changed"));
    add_time(out, "DTSTART", field_int(item, "starts"));
    add_time(out, "DTEND", field_int(item, "ends"));
    add_text(out, "SUMMARY", field_text(item, "title"));
    add_text(out, "LOCATION", field_text(item, "place"));
    add_text(out, "DESCRIPTION", field_text(item, "details"));
    add_line(out, "STATUS", field_flag(item, "cancelled") ? "CANCELLED" : "CONFIRMED");
    add_line(out, "END", "VEVENT");
}

GBytes *calendar_write(const char *club_name, const char *club_address, const json_t *items)
{
    g_autofree char *club_id = g_compute_checksum_for_string(G_CHECKSUM_SHA256, club_address, -1);
    GString *out = g_string_new(NULL);
    add_line(out, "BEGIN", "VCALENDAR");
    add_line(out, "VERSION", "2.0");
    add_line(out, "PRODID", "-//turnpost//agenda//EN");
    add_text(out, "X-WR-CALNAME", club_name);
    EACH_ITEM(item, items)
        add_event(out, club_id, item);
    add_line(out, "END", "VCALENDAR");
    return g_string_free_to_bytes(out);
}
