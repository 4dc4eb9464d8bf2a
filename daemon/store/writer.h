/* The one connection that writes. Threads take turns at it, each in a savepoint of its own, and
 * the last in the queue commits for all, so that many actions share one sync. Use write_tx.h. */
#pragma once

#include "daemon/store/club.h"

typedef struct Writer Writer;

/* Also brings the database to the newest format. */
Writer *writer_open(const Club *club, GError **error);
void writer_close(Writer *writer);

/* Runs `job` outside any transaction while nobody writes, as a checkpoint needs. Don't call it
 * within a WriteTx. */
bool writer_run_alone(const Club *club, bool (*job)(Db *db));

/* Waits until the connection is free, and opens a savepoint. If no transaction can begin, the Db
 * has failed already. */
Db *writer_enter(Writer *writer);

/* Keeps or undoes the savepoint's changes and waits until its batch is on disk. Returns NULL, or
 * the reason why none of them was stored. */
char *writer_leave(Writer *writer, bool keep);

/* Notes that a request or a mail could not be stored just now. A transaction that fails does this
 * by itself. The next one that succeeds stops all clocks from then until senders have tried again.
 */
void writer_note_failure(Writer *writer);

/* In the daemon, a wait for another process's transaction ends after some seconds, as a failure.
 * A command waits for as long as it takes. */
void writer_limit_waiting(Writer *writer);

/* How long after trouble of this length a mail server may wait before it tries a mail again. */
gint64 sender_retry_time(gint64 seconds_of_trouble);

/* Waits until the count of commits differs from `seen`, for at most `microseconds`. Returns it. */
guint writer_await_commit(Writer *writer, guint seen, gint64 microseconds);

/* Ends every such wait, as a commit does. */
void writer_wake(Writer *writer);
