#include "daemon/query/member_import.h"

#include "daemon/query/desk.h"
#include "db/import.h"
#include "db/member_import.h"

enum { IMPORTS_SHOWN = 20 };

json_t *query_member_imports(ReadTx *tx)
{
    return query_needs_organiser(tx, NULL) ? db_imports(tx->db, IMPORT_MEMBERS, IMPORTS_SHOWN)
                                           : NULL;
}

json_t *query_member_import(ReadTx *tx, Id id, GError **error)
{
    if (!query_needs_organiser(tx, error))
        return NULL;
    json_auto_t *import = db_import(tx->db, id);
    if (g_strcmp0(field_text(import, "subject"), "members") != 0) {
        refuse(error, REFUSED_NOT_FOUND, "roll.no_import", NULL);
        return NULL;
    }
    json_object_update_new(import, json_pack("{s:[], s:[], s:[]}", "goes", "past", "stays"));
    json_auto_t *fates = db_member_import_fates(tx->db, id);
    EACH_ITEM(member, fates)
        json_array_append(json_object_get(import, field_int(import, "undone")
                                                      ? "stays"
                                                      : field_text(member, "fate")),
                          json_object_get(member, "name"));
    return json_incref(import);
}
