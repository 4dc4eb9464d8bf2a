/* The site as an app on a home screen, and a member's notifications. */
#include "daemon/club/push.h"
#include "daemon/base/embedded.h"
#include "daemon/query/push.h"
#include "daemon/web/dispatch.h"

static json_t *icon(int size, const char *purpose)
{
    return json_pack("{s:o, s:o, s:s, s:s}", "src", json_sprintf("/static/icon-%d.png", size),
                     "sizes", json_sprintf("%dx%d", size, size), "type", "image/png", "purpose",
                     purpose);
}

static bool show_manifest(Request *request, GError **error)
{
    enum { SMALL = 192, LARGE = 512 };
    const Settings *settings = request->club->settings;
    json_auto_t *manifest = json_pack(
        "{s:s, s:s, s:s, s:s, s:s, s:s, s:s, s:s, s:[o, o, o]}", "name", settings->club.name,
        "lang", language_code(settings->club.language), "id", "/", "start_url", "/", "scope", "/",
        "display", "standalone", "theme_color", "#0f766e", "background_color", "#f6f1e7", "icons",
        icon(SMALL, "any"), icon(LARGE, "any"), icon(LARGE, "maskable"));
    char *text = json_dumps(manifest, JSON_COMPACT);
    return respond_bytes(request, "application/manifest+json",
                         g_bytes_new_take(text, strlen(text)));
}

/* A service worker's address must stay the same, and lie above the pages that it opens. */
static bool show_service_worker(Request *request, GError **error)
{
    return respond_bytes(request, "text/javascript; charset=utf-8",
                         embedded_file("app/service-worker.js"));
}

static json_t *settings_answer(Request *request, GError **error)
{
    return answer_as("push", query_push_settings(request_read(request), request->secret));
}

static void add_choices(Request *request, json_t *data)
{
    static const int HOURS[] = {1, 2, 3, 4, 5, 6};
    gint64 chosen = field_int(json_object_get(data, "push"), "mail_after");
    json_t *choices = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(HOURS); i++)
        json_array_append_new(
            choices, json_pack("{s:i, s:b}", "hours", HOURS[i], "chosen", HOURS[i] == chosen));
    json_object_set_new(data, "waits", choices);
}

static bool read_keys(Request *request, GError **error)
{
    params_set(&request->params, "keys",
               json_pack("{s:s, s:s}", "p256dh", request_field(request, "p256dh"), "auth",
                         request_field(request, "auth")));
    return true;
}

static bool subscribe(WriteTx *tx, Params *params, GError **error)
{
    const json_t *keys = params_value(params, "keys");
    Subscription subscription = {params_text(params, "endpoint"), field_text(keys, "p256dh"),
                                 field_text(keys, "auth")};
    return club_push_subscribe(tx, params->secret, &subscription, error);
}

static bool unsubscribe(WriteTx *tx, Params *params, GError **error)
{
    club_push_unsubscribe(tx, json_integer_value(params_value(params, "device")));
    return true;
}

static bool prefer(WriteTx *tx, Params *params, GError **error)
{
    return club_push_prefer(tx, json_integer_value(params_value(params, "mail_after")), error);
}

static bool note_seen(WriteTx *tx, Params *params, GError **error)
{
    club_push_seen(tx, json_integer_value(params_value(params, "mail")));
    return true;
}

static const Page PUSH = {"pages/account-push.html", settings_answer, add_choices};

const Route routes_push[] = {
    {GET, "/manifest.webmanifest", NULL, FOR_ANYONE, .handler = show_manifest},
    {GET, "/service-worker.js", NULL, FOR_ANYONE, .handler = show_service_worker},
    {GET, "/account/push", "/api/account/push", FOR_MEMBERS, .page = &PUSH},
    {POST, "/account/push", "/api/account/push", FOR_MEMBERS,
     FIELDS({"endpoint", FIELD_TEXT, REQUIRED}, {"keys", FIELD_OBJECT, REQUIRED}),
     .read_form = read_keys, .action = subscribe, .page = &PUSH, .then = "/account/push?done=on"},
    {POST, "/account/push/remove", "/api/account/push/remove", FOR_MEMBERS,
     FIELDS({"device", FIELD_NUMBER, REQUIRED}), .action = unsubscribe, .page = &PUSH,
     .then = "/account/push?done=off"},
    {POST, "/account/push/mail", "/api/account/push/mail", FOR_MEMBERS,
     FIELDS({"mail_after", FIELD_NUMBER, REQUIRED}), .action = prefer, .page = &PUSH,
     .then = "/account/push?done=saved"},
    {POST, "/account/push/seen", NULL, FOR_MEMBERS, FIELDS({"mail", FIELD_NUMBER, REQUIRED}),
     .action = note_seen, .then = "/"},
    {0},
};
