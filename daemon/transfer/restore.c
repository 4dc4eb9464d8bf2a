#include "daemon/transfer/restore.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "daemon/club/resume.h"
#include "daemon/store/backup.h"
#include "daemon/store/damage.h"
#include "daemon/store/staging.h"
#include "daemon/transfer/inspection.h"
#include "db/migrate.h"
#include "db/note.h"
#include "db/upkeep.h"

#define fail(error, ...) (g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, __VA_ARGS__), false)

static bool has_file(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool unpack(const char *backup, const char *stage, GBytes **settings, GError **error)
{
    g_autoptr(GFile) from = g_file_new_for_path(backup);
    g_autoptr(GFile) to = g_file_new_build_filename(stage, CLUB_DATABASE, NULL);
    if (!g_file_copy(from, to, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL, error))
        return false;
    g_autoptr(Db) db = db_open(g_file_peek_path(to), DB_READ_WRITE, NULL);
    *settings = db && db_format(db) ? db_take_settings(db) : NULL;
    if (!db || !db_format(db))
        return fail(error, "%s is damaged or not a backup of a club; try another", backup);
    return true;
}

/* It opens with default settings, since the backup's may name files of another machine. */
static bool check_and_resume(const char *backup, const char *stage, DbExtent *extent,
                             GError **error)
{
    g_autoptr(Club) club = club_open(stage, NULL, error);
    if (!club)
        return false;
    g_auto(Inspection) inspection = inspect_club(club);
    if (inspection.problems->len)
        return fail(error, "%s is damaged, so nothing was restored; try an older one. %s", backup,
                    (char *)inspection.problems->pdata[0]);
    WriteTx tx = write_begin(club, 0);
    *extent = db_extent(tx.db);
    db_note_set(tx.db, BACKUP_NUMBER_NOTE, NULL);
    return write_end(&tx, club_resume_from_backup(&tx, error), error);
}

static bool has_settings(const char *folder, GBytes *settings)
{
    g_autoptr(GFile) file = g_file_new_build_filename(folder, CLUB_SETTINGS, NULL);
    g_autoptr(GBytes) present = g_file_load_bytes(file, NULL, NULL, NULL);
    return present && g_bytes_equal(present, settings);
}

static bool place_settings(const char *folder, GBytes *settings, bool *kept, GError **error)
{
    if (!settings || has_settings(folder, settings))
        return true;
    *kept = has_file(folder, CLUB_SETTINGS);
    g_autofree char *path =
        g_build_filename(folder, *kept ? RESTORED_SETTINGS : CLUB_SETTINGS, NULL);
    gsize size = 0;
    const char *text = g_bytes_get_data(settings, &size);
    return g_file_set_contents_full(path, size ? text : "", (gssize)size,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    0600, error);
}

/* The database goes first: without its log it would pass for a whole one. */
static bool move_database_aside(const char *folder, char **aside, GError **error)
{
    static const char *const NAMES[] = {CLUB_DATABASE, CLUB_DATABASE "-wal", CLUB_DATABASE "-shm",
                                        CLUB_DATABASE "-journal"};
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *name = g_date_time_format(now, REPLACED_PREFIX "%F-XXXXXX");
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        if (!has_file(folder, NAMES[i]))
            continue;
        if (!*aside) {
            *aside = g_build_filename(folder, name, NULL);
            if (!g_mkdtemp(*aside))
                return fail(error, "cannot write in %s: %s", folder, g_strerror(errno));
        }
        g_autofree char *from = g_build_filename(folder, NAMES[i], NULL);
        g_autofree char *to = g_build_filename(*aside, NAMES[i], NULL);
        if (!db_file_publish(from, to, error))
            return false;
    }
    return true;
}

/* Takes them out of the rotation, which would see the restored club as one that has lost games. */
static bool keep_later_backups(const char *folder, DbExtent extent, GError **error)
{
    g_autoptr(GPtrArray) files = backup_files(folder, "*.db");
    for (guint i = 0; i < files->len; i++)
        if (backup_file_is_ahead(files->pdata[i], extent) &&
            !backup_file_rename(files->pdata[i], folder, 0, BEFORE_RESTORE, error))
            return false;
    return true;
}

static bool holds_club(const char *folder)
{
    g_autofree char *damage = damage_find(folder, READ_ALL, NULL);
    if (damage || !has_file(folder, CLUB_DATABASE))
        return false;
    g_autofree char *path = g_build_filename(folder, CLUB_DATABASE, NULL);
    g_autoptr(Db) db = db_open(path, DB_READ_ONLY, NULL);
    return !db || (db_format(db) && db_extent(db).members) || db_failure(db);
}

static bool check_vacant(const char *folder, bool replace, GError **error)
{
    return replace || !holds_club(folder) ||
           fail(error,
                "%s already holds a club; restore into a new folder, or stop its daemon and add "
                "--replace, which keeps the present database beside the restored one",
                folder);
}

/* Keeps a daemon from starting, until `lock` is closed. */
static bool check_not_served(const char *folder, int *lock, GError **error)
{
    g_autofree char *path = g_build_filename(folder, "serve.lock", NULL);
    *lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (*lock >= 0 && flock(*lock, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno == EWOULDBLOCK)
        return fail(error, "a turnpost serves %s; stop that first", folder);
    return fail(error, "cannot lock %s: %s", path, g_strerror(errno));
}

static bool restore_in_stage(const char *backup, const char *folder, bool replace,
                             Restored *restored, GError **error)
{
    g_autoptr(Stage) stage = stage_new(folder, folder, error);
    g_autoptr(GBytes) settings = NULL;
    DbExtent extent = {0};
    if (!stage || !unpack(backup, stage->path, &settings, error) ||
        !check_and_resume(backup, stage->path, &extent, error))
        return false;
    if (has_file(stage->path, CLUB_DATABASE "-wal")) /* closing could not fold it into the file */
        return fail(error, "cannot finish writing in %s; is the disk full?", folder);
    g_autofree char *from = g_build_filename(stage->path, CLUB_DATABASE, NULL);
    g_autofree char *to = g_build_filename(folder, CLUB_DATABASE, NULL);
    int lock = -1;
    /* A club may have been made here while the backup was checked. */
    bool done = check_not_served(folder, &lock, error) && check_vacant(folder, replace, error) &&
                place_settings(folder, settings, &restored->kept_settings, error) &&
                move_database_aside(folder, &restored->replaced, error) &&
                db_file_publish(from, to, error) && keep_later_backups(folder, extent, error);
    if (lock >= 0)
        close(lock);
    return done;
}

bool restore_club(const char *backup, const char *folder, bool replace, Restored *restored,
                  GError **error)
{
    stages_remove_abandoned(folder);
    if (!check_vacant(folder, replace, error))
        return false;
    bool existed = g_file_test(folder, G_FILE_TEST_EXISTS);
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return fail(error, "cannot write in %s: %s", folder, g_strerror(errno));
    bool done = restore_in_stage(backup, folder, replace, restored, error);
    if (!done && !existed)
        g_rmdir(folder);
    return done;
}
