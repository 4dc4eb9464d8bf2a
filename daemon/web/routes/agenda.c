/* The agenda and its calendar feed. */
#include "daemon/club/agenda.h"
#include "daemon/query/agenda.h"
#include "daemon/query/fields.h"
#include "daemon/view/calendar.h"
#include "daemon/web/dispatch.h"
#include "daemon/web/moment.h"

static json_t *calendar_address(Request *request)
{
    g_autofree char *key = query_calendar_key(request_read(request));
    return key ? json_sprintf("%s/calendar/%s/agenda.ics", request->club->url, key) : json_null();
}

/* On a phone, a webcal: link subscribes, where an https: link would import the items once. */
static json_t *agenda_page(Request *request, GError **error)
{
    json_t *items = query_agenda(request_read(request), MOST_AGENDA_ITEMS, error);
    if (!items)
        return NULL;
    json_t *address = calendar_address(request);
    const char *after_scheme =
        json_is_string(address) ? strchr(json_string_value(address), ':') : NULL;
    return json_pack("{s:o, s:o, s:o?}", "items", items, "calendar", address, "subscribe",
                     after_scheme ? json_sprintf("webcal%s", after_scheme) : NULL);
}

static json_t *agenda_answer(Request *request, GError **error)
{
    json_t *items = query_agenda(request_read(request), MOST_AGENDA_ITEMS, error);
    return items ? json_pack("{s:o, s:o}", "items", summaries_of(items, agenda_item_summary),
                             "calendar", calendar_address(request))
                 : NULL;
}

static json_t *typed_fields(Request *request)
{
    static const char *const NAMES[] = {"title", "place", "details",     "starts",
                                        "ends",  "times", "weeks_apart", "ask"};
    json_t *fields = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        json_object_set_new(fields, NAMES[i], json_string(request_field(request, NAMES[i])));
    return fields;
}

static json_t *stored_fields(const json_t *item, GTimeZone *zone)
{
    json_t *fields =
        json_pack("{s:o, s:o}", "starts", moment_for_field(field_int(item, "starts"), zone), "ends",
                  moment_for_field(field_int(item, "ends"), zone));
    fields_copy(fields, item, "title", "place", "details", NULL);
    return fields;
}

static json_t *new_page(Request *request, GError **error)
{
    return answer_as("form", typed_fields(request));
}

static json_t *item_page(Request *request, GError **error)
{
    json_t *item = query_agenda_item(request_read(request), request_id(request), error);
    bool refused = request_is_form(request, "change");
    return item ? json_pack("{s:o, s:o, s:b}", "item", item, "form",
                            refused ? typed_fields(request)
                                    : stored_fields(item, request->locale.zone),
                            "changing", refused)
                : NULL;
}

static json_t *item_answer(Request *request, GError **error)
{
    json_auto_t *item = query_agenda_item(request_read(request), request_id(request), error);
    return item ? agenda_item_summary(item) : NULL;
}

static bool send_calendar(Request *request, const char *key, GError **error)
{
    const Settings *settings = request->club->settings;
    json_auto_t *items = query_calendar(request_read(request), key, error);
    return items && request_end_read(request, error) &&
           respond_bytes(request, "text/calendar; charset=utf-8",
                         calendar_write(settings->club.name, request->club->url, items));
}

static bool own_calendar(Request *request, GError **error)
{
    return send_calendar(request, request->values[0], error);
}

static bool published_calendar(Request *request, GError **error)
{
    return send_calendar(request, NULL, error);
}

static bool read_item(const Params *params, AgendaItem *item, GError **error)
{
    *item = (AgendaItem){params_text(params, "title"), params_text(params, "place"),
                         params_text(params, "details")};
    return moment_read(params_text(params, "starts"), params->locale->zone, &item->starts, error) &&
           moment_read(params_text(params, "ends"), params->locale->zone, &item->ends, error);
}

static bool add(WriteTx *tx, Params *params, GError **error)
{
    AgendaItem item = {0};
    Repeat repeat = {params_count(params, "times", 1), params_count(params, "weeks_apart", 1)};
    params->made = read_item(params, &item, error) ? club_agenda_add(tx, &item, repeat, error) : 0;
    return params->made &&
           (!params_flag(params, "ask", false) || club_agenda_ask(tx, params->made, error));
}

static bool change(WriteTx *tx, Params *params, GError **error)
{
    AgendaItem item = {0};
    return read_item(params, &item, error) && club_agenda_change(tx, params->id, &item, error);
}

static bool ask(WriteTx *tx, Params *params, GError **error)
{
    return club_agenda_ask(tx, params->id, error);
}

static bool cancel(WriteTx *tx, Params *params, GError **error)
{
    return club_agenda_cancel(tx, params->id, true, error);
}

static bool restore(WriteTx *tx, Params *params, GError **error)
{
    return club_agenda_cancel(tx, params->id, false, error);
}

static bool come(WriteTx *tx, Params *params, GError **error)
{
    return club_agenda_answer(tx, params->id, true, error);
}

static bool stay_away(WriteTx *tx, Params *params, GError **error)
{
    return club_agenda_answer(tx, params->id, false, error);
}

static bool renew_calendar(WriteTx *tx, Params *params, GError **error)
{
    club_calendar_renew(tx);
    return true;
}

static const Page AGENDA = {"pages/agenda.html", agenda_page};
static const Page NEW = {"pages/agenda-new.html", new_page};
static const Page ITEM = {"pages/agenda-item.html", item_page};

/* clang-format off */
#define ITEM_FIELDS {"title", FIELD_TEXT, REQUIRED}, {"starts", FIELD_TEXT, REQUIRED}, \
    {"ends", FIELD_TEXT}, {"place", FIELD_TEXT}, {"details", FIELD_TEXT}
/* clang-format on */
#define THEN_ITEM(done) .page = &ITEM, .then = "/agenda/#?done=" done, .answer = item_answer

const Route routes_agenda[] = {
    {GET, "/agenda", "/api/agenda", FOR_READERS, .page = &AGENDA, .answer = agenda_answer},
    {GET, "/agenda/new", NULL, FOR_ORGANISERS, .page = &NEW},
    {POST, "/agenda/new", "/api/agenda", FOR_ORGANISERS,
     FIELDS(ITEM_FIELDS, {"times", FIELD_NUMBER}, {"weeks_apart", FIELD_NUMBER},
            {"ask", FIELD_FLAG}),
     .action = add, .page = &NEW, .then = "/agenda/#?done=saved", .answer = item_answer,
     .status = 201},
    {GET, "/agenda/#", "/api/agenda/#", FOR_READERS, .page = &ITEM, .answer = item_answer},
    {POST, "/agenda/#/change", "/api/agenda/#/change", FOR_ORGANISERS, FIELDS(ITEM_FIELDS),
     .action = change, .form = "change", THEN_ITEM("saved")},
    {POST, "/agenda/#/ask", "/api/agenda/#/ask", FOR_ORGANISERS, .action = ask, THEN_ITEM("asked")},
    {POST, "/agenda/#/cancel", "/api/agenda/#/cancel", FOR_ORGANISERS, .action = cancel,
     THEN_ITEM("saved")},
    {POST, "/agenda/#/restore", "/api/agenda/#/restore", FOR_ORGANISERS, .action = restore,
     THEN_ITEM("saved")},
    {POST, "/agenda/#/coming", "/api/agenda/#/coming", FOR_MEMBERS, .action = come,
     THEN_ITEM("saved")},
    {POST, "/agenda/#/not-coming", "/api/agenda/#/not-coming", FOR_MEMBERS, .action = stay_away,
     THEN_ITEM("saved")},
    {POST, "/agenda/calendar", "/api/agenda/calendar", FOR_MEMBERS, .action = renew_calendar,
     .page = &AGENDA, .then = "/agenda?done=renewed", .answer = agenda_answer},
    {GET, "/calendar/*/agenda.ics", NULL, FOR_ANYONE, .handler = own_calendar},
    {GET, "/published/agenda.ics", NULL, FOR_ANYONE, .handler = published_calendar},
    {0},
};
