#include "daemon/web/respond.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "daemon/base/log.h"
#include "daemon/base/secret.h"
#include "daemon/club/sign_in.h"
#include "daemon/query/bot_names.h"
#include "daemon/query/push.h"
#include "daemon/view/template.h"
#include "daemon/web/compress.h"
#include "daemon/web/gate.h"
#include "daemon/web/static_files.h"

static const char PAGE_POLICY[] =
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self';"
    " manifest-src 'self';"
    " frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
static const char PICTURE_POLICY[] = "default-src 'none'; style-src 'unsafe-inline'";

void respond_header(Request *request, const char *name, const char *value)
{
    const char *earlier = MHD_get_response_header(request->response, name);
    if (earlier)
        MHD_del_response_header(request->response, name, earlier);
    if (MHD_add_response_header(request->response, name, value) != MHD_YES)
        log_event("left out a malformed %s header", name);
}

static bool respond_with(Request *request, unsigned status, const char *type,
                         struct MHD_Response *response)
{
    g_clear_pointer(&request->response, MHD_destroy_response);
    request->status = status;
    request->response = response;
    respond_header(request, "Content-Type", type);
    respond_header(request, "Cache-Control", "no-store");
    respond_header(request, "X-Content-Type-Options", "nosniff");
    return true;
}

/* Takes over `data`, which came from malloc. */
static bool respond(Request *request, unsigned status, const char *type, void *data, size_t size)
{
    bool varies = compress_suits(type);
    GBytes *packed = varies ? compress_answer(request, status, data, size) : NULL;
    bool compressed = packed;
    if (compressed) {
        free(data);
        data = g_bytes_unref_to_data(packed, &size);
    }
    respond_with(request, status, type,
                 MHD_create_response_from_buffer(size, data, MHD_RESPMEM_MUST_FREE));
    if (varies)
        respond_header(request, "Vary", "Accept-Encoding");
    if (compressed)
        respond_header(request, "Content-Encoding", "gzip");
    return true;
}

static json_t *page_surroundings(Request *request)
{
    const Settings *settings = request->club->settings;
    const Member *member = request->member;
    bool by_key = request->proof == PROOF_KEY;
    g_autofree char *form_token = gate_form_token(request);
    g_autofree char *key = by_key ? g_strconcat("?key=", request->secret, NULL) : NULL;
    json_t *me = member ? json_pack("{s:s, s:b}", "name", member->name, "organiser",
                                    member->organiser && !by_key)
                        : NULL;
    return json_pack("{s:{s:s, s:b, s:b, s:b}, s:o?, s:b, s:b, s:s?, s:s?, s:s, s:s, s:s?, s:s}",
                     "club", "name", settings->club.name, "public", settings->club.public, "web",
                     settings->club.web, "demo", request->club->demo, "me", me, "signed_in",
                     member && !by_key, "may_browse", (member && !by_key) || settings->club.public,
                     "csrf", form_token, "key", key, "language",
                     language_code(request->locale.language), "path", request->path, "done",
                     request_query(request, "done"), "version", static_files_version());
}

/* Whether the menu's link to sign in leads back here. Other pages are steps of signing in or
 * joining, and may have a secret in their path. */
static bool may_return(const Request *request)
{
    return request->route && request->route->method == GET &&
           (request->route->audience != FOR_ANYONE || g_str_has_prefix(request->path, "/rules") ||
            g_str_has_prefix(request->path, "/learn"));
}

/* On the page of a game or an invitation: the mail about it that waits for the member to look. A
 * GET changes nothing, so a script reports the look. */
static json_t *unseen_mail(Request *request)
{
    KeyUse about = request->route && request->route->method == GET ? request->route->key : KEY_NONE;
    if (about == KEY_NONE || request->proof != PROOF_SESSION || !request->reading)
        return json_null();
    Id id = request_id(request);
    Id mail = query_push_unseen(request_read(request), about == KEY_FOR_GAME ? id : 0,
                                about == KEY_FOR_INVITATION ? id : 0);
    return mail ? json_integer(mail) : json_null();
}

bool respond_page(Request *request, unsigned status, const char *template, json_t *data)
{
    if (!data)
        return false;
    json_auto_t *context = page_surroundings(request);
    json_object_set_new(context, "template", json_string(template));
    json_object_set_new(context, "page_address", json_string(request_address(request)));
    json_object_set_new(context, "may_return", json_boolean(may_return(request)));
    json_object_set_new(context, "unseen_mail", status == 200 ? unseen_mail(request) : json_null());
    g_autofree char *form_key = secret_new();
    json_object_set_new(context, "once", json_string(form_key));
    json_object_update_new(context, data);
    if (request->reading)
        query_name_bots(request_read(request), request->locale.language, context);
    GString *page = template_render(template, context, &request->locale);
    gsize size = page->len;
    respond(request, status, "text/html; charset=utf-8", g_string_free(page, false), size);
    respond_header(request, "Content-Security-Policy", PAGE_POLICY);
    respond_header(request, "Referrer-Policy", "no-referrer"); /* a link may hold a key */
    return true;
}

bool respond_refused_page(Request *request, const GError *refusal, const char *template,
                          json_t *data)
{
    json_object_set(data, "refusal", refusal_phrase(refusal));
    return respond_page(request, refusal_status(refusal), template, data);
}

bool respond_json(Request *request, unsigned status, json_t *json)
{
    if (!json)
        return false;
    g_autofree char *text = json_dumps(json, JSON_ENCODE_ANY | JSON_REAL_PRECISION(10));
    json_decref(json);
    return text && respond(request, status, "application/json", g_strconcat(text, "\n", NULL),
                           strlen(text) + 1);
}

bool respond_bytes(Request *request, const char *type, GBytes *bytes)
{
    if (!bytes)
        return false;
    gsize size = 0;
    void *data = g_bytes_unref_to_data(bytes, &size);
    respond(request, MHD_HTTP_OK, type, data, size);
    if (g_str_equal(type, "image/svg+xml")) /* opened by itself, it could run scripts */
        respond_header(request, "Content-Security-Policy", PICTURE_POLICY);
    return true;
}

static bool name_download(Request *request, const char *file_name)
{
    g_autofree char *header = g_strdup_printf("attachment; filename=\"%s\"", file_name);
    respond_header(request, "Content-Disposition", header);
    return true;
}

bool respond_download(Request *request, const char *type, const char *file_name, GBytes *bytes)
{
    return respond_bytes(request, type, bytes) && name_download(request, file_name);
}

bool respond_download_file(Request *request, const char *type, const char *file_name, int file)
{
    guint64 size = request->file_size = (guint64)lseek(file, 0, SEEK_END);
    return respond_with(request, MHD_HTTP_OK, type, MHD_create_response_from_fd64(size, file)) &&
           name_download(request, file_name);
}

bool respond_redirect(Request *request, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autoptr(GString) target = g_string_new(NULL);
    g_string_vprintf(target, format, values);
    va_end(values);
    if (request->proof == PROOF_KEY) {
        size_t end = strcspn(target->str, "#");
        g_autofree char *key =
            g_strconcat(memchr(target->str, '?', end) ? "&" : "?", "key=", request->secret, NULL);
        g_string_insert(target, (gssize)end, key);
    }
    respond(request, MHD_HTTP_SEE_OTHER, "text/plain", NULL, 0);
    respond_header(request, "Location", target->str);
    return true;
}

void respond_session(Request *request, const char *session)
{
    g_autofree char *cookie =
        g_strdup_printf(SESSION_COOKIE "=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax%s",
                        session ? session : "", session ? SESSION_LIFE : 0,
                        g_str_has_prefix(request->club->url, "https:") ? "; Secure" : "");
    respond_header(request, "Set-Cookie", cookie);
}

unsigned refusal_status(const GError *error)
{
    static const unsigned STATUS[] = {
        [REFUSED_UNREADABLE] = 400, [REFUSED_NOT_SIGNED_IN] = 401, [REFUSED_FORBIDDEN] = 403,
        [REFUSED_NOT_FOUND] = 404,  [REFUSED_TOO_LATE] = 409,      [REFUSED_TOO_LARGE] = 413,
        [REFUSED_BY_RULES] = 422,   [REFUSED_TOO_OFTEN] = 429,     [REFUSED_CANNOT_STORE] = 503};
    return refusal_phrase(error) ? STATUS[error->code] : 503;
}

/* What is wrong with each line of a list that was refused. */
static json_t *problems_in_words(Request *request, const GError *error)
{
    json_t *problems = json_array();
    EACH_ITEM(problem, json_object_get(refusal_phrase(error), "problems")) {
        g_autofree char *why = words_say(&request->locale, json_object_get(problem, "problem"));
        json_array_append_new(
            problems,
            json_pack("{s:O, s:s}", "line", json_object_get(problem, "line"), "message", why));
    }
    return problems;
}

static void respond_json_error(Request *request, unsigned status, const GError *error)
{
    g_autofree char *message = words_for_error(&request->locale, error);
    json_t *body = json_pack("{s:s, s:s}", "error", error->message, "message", message);
    json_t *readings = json_array();
    EACH_ITEM(reading, json_object_get(refusal_phrase(error), "readings")) {
        g_autofree char *typed = words_say(&request->locale, reading);
        json_array_append_new(readings, json_string(typed));
    }
    if (json_array_size(readings))
        json_object_set(body, "readings", readings);
    json_decref(readings);
    if (refusal_is(error, "sheet.bad_rows"))
        json_object_set_new(body, "problems", problems_in_words(request, error));
    respond_json(request, status, body);
    if (status == MHD_HTTP_UNAUTHORIZED)
        respond_header(request, "WWW-Authenticate",
                       request->route->audience == FOR_WEBHOOKS ? "Basic realm=\"inbound\""
                                                                : "Bearer");
}

void respond_error(Request *request, const GError *error)
{
    g_autoptr(GError) ours = NULL;
    if (!refusal_phrase(error)) {
        log_event("%s %s failed: %s", route_method(request->route), request_pattern(request),
                  error ? error->message : "no reason");
        refuse(&ours, REFUSED_CANNOT_STORE, "club.cannot_read", NULL);
        error = ours;
    }
    unsigned status = refusal_status(error);
    if (request_is_from_program(request))
        respond_json_error(request, status, error);
    else if (status == MHD_HTTP_UNAUTHORIZED)
        respond_page(request, status, "pages/sign-in.html",
                     json_pack("{s:s, s:s}", "next",
                               g_str_equal(request->method, "GET") ? request_address(request) : "/",
                               "wanted_route", request_pattern(request)));
    else
        respond_refused_page(request, error, "pages/error.html",
                             json_pack("{s:i}", "status", (int)status));
    if (status == MHD_HTTP_TOO_MANY_REQUESTS || status == MHD_HTTP_SERVICE_UNAVAILABLE)
        respond_header(request, "Retry-After", "60");
}

const char *own_path(const char *wanted)
{
    if (!wanted || wanted[0] != '/' || wanted[1] == '/')
        return "/";
    for (const char *letter = wanted; *letter; letter++)
        if (!g_ascii_isgraph(*letter) || *letter == '\\')
            return "/";
    return wanted;
}
