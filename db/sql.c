#include "db/sql.h"

#include <stdlib.h>
#include <string.h>

#include "db/connection.h"

static sqlite3_stmt *prepared(Db *db, const char *sql)
{
    sqlite3_stmt *statement = g_hash_table_lookup(db->statements, sql);
    if (statement)
        return statement;
    if (sqlite3_prepare_v3(db->handle, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, NULL))
        return NULL;
    g_hash_table_insert(db->statements, (void *)sql, statement);
    return statement;
}

static int bind_bytes(sqlite3_stmt *statement, int index, GBytes *bytes)
{
    gsize size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    return sqlite3_bind_blob64(statement, index, size ? data : "", size, SQLITE_STATIC);
}

static int bind(sqlite3_stmt *statement, int index, const DbValue *value)
{
    if (value->type == DB_IS_INT)
        return sqlite3_bind_int64(statement, index, value->integer);
    if (value->type == DB_IS_REAL)
        return sqlite3_bind_double(statement, index, value->real);
    if (value->type == DB_IS_TEXT)
        return sqlite3_bind_text(statement, index, value->text, -1, SQLITE_STATIC);
    if (value->type == DB_IS_BYTES && value->bytes)
        return bind_bytes(statement, index, value->bytes);
    if (value->type == DB_IS_JSON && value->json)
        return sqlite3_bind_text(
            statement, index, json_dumps(value->json, JSON_COMPACT | JSON_ENCODE_ANY), -1, g_free);
    return sqlite3_bind_null(statement, index);
}

DbCursor db_select_values(Db *db, const char *sql, const DbValue *values)
{
    if (db->failure)
        return (DbCursor){db};
    sqlite3_stmt *statement = prepared(db, sql);
    bool bound = statement != NULL;
    for (int i = 0; bound && values[i].type != DB_IS_END; i++)
        bound = bind(statement, i + 1, &values[i]) == SQLITE_OK;
    if (!bound)
        db_fail(db);
    return (DbCursor){db, statement};
}

void db_cursor_close(DbCursor *cursor)
{
    /* A statement left unreset would keep the WAL from ever shrinking. */
    if (cursor->statement && sqlite3_reset(g_steal_pointer(&cursor->statement)) != SQLITE_OK)
        db_fail(cursor->db);
}

bool db_next(DbCursor *cursor)
{
    cursor->column = 0;
    if (cursor->statement && !cursor->db->failure && sqlite3_step(cursor->statement) == SQLITE_ROW)
        return true;
    db_cursor_close(cursor);
    return false;
}

gint64 db_take_int(DbCursor *cursor)
{
    return sqlite3_column_int64(cursor->statement, cursor->column++);
}

double db_take_real(DbCursor *cursor)
{
    return sqlite3_column_double(cursor->statement, cursor->column++);
}

const char *db_take_text(DbCursor *cursor)
{
    return (const char *)sqlite3_column_text(cursor->statement, cursor->column++);
}

GBytes *db_take_bytes(DbCursor *cursor)
{
    const void *data = sqlite3_column_blob(cursor->statement, cursor->column);
    return g_bytes_new(data, (gsize)sqlite3_column_bytes(cursor->statement, cursor->column++));
}

json_t *db_take_json(DbCursor *cursor)
{
    const char *text = db_take_text(cursor);
    return text ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
}

int db_count_changes(DbCursor cursor)
{
    while (db_next(&cursor))
        continue;
    return cursor.db->failure ? 0 : sqlite3_changes(cursor.db->handle);
}

Id db_inserted_id(DbCursor cursor)
{
    return db_count_changes(cursor) ? sqlite3_last_insert_rowid(cursor.db->handle) : 0;
}

gint64 db_first_int(DbCursor cursor)
{
    gint64 value = db_next(&cursor) ? db_take_int(&cursor) : 0;
    db_cursor_close(&cursor);
    return value;
}

char *db_first_text(DbCursor cursor)
{
    char *value = db_next(&cursor) ? g_strdup(db_take_text(&cursor)) : NULL;
    db_cursor_close(&cursor);
    return value;
}

static json_t *take_value(DbCursor *cursor)
{
    switch (sqlite3_column_type(cursor->statement, cursor->column)) {
    case SQLITE_INTEGER:
        return json_integer(db_take_int(cursor));
    case SQLITE_FLOAT:
        return json_real(db_take_real(cursor));
    default:
        return json_string(db_take_text(cursor));
    }
}

static json_t *take_row(DbCursor *cursor)
{
    static const char PARSED[] = "_json";
    json_t *row = json_object();
    while (cursor->column < sqlite3_column_count(cursor->statement)) {
        const char *name = sqlite3_column_name(cursor->statement, cursor->column);
        bool parsed = g_str_has_suffix(name, PARSED);
        json_t *value = parsed ? db_take_json(cursor) : take_value(cursor);
        json_object_setn_new_nocheck(row, name, strlen(name) - (parsed ? strlen(PARSED) : 0),
                                     value ? value : json_null());
    }
    return row;
}

json_t *db_first_row(DbCursor cursor)
{
    json_t *row = db_next(&cursor) ? take_row(&cursor) : NULL;
    db_cursor_close(&cursor);
    return row;
}

json_t *db_all_rows(DbCursor cursor)
{
    json_t *rows = json_array();
    while (db_next(&cursor))
        json_array_append_new(rows, take_row(&cursor));
    return rows;
}

GArray *db_all_structs(DbCursor cursor, guint size, void (*take)(DbCursor *, void *),
                       GDestroyNotify clear)
{
    GArray *all = g_array_new(false, true, size);
    g_array_set_clear_func(all, clear);
    while (db_next(&cursor)) {
        g_array_set_size(all, all->len + 1);
        take(&cursor, all->data + (size_t)size * (all->len - 1));
    }
    return all;
}

static void take_id(DbCursor *row, void *id)
{
    *(Id *)id = db_take_int(row);
}

GArray *db_all_ids(DbCursor cursor)
{
    return db_all_structs(cursor, sizeof(Id), take_id, NULL);
}

void db_run_script(Db *db, const char *sql)
{
    if (!db->failure && sqlite3_exec(db->handle, sql, NULL, NULL, NULL) != SQLITE_OK)
        db_fail(db);
}
