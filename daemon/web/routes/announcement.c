/* Announcements: the members' list, and the organiser's page for writing one and for switching the
 * monthly mail on and off. */
#include "daemon/club/announcement.h"
#include "daemon/query/announcement.h"
#include "daemon/query/monthly.h"
#include "daemon/web/dispatch.h"

static json_t *for_program(json_t *announcement)
{
    json_object_del(announcement, "paragraphs");
    return answer_with_iso_times(announcement);
}

static json_t *list(Request *request, GError **error)
{
    return query_announcements(request_read(request),
                               input_count(request_query(request, "before")));
}

static json_t *list_answer(Request *request, GError **error)
{
    json_t *page = list(request, error);
    EACH_ITEM(announcement, json_object_get(page, "announcements"))
        for_program(announcement);
    return page;
}

static json_t *made_answer(Request *request, GError **error)
{
    json_t *made = query_announcement(request_read(request), request_id(request));
    if (!made)
        refuse(error, REFUSED_NOT_FOUND, "announcement.not_found", NULL);
    return for_program(made);
}

static json_t *preview_answer(Request *request, GError **error)
{
    const Params *params = &request->params;
    return for_program(
        query_announcement_preview(request_read(request), params_text(params, "subject"),
                                   params_text(params, "text"), params_text(params, "to"), error));
}

static json_t *monthly_answer(Request *request, GError **error)
{
    return answer_as("monthly", json_boolean(query_sends_monthly(request_read(request))));
}

/* After a refusal the page is asked for again without `error`, and then has no preview. */
static json_t *desk(Request *request, GError **error)
{
    ReadTx *tx = request_read(request);
    json_t *preview = NULL;
    if (error && *request_field(request, "preview")) {
        preview = query_announcement_preview(tx, request_field(request, "subject"),
                                             request_field(request, "text"),
                                             request_field(request, "to"), error);
        if (!preview)
            return NULL;
    }
    return json_pack("{s:o?, s:o, s:o, s:b}", "preview", preview, "typed", params_typed(request),
                     "readerships", query_readerships(tx), "monthly", query_sends_monthly(tx));
}

static bool announce(WriteTx *tx, Params *params, GError **error)
{
    params->made = club_announce(tx, params_text(params, "subject"), params_text(params, "text"),
                                 params_text(params, "to"), error);
    return params->made;
}

static bool remove_one(WriteTx *tx, Params *params, GError **error)
{
    return club_announcement_remove(tx, params->id, error);
}

static bool switch_monthly(WriteTx *tx, Params *params, GError **error)
{
    return club_monthly_switch(tx, params_flag(params, "monthly", false), error);
}

static const Page LIST = {"pages/announcements.html", list};
static const Page DESK = {"pages/desk-announce.html", desk};

#define ANNOUNCEMENT_FIELDS                                                                        \
    FIELDS({"subject", FIELD_TEXT, REQUIRED}, {"text", FIELD_TEXT, REQUIRED}, {"to", FIELD_TEXT})

const Route routes_announcement[] = {
    {GET, "/announcements", "/api/announcements", FOR_MEMBERS, .page = &LIST,
     .answer = list_answer},
    {GET, "/desk/announcements", NULL, FOR_ORGANISERS, .page = &DESK},
    {POST, "/desk/announcements", "/api/desk/announcements", FOR_ORGANISERS, ANNOUNCEMENT_FIELDS,
     .preview_button = "preview", .action = announce, .page = &DESK,
     .then = "/announcements?done=sent", .answer = made_answer, .status = 201},
    {POST, NULL, "/api/desk/announcements/preview", FOR_ORGANISERS, ANNOUNCEMENT_FIELDS,
     .answer = preview_answer},
    {POST, "/desk/announcements/#/remove", "/api/desk/announcements/#/remove", FOR_ORGANISERS,
     .action = remove_one, .page = &LIST, .then = "/announcements?done=removed",
     .answer = list_answer},
    {GET, NULL, "/api/desk/monthly-mail", FOR_ORGANISERS, .answer = monthly_answer},
    {POST, "/desk/monthly-mail", "/api/desk/monthly-mail", FOR_ORGANISERS,
     FIELDS({"monthly", FIELD_FLAG, REQUIRED}), .action = switch_monthly, .page = &DESK,
     .then = "/desk/announcements?done=saved", .answer = monthly_answer},
    {0},
};
