/* Member lists in and out, as pages and as JSON. */
#include "daemon/query/desk.h"
#include "daemon/transfer/csv.h"
#include "daemon/transfer/member_list.h"
#include "daemon/web/screen.h"

/* The form that commits carries the file again, in base64 and then percent-escaped. */
enum { UPLOAD_LIMIT = 2 * 1024 * 1024, COMMIT_LIMIT = 5 * UPLOAD_LIMIT };

#define PAGE "pages/desk-import.html"

/* A look does all that the import does, and keeps none of it. */
static json_t *import(Request *request, GBytes *file, bool welcome, bool look, GError **error)
{
    json_auto_t *rows = member_list_read(file, error);
    if (!rows)
        return NULL;
    WriteTx tx = request_write(request);
    json_auto_t *outcome = club_members_import(&tx, rows, welcome, error);
    write_end(&tx, outcome && !look, error);
    return *error ? NULL : json_incref(outcome);
}

static bool show_form(Request *request, GError **error)
{
    return respond_page(request, 200, PAGE, json_object());
}

static bool show_refusal(Request *request, const GError *refusal)
{
    return respond_refused_page(request, refusal, PAGE,
                                json_pack("{s:s}", "pasted", request_field(request, "pasted")));
}

static bool look(Request *request, GError **error)
{
    const GString *sent = body_field(request->body, "file", 0);
    if (!sent || !sent->len)
        sent = body_field(request->body, "pasted", 0);
    g_autoptr(GBytes) file = g_bytes_new(sent ? sent->str : NULL, sent ? sent->len : 0);
    json_t *outcome = import(request, file, false, true, error);
    if (!outcome)
        return show_refusal(request, *error);
    g_autofree char *kept = g_base64_encode(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    return respond_page(request, 200, PAGE, json_pack("{s:o, s:s}", "look", outcome, "kept", kept));
}

static bool commit(Request *request, GError **error)
{
    gsize size = 0;
    guchar *bytes = g_base64_decode(request_field(request, "kept"), &size);
    g_autoptr(GBytes) file = g_bytes_new_take(bytes, size);
    json_auto_t *outcome = import(request, file, *request_field(request, "welcome"), false, error);
    return outcome ? respond_redirect(request, "/desk/members?done=imported")
                   : show_refusal(request, *error);
}

static bool refuse_rows(Request *request, const GError *refusal)
{
    json_t *problems = json_array();
    EACH_ITEM(problem, json_object_get(refusal_phrase(refusal), "problems")) {
        g_autofree char *why = words_say(&request->locale, json_object_get(problem, "problem"));
        json_array_append_new(
            problems,
            json_pack("{s:O, s:s}", "line", json_object_get(problem, "line"), "message", why));
    }
    g_autofree char *message = words_for_error(&request->locale, refusal);
    return respond_json(request, refusal_status(refusal),
                        json_pack("{s:s, s:s, s:o}", "error", refusal->message, "message", message,
                                  "problems", problems));
}

static bool is_asked(Request *request, const char *name)
{
    return g_strcmp0(request_query(request, name), "true") == 0;
}

static bool import_body(Request *request, GError **error)
{
    const GString *body = body_content(request->body);
    g_autoptr(GBytes) file = g_bytes_new(body->str, body->len);
    return respond_json(request, 200,
                        import(request, file, is_asked(request, "welcome"),
                               is_asked(request, "look"), error)) ||
           (refusal_is(*error, "sheet.bad_rows") && refuse_rows(request, *error));
}

static bool export(Request *request, GError **error)
{
    json_auto_t *data = query_desk_members(request_read(request), error);
    if (!data || !read_end(&request->tx, error))
        return false;
    GString *sheet = g_string_new(request_is_from_program(request) ? "" : CSV_BOM);
    member_list_write(sheet, json_object_get(data, "members"));
    return respond_bytes(request, "text/csv; charset=utf-8", g_string_free_to_bytes(sheet)) &&
           respond_as_download(request, "members.csv");
}

const Route routes_desk_lists[] = {
    {"GET", "/desk/members/import", FOR_ORGANISERS, show_form},
    {"POST", "/desk/members/import", FOR_ORGANISERS, look, .body_limit = UPLOAD_LIMIT},
    {"POST", "/desk/members/import/commit", FOR_ORGANISERS, commit, .body_limit = COMMIT_LIMIT},
    {"GET", "/desk/members.csv", FOR_ORGANISERS, export},
    {"POST", "/api/desk/members/import", FOR_ORGANISERS, import_body, .body_limit = UPLOAD_LIMIT},
    {"GET", "/api/desk/members.csv", FOR_ORGANISERS, export},
    {NULL},
};
