/* Importing results at the desk: a preview, the import itself, and undoing it. */
#include "daemon/query/import.h"

#include <string.h>

#include "daemon/query/archive.h"
#include "daemon/transfer/csv.h"
#include "daemon/transfer/importer.h"
#include "daemon/web/dispatch.h"

/* A preview stores nothing, so its page carries the files, in the field `kept`: the name and the
 * content of each in base64, with a space after every one of those. */
enum { KEPT_LIMIT = LARGEST_SHEET / 2 * 3 };

typedef struct {
    GStrv parts;
    char *name; /* of the file that was read last */
} Kept;

static void kept_clear(Kept *kept)
{
    g_strfreev(kept->parts);
    g_free(kept->name);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Kept, kept_clear)

static void keep(GString *kept, const char *bytes, gsize size)
{
    g_autofree char *text = g_base64_encode((const guchar *)bytes, size);
    g_string_append_c(g_string_append(kept, text), ' ');
}

static GBytes *read_kept_file(guint index, void *data, const char **name, GError **error)
{
    Kept *kept = data;
    char **pair = kept->parts + (gsize)index * 2;
    gsize size = 0;
    g_autofree guchar *given = g_base64_decode(pair[0], &size);
    g_free(kept->name);
    *name = kept->name = g_strndup((const char *)given, size);
    guchar *content = g_base64_decode(pair[1], &size);
    return g_bytes_new_take(content, size);
}

static Import import_of(const ReadTx *tx, const Params *params, Kept *kept)
{
    enum { MOST_FILES = 1000 };
    kept->parts = g_strsplit(params_text(params, "kept"), " ", 2 * MOST_FILES + 1);
    DateOrder dates = DATES_UNKNOWN;
    date_order_find(params_text(params, "dates"), &dates);
    return import_new(tx, (ImportFiles){g_strv_length(kept->parts) / 2, read_kept_file, kept},
                      params_text(params, "game"), dates);
}

/* Bad files are refused here, before the transaction makes other writers wait. */
static bool read_files(Request *request, const char *files, GError **error)
{
    Params *params = &request->params;
    params_set(params, "kept", json_string(files));
    params_set(params, "dates", json_string(request_field(request, "dates")));
    params_set(params, "game", json_string(request_field(request, "game")));
    g_auto(Kept) kept = {0};
    g_auto(Import) import = import_of(request_read(request), params, &kept);
    if (!request_end_read(request, error))
        return false;
    return import.files.count ? import_check(&import, error)
                              : refuse(error, REFUSED_UNREADABLE, "import.no_file", NULL);
}

static bool read_upload(Request *request, GError **error)
{
    g_autoptr(GString) kept = g_string_new(NULL);
    const GString *file = NULL;
    for (gsize i = 0; (file = body_field(request->body, "file", i)); i++) {
        const char *name = body_file_name(request->body, "file", i);
        if (!*name && !file->len)
            continue;
        keep(kept, name, strlen(name));
        keep(kept, file->str, file->len);
    }
    return read_files(request, kept->str, error);
}

static bool read_kept(Request *request, GError **error)
{
    return read_files(request, request_field(request, "kept"), error);
}

static bool add(WriteTx *tx, Params *params, GError **error)
{
    g_auto(Kept) kept = {0};
    ReadTx reading = write_as_read(tx);
    g_auto(Import) import = import_of(&reading, params, &kept);
    if (!import_add(&import, tx, error))
        return false;
    if (params->dry_run) {
        params_set(params, "look", import_outcome(&import));
    } else {
        params->made = import.imported.id;
        json_object_del(params->values, "kept");
    }
    return true;
}

static bool preview(WriteTx *tx, Params *params, GError **error)
{
    params->dry_run = true;
    return add(tx, params, error);
}

static bool go_on_after_adding(Request *request, GError **error)
{
    if (!request->params.made)
        return respond_redirect(request, "/desk/archive?done=nothing-new");
    return respond_redirect(request, "/desk/archive/imports/%" G_GINT64_FORMAT "?done=imported",
                            request->params.made);
}

static json_t *preview_page(Request *request, GError **error)
{
    const Params *params = &request->params;
    return json_pack("{s:O?, s:s, s:s, s:s, s:o}", "look", params_value(params, "look"), "kept",
                     params_text(params, "kept"), "dates", params_text(params, "dates"), "kind",
                     params_text(params, "game"), "choices",
                     query_archive_choices(request_read(request)));
}

static json_t *import_page(Request *request, GError **error)
{
    return query_result_import(request_read(request), request_id(request), error);
}

static bool undo(WriteTx *tx, Params *params, GError **error)
{
    return club_import_undo(tx, params->id, error) > 0;
}

static const Page PREVIEW = {"pages/desk-results-preview.html", preview_page};
static const Page IMPORT = {"pages/desk-results-import.html", import_page};

const Route routes_import[] = {
    {POST, "/desk/archive", NULL, FOR_ORGANISERS, .read_form = read_upload,
     .body_limit = LARGEST_SHEET, .action = preview, .page = &PREVIEW},
    {POST, "/desk/archive/preview", NULL, FOR_ORGANISERS, .read_form = read_kept,
     .body_limit = KEPT_LIMIT, .action = preview, .page = &PREVIEW},
    {POST, "/desk/archive/imports", NULL, FOR_ORGANISERS, .read_form = read_kept,
     .body_limit = KEPT_LIMIT, .action = add, .page = &PREVIEW, .respond = go_on_after_adding},
    {GET, "/desk/archive/imports/#", NULL, FOR_ORGANISERS, .page = &IMPORT},
    {POST, "/desk/archive/imports/#/undo", NULL, FOR_ORGANISERS, NO_FIELDS, .action = undo,
     .page = &IMPORT, .then = "/desk/archive/imports/#?done=undone"},
    {0},
};
