/* After an erasure, clears the Maildir of mail that the database no longer knows, and empties the
 * write-ahead log. The note that asks for it commits with the erasure, so a crash only delays it.
 */
#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "daemon/club/erase.h"
#include "daemon/core/input.h"
#include "daemon/core/log.h"
#include "daemon/core/reading.h"
#include "daemon/core/worker.h"
#include "daemon/core/writer.h"
#include "daemon/mail/post/maildir.h"
#include "db/erasure.h"
#include "db/note.h"

/* The outbox may be storing a mail that it read just before, so the sweep is repeated this long. */
enum { SWEEP_SECONDS = 5 };

/* A reading for each, begun after the file was seen, so that new mail is always known. */
static bool is_forgotten(Club *club, Id mail)
{
    Reading reading = reading_begin(club, 0);
    bool known = db_mail_exists(reading.db, mail);
    return reading_end(&reading, NULL) && !known;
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
} Sweeper;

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
    Reading reading = reading_begin(sweeper->club, 0);
    Time asked = asked_at(reading.db);
    reading_end(&reading, NULL);
    sweeper->swept = now;
    if (!asked || !sweep(sweeper->club) || ABS(now - asked) < SWEEP_SECONDS)
        return false;
    Act act = act_begin(sweeper->club, 0);
    if (asked_at(act.db) == asked)
        db_note_set(act.db, SWEEP_NOTE, NULL);
    act_end(&act, true, NULL);
    return false;
}

const Worker worker_sweeper = {start, work, NULL, g_free};
