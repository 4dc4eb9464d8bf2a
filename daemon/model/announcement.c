#include "daemon/model/announcement.h"

#include <string.h>

#include "daemon/base/input.h"
#include "daemon/base/paragraphs.h"

enum { LONGEST_SUBJECT = 120, LONGEST_TEXT = 5000 };

static Id id_after(const char *text, const char *prefix)
{
    return g_str_has_prefix(text, prefix) ? input_count(text + strlen(prefix)) : 0;
}

static bool read_readership(Db *db, const char *to, Readership *readers, GError **error)
{
    if (!*to || g_str_equal(to, "all"))
        return true;
    *readers = (Readership){id_after(to, "ladder:"), id_after(to, "tournament:")};
    g_autofree char *name = db_readership_name(db, *readers);
    return name || refuse(error, REFUSED_BY_RULES, "announcement.readers", NULL);
}

static bool check_length(const char *text, int most, const char *code, GError **error)
{
    glong length = g_utf8_strlen(text, -1);
    return (length && length <= most) ||
           refuse(error, REFUSED_BY_RULES, code, "{s:i, s:i}", "most", most, "length", (int)length);
}

Announcement *announcement_read(Db *db, const char *subject, const char *text, const char *to,
                                GError **error)
{
    g_autoptr(Announcement) read = g_new0(Announcement, 1);
    read->subject = input_line(subject);
    read->text = paragraphs_tidy(text);
    if (!check_length(read->subject, LONGEST_SUBJECT, "announcement.subject", error) ||
        !check_length(read->text, LONGEST_TEXT, "announcement.text", error) ||
        !read_readership(db, to, &read->readers, error))
        return NULL;
    return g_steal_pointer(&read);
}

void announcement_free(Announcement *announcement)
{
    g_free(announcement->subject);
    g_free(announcement->text);
    g_free(announcement);
}
