/* After an erasure, clears the Maildir of mail that the database no longer knows, rewrites the
 * database's file and empties the write-ahead log. The note that asks for it commits with the
 * erasure, so a crash only delays it. */
#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "daemon/base/input.h"
#include "daemon/base/log.h"
#include "daemon/club/member.h"
#include "daemon/mail/transport/maildir.h"
#include "daemon/store/read_tx.h"
#include "daemon/store/worker.h"
#include "daemon/store/writer.h"
#include "db/note.h"
#include "db/personal_data.h"

/* The outbox may be storing a mail that it read just before, so the sweep is repeated this long. */
enum { SWEEP_SECONDS = 5 };

/* A reading for each, begun after the file was seen, so that new mail is always known. */
static bool is_forgotten(Club *club, Id mail)
{
    ReadTx tx = read_begin(club, 0);
    bool known = db_mail_exists(tx.db, mail);
    return read_end(&tx, NULL) && !known;
}

static void sweep_folder(Club *club, const char *part)
{
    g_autofree char *folder = g_build_filename(club->folder, CLUB_MAILBOX, part, NULL);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; files && (name = g_dir_read_name(files));) {
        Id mail = maildir_id(name);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (mail && is_forgotten(club, mail) && g_unlink(path) != 0)
            log_event("cannot delete erased mail %s: %s", path, g_strerror(errno));
    }
}

static bool sweep(Club *club)
{
    sweep_folder(club, "tmp");
    sweep_folder(club, "new");
    sweep_folder(club, "cur");
    return writer_run_alone(club, db_erase_log);
}

static Time asked_at(Db *db)
{
    g_autofree char *note = db_note(db, SWEEP_NOTE);
    return input_count(note);
}

typedef struct {
    Club *club;
    Time swept;
    Time rewritten_for; /* the request for which the file was last rewritten */
    Time failed;        /* when that last failed */
} Sweeper;

/* Writers wait while this runs, so it is done once, at the end of a sweep. */
static bool rewrite(Sweeper *sweeper, Time asked, Time now)
{
    if (sweeper->rewritten_for == asked)
        return true;
    if (ABS(now - sweeper->failed) < HOUR)
        return false;
    if (!writer_run_alone(sweeper->club, db_rewrite)) {
        log_event("cannot rewrite the database after an erasure; is the disk full? "
                  "Trying again in an hour");
        sweeper->failed = now;
        return false;
    }
    sweeper->rewritten_for = asked;
    return writer_run_alone(sweeper->club, db_erase_log);
}

static void *start(Club *club)
{
    return g_memdup2(&(Sweeper){club}, sizeof(Sweeper));
}

static bool work(void *data)
{
    Sweeper *sweeper = data;
    Time now = club_now(sweeper->club);
    if (now == sweeper->swept)
        return false;
    ReadTx read = read_begin(sweeper->club, 0);
    Time asked = asked_at(read.db);
    g_autofree char *rewrite_wanted = asked ? db_note(read.db, REWRITE_NOTE) : NULL;
    read_end(&read, NULL);
    sweeper->swept = now;
    if (!asked || !sweep(sweeper->club) || ABS(now - asked) < SWEEP_SECONDS)
        return false;
    if (rewrite_wanted && !rewrite(sweeper, asked, now))
        return false;
    WriteTx tx = write_begin(sweeper->club, 0);
    if (asked_at(tx.db) == asked) {
        db_note_set(tx.db, SWEEP_NOTE, NULL);
        db_note_set(tx.db, REWRITE_NOTE, NULL);
    }
    write_end(&tx, true, NULL);
    return false;
}

const Worker worker_sweeper = {start, work, NULL, g_free};
