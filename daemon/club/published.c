#include "daemon/club/published.h"

#include "daemon/club/desk.h"
#include "db/published.h"

static void store(WriteTx *tx, const json_t *subject, bool published)
{
    if (published == field_flag(subject, "published"))
        return;
    db_publish(tx->db, field_text(subject, "kind"), field_int(subject, "id"), published);
    const char *name = field_text(subject, "name");
    club_journal(tx,
                 phrase(published ? "published.deed.on" : "published.deed.off", "{s:o}", "title",
                        name ? json_string(name) : phrase("published.agenda", NULL)),
                 0, "");
}

bool club_publish(WriteTx *tx, const char *kind, Id id, bool published, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return false;
    json_auto_t *subjects = db_publishable(tx->db);
    EACH_ITEM(subject, subjects)
        if (g_strcmp0(field_text(subject, "kind"), kind) == 0 && field_int(subject, "id") == id) {
            store(tx, subject, published);
            return true;
        }
    return refuse(error, REFUSED_NOT_FOUND, "published.no_subject", NULL);
}

bool club_list_name(WriteTx *tx, Id member, bool listed, GError **error)
{
    if (member != tx->member && !write_needs_organiser(tx, error))
        return false;
    gint64 before = club_changes(tx);
    db_unlist(tx->db, member, !listed);
    if (member != tx->member && club_changes(tx) != before)
        club_journal(tx, phrase(listed ? "published.deed.listed" : "published.deed.unlisted", NULL),
                     member, "");
    return true;
}
