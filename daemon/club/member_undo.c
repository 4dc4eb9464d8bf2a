#include "daemon/club/member_undo.h"

#include "daemon/club/desk.h"
#include "daemon/club/member.h"
#include "db/import.h"
#include "db/member_import.h"

bool club_members_import_undo(WriteTx *tx, Id import, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return false;
    json_auto_t *row = db_import(tx->db, import);
    if (g_strcmp0(field_text(row, "subject"), "members") != 0)
        return refuse(error, REFUSED_NOT_FOUND, "roll.no_import", NULL);
    if (field_int(row, "undone"))
        return refuse(error, REFUSED_TOO_LATE, "roll.undone_already", NULL);
    int count = db_member_import_undo(tx->db, import);
    db_import_set_undone(tx->db, import, tx->now);
    club_journal(tx, phrase("roll.undone", "{s:i}", "count", count), 0, "");
    club_sweep_soon(tx);
    return true;
}
