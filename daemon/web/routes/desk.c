/* The organiser's desk, with its journal and settings, and strangers who ask to join. */
#include "daemon/club/desk.h"
#include "daemon/club/application.h"
#include "daemon/query/desk.h"
#include "daemon/query/member.h"
#include "daemon/store/club.h"
#include "daemon/view/mail_trouble.h"
#include "daemon/web/address.h"
#include "daemon/web/dispatch.h"

/* A daemon that listens on every address has no address of its own to put in links. */
static bool leads_nowhere(const char *link)
{
    g_autoptr(GUri) url = g_uri_parse(link, G_URI_FLAGS_ENCODED, NULL);
    const char *host = url && g_uri_get_host(url) ? g_uri_get_host(url) : "";
    g_autoptr(GInetAddress) address = g_inet_address_new_from_string(host);
    if (address)
        return g_inet_address_get_is_loopback(address) || g_inet_address_get_is_any(address);
    return address_names_loopback(host);
}

static json_t *desk(Request *request, GError **error)
{
    json_t *data = query_desk(request_read(request), error);
    bool local = request->club->settings->club.web && leads_nowhere(request->club->url);
    json_object_set_new(data, "links_local", json_boolean(local));
    g_autofree char *damage = alarm_reason(request->club, ALARM_DAMAGE);
    g_autofree char *trouble = alarm_reason(request->club, ALARM_BACKUP);
    json_object_update_new(data,
                           json_pack("{s:s?, s:s?}", "damage", damage, "backup_trouble", trouble));
    return data;
}

static void word_troubles(Request *request, json_t *data)
{
    mail_troubles_to_phrases(json_object_get(data, "unreachable"));
}

static json_t *games(Request *request, GError **error)
{
    return query_desk_games(request_read(request), error);
}

static json_t *journal(Request *request, GError **error)
{
    return query_desk_journal(request_read(request), input_count(request_query(request, "before")),
                              error);
}

static json_t *settings(Request *request, GError **error)
{
    return query_desk_settings(request_read(request), error);
}

/* Each field shows what was just typed in it, if anything was. */
static void fill_fields(Request *request, json_t *data)
{
    EACH_ITEM(group, json_object_get(data, "groups"))
        EACH_ITEM(rule, json_object_get(group, "rules"))
            if (*request_field(request, field_text(rule, "name")))
                json_object_set_new(rule, "value",
                                    json_string(request_field(request, field_text(rule, "name"))));
}

static bool save_settings(WriteTx *tx, Params *params, GError **error)
{
    return club_rules_change(tx, params->values, error) &&
           (!params_value(params, "joining") ||
            club_joining_allow(tx, params_flag(params, "joining", false), error));
}

static json_t *whether_open(Request *request, GError **error)
{
    return json_pack("{s:b}", "open", query_takes_applicants(request_read(request)));
}

static json_t *good_link(Request *request, GError **error)
{
    return query_join_link(request_read(request), request->values[0], error) ? json_object() : NULL;
}

static const Page JOIN = {"pages/join.html", whether_open};
static const Page APPLY = {"pages/join-apply.html", good_link};

static bool show_application(Request *request, GError **error)
{
    return dispatch_page(request, &APPLY, error) || dispatch_refused_page(request, &JOIN, *error);
}

static bool ask_to_join(WriteTx *tx, Params *params, GError **error)
{
    return club_join_ask(tx, params_text(params, "email"), params->locale->language, error);
}

static bool apply(WriteTx *tx, Params *params, GError **error)
{
    return club_join_apply(tx, params->segment, params_text(params, "name"),
                           params_text(params, "note"), error);
}

static bool approve(WriteTx *tx, Params *params, GError **error)
{
    return club_join_approve(tx, params->id, params_optional(params, "name"), error);
}

static bool decline(WriteTx *tx, Params *params, GError **error)
{
    return club_join_decline(tx, params->id, error);
}

static const Page DESK = {"pages/desk.html", desk, word_troubles};
static const Page GAMES = {"pages/desk-games.html", games};
static const Page JOURNAL = {"pages/desk-journal.html", journal};
static const Page SETTINGS = {"pages/desk-settings.html", settings, fill_fields};

const Route routes_desk[] = {
    {GET, "/desk", "/api/desk", FOR_ORGANISERS, .page = &DESK},
    {GET, "/desk/games", "/api/desk/games", FOR_ORGANISERS, .page = &GAMES},
    {GET, "/desk/journal", "/api/desk/journal", FOR_ORGANISERS, .page = &JOURNAL},
    {GET, "/desk/settings", "/api/desk/settings", FOR_ORGANISERS, .page = &SETTINGS},
    {POST, "/desk/settings", "/api/desk/settings", FOR_ORGANISERS,
     LOOSE_FIELDS({"joining", FIELD_FLAG}, {"rules", FIELD_CLUB_RULES}), .action = save_settings,
     .page = &SETTINGS, .then = "/desk/settings?done=saved"},
    {GET, "/join", "/api/join", FOR_ANYONE, .page = &JOIN},
    {POST, "/join", "/api/join", FOR_ANYONE, LOOSE_FIELDS({"email", FIELD_TEXT, REQUIRED}),
     .action = ask_to_join, .page = &JOIN, .then = "/join?done=mailed", .answer = answer_done},
    {GET, "/join/*", NULL, FOR_ANYONE, .handler = show_application},
    {POST, "/join/*", "/api/join/*", FOR_ANYONE,
     LOOSE_FIELDS({"name", FIELD_TEXT, REQUIRED}, {"note", FIELD_TEXT}), .action = apply,
     .page = &APPLY, .then = "/join?done=applied", .answer = answer_done},
    {POST, "/desk/applicants/#/approve", "/api/desk/applicants/#/approve", FOR_ORGANISERS,
     LOOSE_FIELDS({"name", FIELD_TEXT}), .action = approve, .page = &DESK,
     .then = "/desk?done=approved"},
    {POST, "/desk/applicants/#/decline", "/api/desk/applicants/#/decline", FOR_ORGANISERS,
     NO_FIELDS, .action = decline, .page = &DESK, .then = "/desk?done=declined"},
    {0},
};
