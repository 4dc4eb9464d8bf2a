#include "db/front_page.h"

#include "db/sql.h"

void db_logo_set(Db *db, GBytes *png)
{
    db_run(db, "DELETE FROM logo");
    if (!png)
        return;
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, png);
    db_run(db, "INSERT INTO logo (id, checksum, png) VALUES (1, substr(?, 1, 16), ?)",
           DB_TEXT(checksum), DB_BYTES(png));
}

GBytes *db_logo(Db *db)
{
    g_auto(DbCursor) row = db_select(db, "SELECT png FROM logo");
    return db_next(&row) ? db_take_bytes(&row) : NULL;
}

char *db_logo_checksum(Db *db)
{
    return db_text(db, "SELECT checksum FROM logo");
}
