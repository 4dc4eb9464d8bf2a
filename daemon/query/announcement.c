#include "daemon/query/announcement.h"

#include "daemon/base/paragraphs.h"
#include "daemon/model/announcement.h"
#include "daemon/query/desk.h"
#include "daemon/query/mail.h"

enum { PAGE = 20 };

static json_t *with_paragraphs(json_t *announcement)
{
    json_object_set_new(announcement, "paragraphs",
                        paragraphs_split(field_text(announcement, "text")));
    return announcement;
}

static json_t *find(ReadTx *tx, Id reader, Time since, Id before, int most)
{
    json_t *found = db_announcements(tx->db, reader, since, before, most);
    EACH_ITEM(announcement, found)
        with_paragraphs(announcement);
    return found;
}

json_t *query_announcements(ReadTx *tx, Id before)
{
    Id reader = query_needs_organiser(tx, NULL) ? 0 : tx->asker;
    json_t *found = tx->asker ? find(tx, reader, 0, before, PAGE + 1) : json_array();
    bool more = json_array_remove(found, PAGE) == 0;
    return json_pack("{s:o, s:O?}", "announcements", found, "next",
                     more ? json_object_get(json_array_get(found, PAGE - 1), "id") : NULL);
}

json_t *query_announcements_since(ReadTx *tx, Time since, int most)
{
    return tx->asker ? find(tx, tx->asker, since, 0, most) : json_array();
}

json_t *query_announcement(ReadTx *tx, Id id)
{
    return with_paragraphs(db_announcement(tx->db, id));
}

json_t *query_announcement_preview(ReadTx *tx, const char *subject, const char *text,
                                   const char *to, GError **error)
{
    if (!query_needs_organiser(tx, error))
        return NULL;
    g_autoptr(Announcement) read = announcement_read(tx->db, subject, text, to, error);
    if (!read)
        return NULL;
    g_autofree char *contest = db_readership_name(tx->db, read->readers);
    json_t *preview = db_readers_count(tx->db, read->readers);
    gint64 limit = tx->club->settings->mail.daily_limit;
    bool slow = limit && field_int(preview, "mailed") > query_bulk_mail_room(tx);
    json_object_update_new(preview, json_pack("{s:s, s:s, s:s?, s:I, s:o?}", "subject",
                                              read->subject, "text", read->text, "contest", contest,
                                              "at", (json_int_t)tx->now, "daily_limit",
                                              slow ? json_integer(limit) : NULL));
    return with_paragraphs(preview);
}

json_t *query_readerships(ReadTx *tx)
{
    return db_readerships(tx->db);
}
