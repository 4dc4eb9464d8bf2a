#include "db/other_game.h"

#include "db/sql.h"

json_t *db_other_games(Db *db)
{
    return db_rows(db, "SELECT id, name FROM other_game ORDER BY id");
}

char *db_other_game_name(Db *db, Id id)
{
    return db_text(db, "SELECT name FROM other_game WHERE id = ?", DB_INT(id));
}

bool db_other_game_is_used(Db *db, const char *name)
{
    return db_int(db,
                  "SELECT EXISTS (SELECT 1 FROM result WHERE kind = ?1)"
                  " OR EXISTS (SELECT 1 FROM ladder WHERE kind = ?1)"
                  " OR EXISTS (SELECT 1 FROM tournament WHERE kind = ?1)"
                  " OR EXISTS (SELECT 1 FROM claim WHERE status = 'waiting' AND kind = ?1)",
                  DB_TEXT(name));
}

GArray *db_other_game_results(Db *db, const char *name)
{
    return db_ids(db, "SELECT id FROM result WHERE kind = ?", DB_TEXT(name));
}

Id db_other_game_add(Db *db, const char *name)
{
    return db_insert(db, "INSERT INTO other_game (name) VALUES (?)", DB_TEXT(name));
}

void db_other_game_remove(Db *db, Id id)
{
    db_run(db, "DELETE FROM other_game WHERE id = ?", DB_INT(id));
}

void db_other_game_rename(Db *db, const char *old_name, const char *name)
{
    static const char *const UPDATES[] = {
        "UPDATE other_game SET name = ?2 WHERE name = ?1",
        "UPDATE result SET kind = ?2 WHERE kind = ?1",
        "UPDATE rating SET kind = ?2 WHERE kind = ?1",
        "UPDATE claim SET kind = ?2 WHERE kind = ?1",
        "UPDATE ladder SET kind = ?2 WHERE kind = ?1",
        "UPDATE tournament SET kind = ?2 WHERE kind = ?1",
        "UPDATE decision_effect SET kind = ?2 WHERE kind = ?1",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(UPDATES); i++)
        db_run(db, UPDATES[i], DB_TEXT(old_name), DB_TEXT(name));
}
