#include "daemon/store/backup.h"

#include <glib/gstdio.h>
#include <string.h>

#include "daemon/base/log.h"
#include "daemon/store/backup_files.h"
#include "daemon/store/staging.h"

#define fail(error, ...) (g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, __VA_ARGS__), false)

static bool copy_with_settings(const Club *club, Db *db, const char *draft, GError **error)
{
    g_autofree char *name = club_path(club, CLUB_SETTINGS);
    char *text = NULL;
    gsize size = 0;
    if (!g_file_get_contents(name, &text, &size, error))
        return false;
    g_autoptr(GBytes) settings = g_bytes_new_take(text, size);
    return db_backup(db, draft, settings, error);
}

static bool check_pages(const char *draft, GError **error)
{
    g_autoptr(Db) copy = db_open(draft, DB_READ_ONLY, error);
    if (!copy)
        return false;
    g_autofree char *damage = db_damage(copy);
    const char *problem = damage ? damage : db_failure(copy);
    return !problem || fail(error, "the copy failed its check (%s); run turnpost check", problem);
}

static bool write_checked(const Club *club, Db *db, const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return fail(error,
                    "cannot write %s: it exists, and a backup never replaces a file; give a new "
                    "name",
                    path);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autoptr(Stage) stage = stage_new(club->folder, parent, error);
    if (!stage)
        return false;
    g_autofree char *draft = g_build_filename(stage->path, CLUB_DATABASE, NULL);
    return copy_with_settings(club, db, draft, error) && check_pages(draft, error) &&
           db_file_publish(draft, path, error);
}

static Db *open_original(const Club *club, GError **error)
{
    g_autofree char *name = club_path(club, CLUB_DATABASE);
    return db_open(name, DB_READ_ONLY, error);
}

bool backup_write(const Club *club, const char *path, GError **error)
{
    g_autoptr(Db) db = open_original(club, error);
    return db && write_checked(club, db, path, error);
}

bool backup_copy(const Club *club, const char *draft, GError **error)
{
    g_autoptr(Db) db = open_original(club, error);
    return db && copy_with_settings(club, db, draft, error);
}

char *backup_folder(const Club *club)
{
    char *folder = club_path(club, CLUB_BACKUPS);
    g_mkdir(folder, 0700);
    return folder;
}

static int newest_first(const void *a, const void *b)
{
    const json_t *first = *(json_t *const *)a, *second = *(json_t *const *)b;
    if (field_int(first, "at") != field_int(second, "at"))
        return field_int(first, "at") > field_int(second, "at") ? -1 : 1;
    return strcmp(field_text(second, "name"), field_text(first, "name"));
}

json_t *backup_list(const Club *club)
{
    g_autofree char *folder = club_path(club, CLUB_BACKUPS);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        GStatBuf status = {0};
        g_autofree char *path = g_build_filename(folder, entry, NULL);
        g_autofree char *name = g_filename_display_name(entry);
        if (g_str_has_suffix(entry, ".db") && g_stat(path, &status) == 0)
            g_ptr_array_add(found, json_pack("{s:s, s:I, s:I}", "name", name, "kilobytes",
                                             (json_int_t)status.st_size / 1024, "at",
                                             (json_int_t)status.st_mtime));
    }
    g_ptr_array_sort(found, newest_first);
    json_t *backups = json_array();
    for (guint i = 0; i < found->len; i++)
        json_array_append_new(backups, found->pdata[i]);
    return backups;
}

bool backup_before_migration(Db *db, int format, const void *club, GError **error)
{
    g_autofree char *folder = backup_folder(club);
    g_autoptr(GDateTime) now = g_date_time_new_from_unix_utc(club_now(club));
    g_autofree char *time = g_date_time_format(now, "%F-%H%M%S");
    g_autofree char *path =
        g_strdup_printf("%s/before-upgrade-%s-format-%d.db", folder, time, format);
    log_event("upgrading the database, after a backup to %s", path);
    return write_checked(club, db, path, error);
}
