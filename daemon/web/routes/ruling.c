/* An organiser voids or awards a game, or a result without one: by form and by the JSON API. */
#include "daemon/club/ruling.h"
#include "daemon/query/result.h"
#include "daemon/web/api.h"

static bool is_about_game(const Request *request)
{
    return strstr(request->route->path, "/games/") != NULL;
}

static json_t *subject(Request *request, GError **error)
{
    return (is_about_game(request) ? query_game_to_rule : query_result_to_rule)(
        request_read(request), request_id(request), error);
}

static bool is_voiding(const Request *request)
{
    return g_str_has_suffix(request->route->path, "/void");
}

static bool rule(Request *request, unsigned winners, const char *reason, GError **error)
{
    Id id = request_id(request);
    bool game = is_about_game(request);
    WriteTx tx = request_write(request);
    bool done = is_voiding(request)
                    ? (game ? club_void_game : club_void_result)(&tx, id, reason, error)
                    : (game ? club_award_game : club_award_result)(&tx, id, winners, reason, error);
    return write_end(&tx, done, error);
}

static unsigned ticked(Request *request)
{
    unsigned winners = 0;
    json_auto_t *seats = request_fields(request, "winner");
    EACH_ITEM(seat, seats) {
        gint64 number = input_count(json_string_value(seat));
        winners |= WINNER(number && number <= MAX_SEATS ? number : MAX_SEATS + 1);
    }
    return winners;
}

static char *page_path(const Request *request)
{
    return g_strdup_printf("/desk/%s/%" G_GINT64_FORMAT,
                           is_about_game(request) ? "games" : "results", request_id(request));
}

static json_t *page(Request *request, GError **error)
{
    json_t *ruled = subject(request, error);
    if (!ruled)
        return NULL;
    unsigned winners = ticked(request);
    EACH_ITEM(seat, json_object_get(ruled, "players"))
        json_object_set_new(seat, "ticked",
                            json_boolean(winners & WINNER(field_int(seat, "seat"))));
    g_autofree char *here = page_path(request);
    return json_pack("{s:o, s:O?, s:s, s:s}", "ruled", ruled, "game",
                     field_int(ruled, "ended") ? NULL : ruled, "here", here,
                     is_voiding(request) ? "void_reason" : "award_reason",
                     request_field(request, "reason"));
}

static bool show(Request *request, GError **error)
{
    return respond_page(request, 200, "pages/desk-game.html", page(request, error));
}

static bool by_form(Request *request, GError **error)
{
    g_autofree char *here = page_path(request);
    if (rule(request, ticked(request), request_field(request, "reason"), error))
        return respond_redirect(request, "%s?done=ruled", here);
    return respond_refused_page(request, *error, "pages/desk-game.html", page(request, NULL));
}

/* A name that is no player's gives a seat that no game has, which the action refuses. */
static unsigned named(Request *request, const json_t *ruled, const json_t *names)
{
    unsigned winners = 0;
    EACH_ITEM(name, names) {
        g_autofree char *tidy = input_line(json_string_value(name));
        Id member = db_name_holder(request_read(request)->db, tidy);
        gint64 number = MAX_SEATS + 1;
        EACH_ITEM(seat, json_object_get(ruled, "players"))
            number = field_int(seat, "member") == member ? field_int(seat, "seat") : number;
        winners |= WINNER(number);
    }
    return winners;
}

static bool respond_result(Request *request, GError **error)
{
    json_auto_t *ruled = subject(request, error);
    return ruled &&
           respond_json(request, 200,
                        json_pack("{s:I, s:s?, s:b, s:O?}", "id", (json_int_t)request_id(request),
                                  "ending", field_text(ruled, "ending"), "awarded",
                                  field_flag(ruled, "awarded"), "winners",
                                  json_object_get(ruled, "winners")));
}

static bool by_api(Request *request, GError **error)
{
    json_t *reason = NULL, *names = NULL;
    if (!request_json_member(request, "reason", JSON_STRING, true, &reason, error) ||
        !request_json_member(request, "winners", JSON_ARRAY, !is_voiding(request), &names, error))
        return false;
    json_auto_t *ruled = subject(request, error);
    if (!ruled || !rule(request, named(request, ruled, names), json_string_value(reason), error))
        return false;
    return is_about_game(request) ? api_respond_game(request, 200, request_id(request), error)
                                  : respond_result(request, error);
}

const Route routes_ruling[] = {
    {"GET", "/desk/games/#", FOR_ORGANISERS, show},
    {"POST", "/desk/games/#/void", FOR_ORGANISERS, by_form},
    {"POST", "/desk/games/#/award", FOR_ORGANISERS, by_form},
    {"GET", "/desk/results/#", FOR_ORGANISERS, show},
    {"POST", "/desk/results/#/void", FOR_ORGANISERS, by_form},
    {"POST", "/desk/results/#/award", FOR_ORGANISERS, by_form},
    {"POST", "/api/games/#/void", FOR_ORGANISERS, by_api},
    {"POST", "/api/games/#/award", FOR_ORGANISERS, by_api},
    {"POST", "/api/desk/results/#/void", FOR_ORGANISERS, by_api},
    {"POST", "/api/desk/results/#/award", FOR_ORGANISERS, by_api},
    {NULL},
};
