#include "daemon/core/backup.h"

#include <glib/gstdio.h>
#include <string.h>

#include "daemon/core/log.h"
#include "db/upkeep.h"

static bool copy_with_settings(const Club *club, Db *db, const char *path, GError **error)
{
    g_autofree char *name = club_path(club, CLUB_SETTINGS);
    char *text = NULL;
    gsize size = 0;
    if (!g_file_get_contents(name, &text, &size, error))
        return false;
    g_autoptr(GBytes) settings = g_bytes_new_take(text, size);
    return db_backup(db, path, settings, error);
}

bool backup_write(const Club *club, const char *path, GError **error)
{
    g_autofree char *name = club_path(club, CLUB_DATABASE);
    g_autoptr(Db) db = db_open(name, DB_READ_ONLY, error);
    return db && copy_with_settings(club, db, path, error);
}

/* Also makes the folder. `format` is for g_date_time_format. */
static char *backup_path(const Club *club, const char *format)
{
    g_autofree char *folder = club_path(club, CLUB_BACKUPS);
    g_mkdir(folder, 0700);
    g_autoptr(GDateTime) now = g_date_time_new_from_unix_utc(club_now(club));
    g_autofree char *name = g_date_time_format(now, format);
    return g_build_filename(folder, name, NULL);
}

static int last_first(const void *a, const void *b)
{
    return strcmp(*(char *const *)b, *(char *const *)a);
}

static GPtrArray *paths_like(const Club *club, const char *pattern)
{
    g_autofree char *path = club_path(club, CLUB_BACKUPS);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (g_pattern_match_simple(pattern, name))
            g_ptr_array_add(paths, g_build_filename(path, name, NULL));
    g_ptr_array_sort(paths, last_first);
    return paths;
}

static void remove_all_but(const Club *club, const char *pattern, gint64 kept)
{
    g_autoptr(GPtrArray) paths = paths_like(club, pattern);
    for (guint i = (guint)kept; i < paths->len; i++)
        g_unlink(paths->pdata[i]);
}

bool backup_daily(const Club *club, GError **error)
{
    g_autofree char *path = backup_path(club, "daily-%F.db");
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    remove_all_but(club, "daily-*.partial-*", 0); /* left by a crash */
    if (!backup_write(club, path, error))
        return false;
    log_event("made the backup %s", path);
    remove_all_but(club, "daily-*.db", club->settings->backup.keep);
    return true;
}

json_t *backup_list(const Club *club)
{
    g_autoptr(GPtrArray) paths = paths_like(club, "*.db");
    json_t *backups = json_array();
    for (guint i = 0; i < paths->len; i++) {
        GStatBuf status = {0};
        g_autofree char *name = g_filename_display_basename(paths->pdata[i]);
        if (g_stat(paths->pdata[i], &status) == 0)
            json_array_append_new(backups, json_pack("{s:s, s:I, s:I}", "name", name, "kilobytes",
                                                     (json_int_t)status.st_size / 1024, "at",
                                                     (json_int_t)status.st_mtime));
    }
    return backups;
}

bool backup_before_migration(Db *db, int format, const void *club, GError **error)
{
    g_autofree char *name = g_strdup_printf("before-upgrade-%%F-%%H%%M%%S-format-%d.db", format);
    g_autofree char *path = backup_path(club, name);
    log_event("upgrading the database, after a backup to %s", path);
    return copy_with_settings(club, db, path, error);
}
