/* An organiser looking after members. */
#include "daemon/base/input.h"
#include "daemon/club/member.h"
#include "daemon/query/desk.h"
#include "daemon/transfer/csv.h"
#include "daemon/transfer/member_list.h"
#include "daemon/web/dispatch.h"

static json_t *members(Request *request, GError **error)
{
    return query_desk_members(request_read(request), error);
}

static json_t *member(Request *request, GError **error)
{
    return query_desk_member(request_read(request), request_id(request), error);
}

static bool invite(WriteTx *tx, Params *params, GError **error)
{
    const char *language = params_text(params, "language");
    Member wanted = {.name = (char *)params_text(params, "name"),
                     .email = (char *)params_text(params, "email"),
                     .language = *language ? (char *)language : NULL,
                     .organiser = params_flag(params, "organiser", false)};
    if (!params_value(params, "email"))
        return refuse(error, REFUSED_BY_RULES, "member.bad_address", "{s:s}", "address", "");
    Id id = club_member_invite(tx, &wanted, error);
    g_autofree char *address = input_line(wanted.email);
    if (id && !*address)
        params_set(params, "done", json_string("added"));
    return id;
}

static bool change(WriteTx *tx, Params *params, GError **error)
{
    const char *name = params_optional(params, "name"), *email = params_optional(params, "email");
    return (!name || club_member_rename(tx, params->id, name, error)) &&
           (!email || club_address_correct(tx, params->id, email, error));
}

static bool appoint(WriteTx *tx, Params *params, GError **error)
{
    if (!params_value(params, "organiser"))
        return refuse(error, REFUSED_UNREADABLE, "web.needs_flag", "{s:s}", "name", "organiser");
    return club_member_appoint(tx, params->id, params_flag(params, "organiser", false), error);
}

static bool is_about_asker(const Request *request)
{
    return request_id(request) == request->member->id;
}

/* Whoever steps down can no longer see the desk. */
static bool go_on_after_appointing(Request *request, GError **error)
{
    if (is_about_asker(request))
        return respond_redirect(request, "/account?done=saved");
    return respond_redirect(request, "/desk/members/%" G_GINT64_FORMAT "?done=saved",
                            request_id(request));
}

static json_t *appointed_answer(Request *request, GError **error)
{
    return is_about_asker(request) ? answer_done(request, error)
                                   : answer_with_iso_times(member(request, error));
}

static bool welcome(WriteTx *tx, Params *params, GError **error)
{
    return club_member_welcome(tx, params->id, error);
}

static bool read_settling(const Params *params, Settling *settling, GError **error)
{
    const char *word = params_text(params, "games");
    *settling = g_str_equal(word, "void") ? SETTLE_VOID : SETTLE_RESIGN;
    return *settling == SETTLE_VOID || g_str_equal(word, "resign") ||
           refuse(error, REFUSED_BY_RULES, "member.resign_or_void", NULL);
}

static bool settle(WriteTx *tx, Params *params, GError **error)
{
    Settling games = SETTLE_RESIGN;
    return read_settling(params, &games, error) &&
           club_member_settle(tx, params->id, games, params_text(params, "reason"), error);
}

static const Page ERASE = {"pages/desk-erase.html", member};

static bool show_erase(Request *request, GError **error)
{
    return is_about_asker(request) ? respond_redirect(request, "/account/erase")
                                   : dispatch_page(request, &ERASE, error);
}

static bool erase(WriteTx *tx, Params *params, GError **error)
{
    Settling games = SETTLE_RESIGN;
    return read_settling(params, &games, error) &&
           club_member_erase(tx, params->id, params_text(params, "confirm"), games,
                             params_text(params, "reason"), error);
}

/* Spreadsheets need the byte order mark, and programs don't expect it. */
static bool export(Request *request, GError **error)
{
    json_auto_t *data = members(request, error);
    if (!data || !request_end_read(request, error))
        return false;
    GString *csv = g_string_new(request_is_from_program(request) ? "" : CSV_BOM);
    member_list_write(csv, json_object_get(data, "members"));
    return respond_download(request, "text/csv; charset=utf-8", "members.csv",
                            g_string_free_to_bytes(csv));
}

static const Page MEMBERS = {"pages/desk-members.html", members};
static const Page MEMBER = {"pages/desk-member.html", member};

const Route routes_roster[] = {
    {GET, "/desk/members", "/api/desk/members", FOR_ORGANISERS, .page = &MEMBERS},
    {POST, "/desk/members", "/api/desk/members", FOR_ORGANISERS,
     LOOSE_FIELDS({"name", FIELD_TEXT, REQUIRED}, {"email", FIELD_TEXT, REQUIRED},
                  {"language", FIELD_TEXT}, {"organiser", FIELD_FLAG}),
     .action = invite, .page = &MEMBERS, .then = "/desk/members?done=invited", .status = 201},
    {GET, "/desk/members/#", "/api/desk/members/#", FOR_ORGANISERS, .page = &MEMBER},
    {POST, "/desk/members/#", "/api/desk/members/#", FOR_ORGANISERS,
     LOOSE_FIELDS({"name", FIELD_TEXT}, {"email", FIELD_TEXT}), .action = change, .page = &MEMBER,
     .then = "/desk/members/#?done=saved"},
    {POST, "/desk/members/#/organiser", "/api/desk/members/#/organiser", FOR_ORGANISERS,
     LOOSE_FIELDS({"organiser", FIELD_FLAG, REQUIRED}), .action = appoint, .page = &MEMBER,
     .respond = go_on_after_appointing, .answer = appointed_answer},
    {POST, "/desk/members/#/welcome", "/api/desk/members/#/welcome", FOR_ORGANISERS, NO_FIELDS,
     .action = welcome, .page = &MEMBER, .then = "/desk/members/#?done=mailed"},
    {POST, "/desk/members/#/settle", "/api/desk/members/#/settle", FOR_ORGANISERS,
     LOOSE_FIELDS({"games", FIELD_TEXT, REQUIRED}, {"reason", FIELD_TEXT, REQUIRED}),
     .action = settle, .page = &MEMBER, .then = "/desk/members/#?done=settled"},
    {GET, "/desk/members/#/erase", NULL, FOR_ORGANISERS, .handler = show_erase},
    {POST, "/desk/members/#/erase", "/api/desk/members/#/erase", FOR_ORGANISERS,
     LOOSE_FIELDS({"games", FIELD_TEXT, REQUIRED}, {"reason", FIELD_TEXT, REQUIRED},
                  {"confirm", FIELD_TEXT, REQUIRED}),
     .action = erase, .page = &ERASE, .then = "/desk/members?done=erased", .answer = answer_done},
    {GET, "/desk/members.csv", "/api/desk/members.csv", FOR_ORGANISERS, .handler = export},
    {0},
};
