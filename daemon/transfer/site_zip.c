#include "daemon/transfer/site_zip.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <zip.h>

#include "daemon/store/staging.h"
#include "daemon/transfer/site.h"

#define SITE_FOLDER "archive"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_t, zip_discard)

static bool fail(GError **error, const char *why)
{
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "cannot write the zip file: %s", why);
    return false;
}

/* libzip reads the file only when the archive is closed. */
static bool add_file(zip_t *zip, const char *path, const char *name, GError **error)
{
    zip_source_t *source = zip_source_file(zip, path, 0, 0);
    if (source && zip_file_add(zip, name, source, ZIP_FL_ENC_UTF_8) >= 0)
        return true;
    zip_source_free(source);
    return fail(error, zip_strerror(zip));
}

static bool add_folder(zip_t *zip, const char *root, const char *folder, GError **error)
{
    g_autofree char *whole = g_build_filename(root, folder, NULL);
    g_autoptr(GDir) entries = g_dir_open(whole, 0, error);
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        g_autofree char *name = g_build_filename(folder, entry, NULL);
        g_autofree char *path = g_build_filename(root, name, NULL);
        if (!(g_file_test(path, G_FILE_TEST_IS_DIR) ? add_folder(zip, root, name, error)
                                                    : add_file(zip, path, name, error)))
            return false;
    }
    return entries != NULL;
}

static bool pack(const char *root, const char *path, GError **error)
{
    g_autoptr(zip_t) zip = zip_open(path, ZIP_CREATE | ZIP_EXCL, NULL);
    if (!zip)
        return fail(error, g_strerror(errno));
    if (!add_folder(zip, root, SITE_FOLDER, error))
        return false;
    if (zip_close(zip) != 0)
        return fail(error, zip_strerror(zip));
    zip = NULL; /* closing has freed it */
    return true;
}

int site_zip(Club *club, GError **error)
{
    static GMutex one_at_a_time;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&one_at_a_time);
    g_autoptr(Stage) stage = stage_new(club->folder, club->folder, error);
    if (!stage)
        return -1;
    g_autofree char *site = g_build_filename(stage->path, SITE_FOLDER, NULL);
    g_autofree char *path = g_build_filename(stage->path, "site.zip", NULL);
    if (site_write(club, site, error) < 0 || !pack(stage->path, path, error))
        return -1;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        fail(error, g_strerror(errno));
    return file;
}
