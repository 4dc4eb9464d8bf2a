/* Running statements; only for the files in db/. Each call takes the SQL and then its values:
 *     db_run(db, "DELETE FROM note WHERE name = ?", DB_TEXT(name));
 * Statements are cached by their address, so the SQL is a literal or an interned string. */
#pragma once

#include "db/db.h"

typedef struct {
    enum { DB_IS_END, DB_IS_NULL, DB_IS_INT, DB_IS_REAL, DB_IS_TEXT, DB_IS_BYTES, DB_IS_JSON } type;
    union {
        gint64 integer;
        double real;
        const char *text;
        GBytes *bytes;
        const json_t *json;
    };
} DbValue;

#define DB_INT(value) ((DbValue){DB_IS_INT, .integer = (value)})
#define DB_REAL(value) ((DbValue){DB_IS_REAL, .real = (value)})
/* For these, 0 or NULL is SQL's NULL. */
#define DB_OPTIONAL(value) ((DbValue){(value) ? DB_IS_INT : DB_IS_NULL, .integer = (value)})
#define DB_TEXT(value) ((DbValue){DB_IS_TEXT, .text = (value)})
#define DB_BYTES(value) ((DbValue){DB_IS_BYTES, .bytes = (value)})
#define DB_JSON(value) ((DbValue){DB_IS_JSON, .json = (value)})

typedef struct DbCursor {
    Db *db;
    struct sqlite3_stmt *statement;
    int column; /* the next one that db_take_* reads */
} DbCursor;

DbCursor db_select_values(Db *db, const char *sql, const DbValue *values);
void db_cursor_close(DbCursor *cursor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DbCursor, db_cursor_close)

bool db_next(DbCursor *cursor);
/* Each reads the row's next column, so call them in separate statements. */
gint64 db_take_int(DbCursor *cursor);
double db_take_real(DbCursor *cursor);
const char *db_take_text(DbCursor *cursor); /* good until the next row */
GBytes *db_take_bytes(DbCursor *cursor);
json_t *db_take_json(DbCursor *cursor);

/* These run a cursor to its end and close it. */
int db_count_changes(DbCursor cursor);
Id db_inserted_id(DbCursor cursor);
gint64 db_first_int(DbCursor cursor);
char *db_first_text(DbCursor cursor);
json_t *db_first_row(DbCursor cursor);
json_t *db_all_rows(DbCursor cursor);
GArray *db_all_ids(DbCursor cursor);
/* An array of structs of this size. `take` fills a zeroed one from each row; `clear` may be NULL.
 */
GArray *db_all_structs(DbCursor cursor, guint size, void (*take)(DbCursor *, void *),
                       GDestroyNotify clear);

#define DB_SELECT(db, sql, ...) db_select_values(db, sql, (const DbValue[]){__VA_ARGS__})
#define db_select(db, ...) DB_SELECT(db, __VA_ARGS__, {DB_IS_END})

/* The number of rows changed; the new row's id, or 0 if none was added. */
#define db_run(...) db_count_changes(db_select(__VA_ARGS__))
#define db_insert(...) db_inserted_id(db_select(__VA_ARGS__))
/* The first column of the first row, or 0 or NULL. */
#define db_int(...) db_first_int(db_select(__VA_ARGS__))
#define db_text(...) db_first_text(db_select(__VA_ARGS__))
/* An object by column names, or NULL; an array of those. A column "x_json" is parsed into "x". */
#define db_row(...) db_first_row(db_select(__VA_ARGS__))
#define db_rows(...) db_all_rows(db_select(__VA_ARGS__))
/* The first column of every row, as an array of Id. */
#define db_ids(...) db_all_ids(db_select(__VA_ARGS__))

/* Runs several statements without values, uncached. */
void db_run_script(Db *db, const char *sql);
