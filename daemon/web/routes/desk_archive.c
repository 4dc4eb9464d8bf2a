/* The organiser's page for backups, and for results in and out. A backup is never offered for
 * download: it holds the hands of running games. */
#include "daemon/query/archive.h"
#include "daemon/store/backup.h"
#include "daemon/transfer/csv.h"
#include "daemon/transfer/importer.h"
#include "daemon/web/respond.h"

enum { RESULTS_A_READ = 500 };

static json_t *page(Request *request, json_t *report)
{
    return json_pack("{s:o, s:I, s:I, s:I, s:o, s:o?, s:s, s:s}", "backups",
                     backup_list(request->club), "keep",
                     (json_int_t)request->club->settings->backup.keep, "weekly",
                     (json_int_t)request->club->settings->backup.weekly, "monthly",
                     (json_int_t)request->club->settings->backup.monthly, "choices",
                     query_archive_choices(request_read(request)), "report", report, "dates",
                     request_field(request, "dates"), "kind", request_field(request, "game"));
}

static bool show_page(Request *request, GError **error)
{
    return respond_page(request, 200, "pages/desk-archive.html", page(request, NULL));
}

static GBytes *read_upload(guint index, void *body, const char **name, GError **error)
{
    const GString *file = body_field(body, "file", index);
    *name = body_file_name(body, "file", index);
    return g_bytes_new_static(file->str, file->len);
}

static bool import(Request *request, GError **error)
{
    ImportFiles files = {0, read_upload, request->body};
    while (body_field(request->body, "file", files.count))
        files.count++;
    DateOrder dates = DATES_UNKNOWN;
    date_order_find(request_field(request, "dates"), &dates);
    g_auto(Imported) imported = imported_new();
    if (!import_files(request->club, request->member->id, &files, request_field(request, "game"),
                      dates, &imported, error))
        return respond_refused_page(request, *error, "pages/desk-archive.html",
                                    page(request, NULL));
    return respond_page(request, 200, "pages/desk-archive.html",
                        page(request, import_report(&imported)));
}

static bool download_results(Request *request, GError **error)
{
    g_autoptr(GString) sheet = result_list_new();
    json_auto_t *wanted = json_object();
    do {
        json_auto_t *found = query_archive(request_read(request), wanted, RESULTS_A_READ, error);
        if (!found)
            return false;
        EACH_ITEM(result, json_object_get(found, "results"))
            result_list_append(sheet, result, request->club->settings->club.timezone);
        json_object_set(wanted, "before", json_object_get(found, "before"));
    } while (field_text(wanted, "before"));
    respond_bytes(request, "text/csv; charset=utf-8",
                  g_string_free_to_bytes(g_steal_pointer(&sheet)));
    respond_header(request, "Content-Disposition", "attachment; filename=\"results.csv\"");
    return true;
}

const Route routes_desk_archive[] = {
    {"GET", "/desk/archive", FOR_ORGANISERS, show_page},
    {"POST", "/desk/archive", FOR_ORGANISERS, import, .body_limit = LARGEST_SHEET},
    {"GET", "/desk/archive/results.csv", FOR_ORGANISERS, download_results},
    {NULL},
};
