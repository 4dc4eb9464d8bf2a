/* An organiser looks at a member list, imports it, or takes it back. */
#include "daemon/transfer/member_list.h"
#include "daemon/club/member_undo.h"
#include "daemon/query/member_import.h"
#include "daemon/transfer/member_import.h"
#include "daemon/web/dispatch.h"

/* The form that commits a list carries the file again, in base64 and then percent-escaped. */
enum { UPLOAD_LIMIT = 2 * 1024 * 1024, COMMIT_LIMIT = 5 * UPLOAD_LIMIT };

static bool read_list(Request *request, const void *bytes, gsize size, GError **error)
{
    g_autoptr(GBytes) file = g_bytes_new(bytes, size);
    params_set(&request->params, "list", member_list_read(file, error));
    return params_value(&request->params, "list");
}

/* The first form only looks at the list. Its page keeps the file for the form that commits. */
static bool read_upload(Request *request, GError **error)
{
    const GString *sent = body_field(request->body, "file", 0);
    if (!sent || !sent->len)
        sent = body_field(request->body, "pasted", 0);
    const char *bytes = sent ? sent->str : "";
    gsize size = sent ? sent->len : 0;
    g_autofree char *kept = g_base64_encode((const guchar *)bytes, size);
    params_set(&request->params, "kept", json_string(kept));
    params_set(&request->params, "look", json_true());
    return read_list(request, bytes, size, error);
}

static bool read_kept(Request *request, GError **error)
{
    gsize size = 0;
    g_autofree guchar *bytes = g_base64_decode(request_field(request, "kept"), &size);
    params_set(&request->params, "welcome", json_boolean(*request_field(request, "welcome")));
    return read_list(request, bytes, size, error);
}

static bool is_asked(Request *request, const char *name)
{
    return g_strcmp0(request_query(request, name), "true") == 0;
}

static bool read_csv_body(Request *request, GError **error)
{
    const GString *body = body_content(request->body);
    params_set(&request->params, "welcome", json_boolean(is_asked(request, "welcome")));
    params_set(&request->params, "look", json_boolean(is_asked(request, "look")));
    return read_list(request, body->str, body->len, error);
}

static bool import(WriteTx *tx, Params *params, GError **error)
{
    json_t *outcome = club_members_import(tx, params_value(params, "list"),
                                          params_flag(params, "welcome", false), error);
    params_set(params, "outcome", outcome);
    params->dry_run = params_flag(params, "look", false);
    if (params->dry_run)
        json_object_set_new(outcome, "import", json_null());
    return outcome;
}

static json_t *import_answer(Request *request, GError **error)
{
    return json_incref(params_value(&request->params, "outcome"));
}

static json_t *import_page(Request *request, GError **error)
{
    if (request->refusal)
        return json_pack("{s:s}", "pasted", request_field(request, "pasted"));
    return json_pack("{s:o?, s:O*, s:O*}", "imports", query_member_imports(request_read(request)),
                     "look", params_value(&request->params, "outcome"), "kept",
                     params_value(&request->params, "kept"));
}

static bool go_on_after_import(Request *request, GError **error)
{
    Id id = field_int(params_value(&request->params, "outcome"), "import");
    return id ? respond_redirect(request,
                                 "/desk/members/imports/%" G_GINT64_FORMAT "?done=imported", id)
              : respond_redirect(request, "/desk/members?done=nobody-new");
}

static json_t *imported_page(Request *request, GError **error)
{
    return answer_as("import",
                     query_member_import(request_read(request), request_id(request), error));
}

static json_t *undo_answer(Request *request, GError **error)
{
    json_auto_t *undone = query_member_import(request_read(request), request_id(request), error);
    return undone ? json_pack("{s:O}", "stays", json_object_get(undone, "stays")) : NULL;
}

static bool undo(WriteTx *tx, Params *params, GError **error)
{
    return club_members_import_undo(tx, params->id, error);
}

static const Page IMPORT = {"pages/desk-import.html", import_page};
static const Page IMPORTED = {"pages/desk-member-import.html", imported_page};

const Route routes_member_list[] = {
    {GET, "/desk/members/import", NULL, FOR_ORGANISERS, .page = &IMPORT},
    {POST, "/desk/members/import", "/api/desk/members/import", FOR_ORGANISERS,
     .read_form = read_upload, .read_api = read_csv_body, .body_limit = UPLOAD_LIMIT,
     .action = import, .page = &IMPORT, .answer = import_answer},
    {POST, "/desk/members/import/commit", NULL, FOR_ORGANISERS, .read_form = read_kept,
     .body_limit = COMMIT_LIMIT, .action = import, .page = &IMPORT, .respond = go_on_after_import},
    {GET, "/desk/members/imports/#", NULL, FOR_ORGANISERS, .page = &IMPORTED},
    {POST, "/desk/members/imports/#/undo", "/api/desk/members/imports/#/undo", FOR_ORGANISERS,
     NO_FIELDS, .action = undo, .page = &IMPORTED, .then = "/desk/members/imports/#",
     .answer = undo_answer},
    {0},
};
