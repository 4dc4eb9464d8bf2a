#include "daemon/store/backup.h"

#include <glib/gstdio.h>
#include <string.h>

#include "daemon/base/input.h"
#include "daemon/base/log.h"
#include "daemon/store/staging.h"
#include "db/note.h"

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

static BackupFile *read_file(const char *backups, const char *name)
{
    BackupFile *file = g_new0(BackupFile, 1);
    file->name = g_strdup(name);
    file->path = g_build_filename(backups, name, NULL);
    GStatBuf status = {0};
    g_stat(file->path, &status);
    file->written = status.st_mtime;
    g_autoptr(Db) db = db_open(file->path, DB_READ_ONLY, NULL);
    if (!db)
        return file;
    g_autofree char *number = db_note(db, BACKUP_NUMBER_NOTE);
    file->number = input_count(number);
    file->extent = db_extent(db);
    file->readable = !db_failure(db);
    return file;
}

static void free_file(void *data)
{
    BackupFile *file = data;
    g_free(file->path);
    g_free(file->name);
    g_free(file);
}

static int last_first(const void *a, const void *b)
{
    const BackupFile *first = *(BackupFile *const *)a, *second = *(BackupFile *const *)b;
    if (first->number != second->number)
        return first->number > second->number ? -1 : 1;
    return strcmp(second->name, first->name);
}

GPtrArray *backup_files(const char *folder, const char *pattern)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *backups = g_build_filename(absolute, CLUB_BACKUPS, NULL);
    g_autoptr(GDir) entries = g_dir_open(backups, 0, NULL);
    GPtrArray *files = g_ptr_array_new_with_free_func(free_file);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (g_pattern_match_simple(pattern, name) && !g_str_equal(name, FAILED_BACKUP))
            g_ptr_array_add(files, read_file(backups, name));
    g_ptr_array_sort(files, last_first);
    return files;
}

bool backup_file_is_ahead(const BackupFile *file, DbExtent extent)
{
    bool rotates = g_str_has_prefix(file->name, "daily-") ||
                   g_str_has_prefix(file->name, "weekly-") ||
                   g_str_has_prefix(file->name, "monthly-");
    return rotates && (file->extent.members > extent.members || file->extent.games > extent.games ||
                       file->extent.results > extent.results);
}

char *backup_free_path(const char *folder, const char *stem)
{
    char *path = g_strdup_printf("%s/" CLUB_BACKUPS "/%s.db", folder, stem);
    for (int count = 2; g_file_test(path, G_FILE_TEST_EXISTS); count++) {
        g_free(path);
        path = g_strdup_printf("%s/" CLUB_BACKUPS "/%s-%d.db", folder, stem, count);
    }
    return path;
}

bool backup_file_rename(const BackupFile *file, const char *folder, size_t dropped,
                        const char *prefix, GError **error)
{
    int kept = (int)(strlen(file->name) - dropped - strlen(".db"));
    g_autofree char *stem = g_strdup_printf("%s%.*s", prefix, kept, file->name + dropped);
    g_autofree char *path = backup_free_path(folder, stem);
    return db_file_publish(file->path, path, error);
}
