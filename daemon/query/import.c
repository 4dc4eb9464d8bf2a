#include "daemon/query/import.h"

#include "daemon/query/desk.h"
#include "db/import.h"

enum { IMPORTS_LISTED = 100 };

json_t *query_result_imports(ReadTx *tx, GError **error)
{
    return query_needs_organiser(tx, error) ? db_imports(tx->db, IMPORT_RESULTS, IMPORTS_LISTED)
                                            : NULL;
}

json_t *query_result_import(ReadTx *tx, Id id, GError **error)
{
    if (!query_needs_organiser(tx, error))
        return NULL;
    json_auto_t *import = db_import(tx->db, id);
    if (g_strcmp0(field_text(import, "subject"), "results") != 0) {
        refuse(error, REFUSED_NOT_FOUND, "import.unknown", NULL);
        return NULL;
    }
    json_auto_t *players = db_import_only_players(tx->db, id);
    json_t *names = json_array();
    EACH_ITEM(player, players)
        json_array_append(names, json_object_get(player, "name"));
    return json_pack("{s:O, s:o, s:i}", "import", import, "players", names, "corrected",
                     db_import_corrected(tx->db, id));
}
