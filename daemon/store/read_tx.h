/* A read transaction, on a connection that is unable to write. The queries in
 * daemon/query/ take a ReadTx. A thread holds one at a time, and none during a WriteTx. */
#pragma once

#include "daemon/store/club.h"
#include "engine/refusal.h"

typedef struct {
    Club *club;
    Db *db;
    Id asker; /* 0 is a visitor */
    Time now;
} ReadTx;

ReadTx read_begin(Club *club, Id asker);

/* False, with REFUSED_CANNOT_STORE in place of `error`, if the database failed meanwhile: what was
 * read is then incomplete. Ending twice is harmless. */
bool read_end(ReadTx *tx, GError **error);

static inline void read_clear(ReadTx *tx)
{
    read_end(tx, NULL);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReadTx, read_clear)

/* The pool behind it. */
typedef struct Readers Readers;
Readers *readers_open(const Club *club, GError **error);
void readers_close(Readers *readers);
