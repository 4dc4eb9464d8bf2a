/* The organiser's desk, with its applicants, journal and settings, as pages and as JSON. */
#include "daemon/club/desk.h"
#include "daemon/club/application.h"
#include "daemon/model/club_rules.h"
#include "daemon/query/desk.h"
#include "daemon/store/club.h"
#include "daemon/web/address.h"
#include "daemon/web/screen.h"

/* A daemon that listens on every address makes links to none. */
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
    json_object_set_new(data, "links_local", json_boolean(leads_nowhere(request->club->url)));
    g_autofree char *damage = alarm_reason(request->club, ALARM_DAMAGE);
    g_autofree char *trouble = alarm_reason(request->club, ALARM_BACKUP);
    json_object_update_new(data,
                           json_pack("{s:s?, s:s?}", "damage", damage, "backup_trouble", trouble));
    return data;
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

static const Screen DESK = {"pages/desk.html", desk};
static const Screen SETTINGS = {"pages/desk-settings.html", settings, fill_fields};

static bool show_desk(Request *request, GError **error)
{
    return screen_show(request, &DESK, error);
}

static bool show_games(Request *request, GError **error)
{
    return screen_show(request, &(Screen){"pages/desk-games.html", games}, error);
}

static bool show_journal(Request *request, GError **error)
{
    return screen_show(request, &(Screen){"pages/desk-journal.html", journal}, error);
}

static bool show_settings(Request *request, GError **error)
{
    return screen_show(request, &SETTINGS, error);
}

static bool change_rules(WriteTx *tx, Request *request, const json_t *given, GError **error)
{
    const char *joining = field_text(given, "joining");
    return club_rules_change(tx, given, error) &&
           (!joining || club_joining_allow(tx, given_flag(given, "joining"), error));
}

static bool save_settings(Request *request, GError **error)
{
    g_autoptr(GString) fields = g_string_new("joining");
    for (ClubRule rule = 0; rule < CLUB_RULES; rule++)
        g_string_append_printf(fields, " %s", CLUB_RULE_SPECS[rule].name);
    return screen_submit(
        request,
        &(Submission){change_rules, fields->str, &SETTINGS, "/desk/settings?done=saved", &SETTINGS},
        error);
}

static bool let_in(WriteTx *tx, Request *request, const json_t *given, GError **error)
{
    return club_join_approve(tx, request_id(request), field_text(given, "name"), error);
}

static bool approve(Request *request, GError **error)
{
    return screen_submit(request,
                         &(Submission){let_in, "name", &DESK, "/desk?done=approved", &DESK}, error);
}

static bool turn_down(WriteTx *tx, Request *request, const json_t *given, GError **error)
{
    return club_join_decline(tx, request_id(request), error);
}

static bool decline(Request *request, GError **error)
{
    return screen_submit(request, &(Submission){turn_down, "", &DESK, "/desk?done=declined", &DESK},
                         error);
}

const Route routes_desk[] = {
    {"GET", "/desk", FOR_ORGANISERS, show_desk},
    {"GET", "/desk/games", FOR_ORGANISERS, show_games},
    {"GET", "/desk/journal", FOR_ORGANISERS, show_journal},
    {"GET", "/desk/settings", FOR_ORGANISERS, show_settings},
    {"POST", "/desk/settings", FOR_ORGANISERS, save_settings},
    {"POST", "/desk/applicants/#/approve", FOR_ORGANISERS, approve},
    {"POST", "/desk/applicants/#/decline", FOR_ORGANISERS, decline},
    {"GET", "/api/desk", FOR_ORGANISERS, show_desk},
    {"GET", "/api/desk/games", FOR_ORGANISERS, show_games},
    {"GET", "/api/desk/journal", FOR_ORGANISERS, show_journal},
    {"GET", "/api/desk/settings", FOR_ORGANISERS, show_settings},
    {"POST", "/api/desk/settings", FOR_ORGANISERS, save_settings},
    {"POST", "/api/desk/applicants/#/approve", FOR_ORGANISERS, approve},
    {"POST", "/api/desk/applicants/#/decline", FOR_ORGANISERS, decline},
    {NULL},
};
