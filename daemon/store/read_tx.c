#include "daemon/store/read_tx.h"

#include "daemon/base/log.h"

enum { MOST_CONNECTIONS = 6 };

struct Readers {
    char *path;
    GAsyncQueue *idle;
    atomic_int opened;
};

Readers *readers_open(const Club *club, GError **error)
{
    g_autofree char *path = club_path(club, CLUB_DATABASE);
    Db *first = db_open(path, DB_READ_ONLY, error);
    if (!first)
        return NULL;
    Readers *readers = g_new0(Readers, 1);
    readers->path = g_steal_pointer(&path);
    readers->idle = g_async_queue_new_full((GDestroyNotify)db_close);
    readers->opened = 1;
    g_async_queue_push(readers->idle, first);
    return readers;
}

void readers_close(Readers *readers)
{
    g_async_queue_unref(readers->idle);
    g_free(readers->path);
    g_free(readers);
}

static Db *borrow(Readers *readers)
{
    Db *db = g_async_queue_try_pop(readers->idle);
    if (db)
        return db;
    if (++readers->opened <= MOST_CONNECTIONS)
        db = db_open(readers->path, DB_READ_ONLY, NULL);
    if (db)
        return db;
    /* On a full disk no new connection opens, but those that are open still read. */
    readers->opened--;
    return g_async_queue_pop(readers->idle);
}

ReadTx read_begin(Club *club, Id asker)
{
    Db *db = borrow(club->readers);
    db_begin_reading(db);
    return (ReadTx){club, db, asker, club_now(club)};
}

bool read_end(ReadTx *tx, GError **error)
{
    Db *db = g_steal_pointer(&tx->db);
    if (!db)
        return true;
    db_rollback(db);
    bool whole = !db_failure(db);
    if (!whole) {
        log_event("cannot read: %s", db_failure(db));
        g_clear_error(error);
        refuse(error, REFUSED_CANNOT_STORE, "club.cannot_read", NULL);
    }
    db_forget_failure(db);
    /* To the front, so that a quiet club keeps using one warm connection. */
    g_async_queue_push_front(tx->club->readers->idle, db);
    return whole;
}
