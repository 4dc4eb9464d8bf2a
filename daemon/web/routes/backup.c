/* "Back up now" and the download of the archive's site. Both can take long, so neither runs in a
 * write transaction. */
#include "daemon/base/log.h"
#include "daemon/club/desk.h"
#include "daemon/transfer/desk_backup.h"
#include "daemon/transfer/site_zip.h"
#include "daemon/web/dispatch.h"

static bool refuse_for(const char *code, const GError *cause, GError **error)
{
    log_event("%s: %s", code, cause->message);
    return refuse(error, REFUSED_CANNOT_STORE, code, NULL);
}

/* A repeat does no harm: desk_backup_make makes one a minute at most. */
static bool back_up(Request *request, GError **error)
{
    g_autoptr(GError) cause = NULL;
    request_end_read(request, NULL);
    DeskBackup outcome = desk_backup_make(request->club, &cause);
    if (outcome == DESK_BACKUP_FAILED)
        return refuse_for("backup.failed", cause, error);
    if (outcome == DESK_BACKUP_TOO_SOON)
        return respond_redirect(request, "/desk/archive?done=backup-fresh#backups");
    WriteTx tx = request_write(request);
    club_journal(&tx, phrase("backup.deed", NULL), 0, "");
    write_end(&tx, true, NULL); /* the backup is there, also if the journal can't say so */
    return respond_redirect(request, "/desk/archive?done=backup-made#backups");
}

static bool download_site(Request *request, GError **error)
{
    g_autoptr(GError) cause = NULL;
    request_end_read(request, NULL);
    int file = site_zip(request->club, &cause);
    return file < 0 ? refuse_for("backup.no_site", cause, error)
                    : respond_download_file(request, "application/zip", "archive.zip", file);
}

const Route routes_backup[] = {
    {POST, "/desk/backups", NULL, FOR_ORGANISERS, .handler = back_up},
    {GET, "/desk/archive/site.zip", NULL, FOR_ORGANISERS, .handler = download_site},
    {0},
};
