/* An organiser looking after members, as pages and as JSON. */
#include "daemon/club/member.h"
#include "daemon/query/desk.h"
#include "daemon/web/screen.h"

static json_t *members(Request *request, GError **error)
{
    return query_desk_members(request_read(request), error);
}

static json_t *member(Request *request, GError **error)
{
    return query_desk_member(request_read(request), request_id(request), error);
}

static const Screen MEMBERS = {"pages/desk-members.html", members};
static const Screen MEMBER = {"pages/desk-member.html", member};

static bool show_members(Request *request, GError **error)
{
    return screen_show(request, &MEMBERS, error);
}

static bool show_member(Request *request, GError **error)
{
    return screen_show(request, &MEMBER, error);
}

static bool add_member(WriteTx *tx, Request *request, const json_t *given, GError **error)
{
    const char *language = given_text(given, "language");
    Member wanted = {.name = (char *)given_text(given, "name"),
                     .email = (char *)given_text(given, "email"),
                     .language = *language ? (char *)language : NULL,
                     .organiser = given_flag(given, "organiser")};
    return club_member_invite(tx, &wanted, error);
}

static bool invite(Request *request, GError **error)
{
    return screen_submit(request,
                         &(Submission){add_member, "name email language organiser", &MEMBERS,
                                       "/desk/members?done=invited", &MEMBERS, 201},
                         error);
}

static bool change_member(WriteTx *tx, Request *request, const json_t *given, GError **error)
{
    Id id = request_id(request);
    const char *name = field_text(given, "name"), *email = field_text(given, "email");
    return (!name || club_member_rename(tx, id, name, error)) &&
           (!email || club_address_correct(tx, id, email, error));
}

static bool change(Request *request, GError **error)
{
    return screen_submit(
        request,
        &(Submission){change_member, "name email", &MEMBER, "/desk/members/#?done=saved", &MEMBER},
        error);
}

static bool set_role(WriteTx *tx, Request *request, const json_t *given, GError **error)
{
    if (!field_text(given, "organiser"))
        return refuse(error, REFUSED_UNREADABLE, "web.needs_flag", "{s:s}", "name", "organiser");
    return club_member_appoint(tx, request_id(request), given_flag(given, "organiser"), error);
}

/* Whoever steps down can no longer see the desk. */
static bool appoint(Request *request, GError **error)
{
    bool own = request_id(request) == request->member->id;
    return screen_submit(request,
                         &(Submission){set_role, "organiser", &MEMBER,
                                       own ? "/account?done=saved" : "/desk/members/#?done=saved",
                                       own ? NULL : &MEMBER},
                         error);
}

static bool mail_welcome(WriteTx *tx, Request *request, const json_t *given, GError **error)
{
    return club_member_welcome(tx, request_id(request), error);
}

static bool welcome(Request *request, GError **error)
{
    return screen_submit(
        request, &(Submission){mail_welcome, "", &MEMBER, "/desk/members/#?done=mailed", &MEMBER},
        error);
}

static bool read_settling(const json_t *given, Settling *settling, GError **error)
{
    const char *word = given_text(given, "games");
    *settling = g_str_equal(word, "void") ? SETTLE_VOID : SETTLE_RESIGN;
    return *settling == SETTLE_VOID || g_str_equal(word, "resign") ||
           refuse(error, REFUSED_BY_RULES, "member.resign_or_void", NULL);
}

static bool settle_member(WriteTx *tx, Request *request, const json_t *given, GError **error)
{
    Settling games = SETTLE_RESIGN;
    return read_settling(given, &games, error) &&
           club_member_settle(tx, request_id(request), games, given_text(given, "reason"), error);
}

static bool settle(Request *request, GError **error)
{
    return screen_submit(request,
                         &(Submission){settle_member, "games reason", &MEMBER,
                                       "/desk/members/#?done=settled", &MEMBER},
                         error);
}

static const Screen ERASE = {"pages/desk-erase.html", member};

static bool show_erase(Request *request, GError **error)
{
    if (request_id(request) == request->member->id)
        return respond_redirect(request, "/account/erase");
    return screen_show(request, &ERASE, error);
}

static bool erase_member(WriteTx *tx, Request *request, const json_t *given, GError **error)
{
    Settling games = SETTLE_RESIGN;
    return read_settling(given, &games, error) &&
           club_member_erase(tx, request_id(request), given_text(given, "confirm"), games,
                             given_text(given, "reason"), error);
}

static bool erase(Request *request, GError **error)
{
    return screen_submit(
        request,
        &(Submission){erase_member, "confirm games reason", &ERASE, "/desk/members?done=erased"},
        error);
}

const Route routes_desk_members[] = {
    {"GET", "/desk/members", FOR_ORGANISERS, show_members},
    {"POST", "/desk/members", FOR_ORGANISERS, invite},
    {"GET", "/desk/members/#", FOR_ORGANISERS, show_member},
    {"POST", "/desk/members/#", FOR_ORGANISERS, change},
    {"POST", "/desk/members/#/organiser", FOR_ORGANISERS, appoint},
    {"POST", "/desk/members/#/welcome", FOR_ORGANISERS, welcome},
    {"POST", "/desk/members/#/settle", FOR_ORGANISERS, settle},
    {"GET", "/desk/members/#/erase", FOR_ORGANISERS, show_erase},
    {"POST", "/desk/members/#/erase", FOR_ORGANISERS, erase},
    {"GET", "/api/desk/members", FOR_ORGANISERS, show_members},
    {"POST", "/api/desk/members", FOR_ORGANISERS, invite},
    {"GET", "/api/desk/members/#", FOR_ORGANISERS, show_member},
    {"POST", "/api/desk/members/#", FOR_ORGANISERS, change},
    {"POST", "/api/desk/members/#/organiser", FOR_ORGANISERS, appoint},
    {"POST", "/api/desk/members/#/welcome", FOR_ORGANISERS, welcome},
    {"POST", "/api/desk/members/#/settle", FOR_ORGANISERS, settle},
    {"POST", "/api/desk/members/#/erase", FOR_ORGANISERS, erase},
    {NULL},
};
