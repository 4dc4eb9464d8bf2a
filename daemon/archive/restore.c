#include "daemon/archive/restore.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "daemon/archive/inspection.h"
#include "daemon/club/resume.h"
#include "daemon/core/files.h"
#include "db/migrate.h"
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
static bool check_and_resume(const char *backup, const char *stage, GError **error)
{
    g_autoptr(Club) club = club_open(stage, NULL, error);
    if (!club)
        return false;
    g_auto(Inspection) inspection = inspect_club(club);
    if (inspection.problems->len)
        return fail(error, "%s is damaged, so nothing was restored; try an older one. %s", backup,
                    (char *)inspection.problems->pdata[0]);
    Act act = act_begin(club, 0);
    return act_end(&act, club_resume_from_backup(&act, error), error);
}

static bool place_settings(const char *folder, GBytes *settings, bool *kept, GError **error)
{
    *kept = settings && has_file(folder, CLUB_SETTINGS);
    g_autofree char *path =
        g_build_filename(folder, *kept ? RESTORED_SETTINGS : CLUB_SETTINGS, NULL);
    gsize size = 0;
    const char *text = settings ? g_bytes_get_data(settings, &size) : NULL;
    return !settings ||
           g_file_set_contents_full(path, size ? text : "", (gssize)size,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    0600, error);
}

static bool restore_through(const char *stage, const char *backup, const char *folder, bool *kept,
                            GError **error)
{
    g_autoptr(GBytes) settings = NULL;
    if (!unpack(backup, stage, &settings, error) || !check_and_resume(backup, stage, error))
        return false;
    if (has_file(stage, CLUB_DATABASE "-wal")) /* closing could not fold it into the file */
        return fail(error, "cannot finish writing in %s; is the disk full?", folder);
    g_autofree char *from = g_build_filename(stage, CLUB_DATABASE, NULL);
    g_autofree char *to = g_build_filename(folder, CLUB_DATABASE, NULL);
    return place_settings(folder, settings, kept, error) && db_file_publish(from, to, error);
}

bool restore_club(const char *backup, const char *folder, bool *kept_settings, GError **error)
{
    if (has_file(folder, CLUB_DATABASE) || has_file(folder, CLUB_DATABASE "-wal"))
        return fail(error,
                    "%s already holds a club, which is never overwritten; restore into a "
                    "new folder, or move that one away",
                    folder);
    bool existed = g_file_test(folder, G_FILE_TEST_EXISTS);
    g_autofree char *stage = g_build_filename(folder, "restoring-XXXXXX", NULL);
    if (g_mkdir_with_parents(folder, 0700) != 0 || !g_mkdtemp(stage))
        return fail(error, "cannot write in %s: %s", folder, g_strerror(errno));
    bool restored = restore_through(stage, backup, folder, kept_settings, error);
    folder_remove(stage);
    if (!restored && !existed)
        g_rmdir(folder);
    return restored;
}
