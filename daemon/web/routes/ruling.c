/* An organiser voids or awards a game, or a result that has no game, or amends an old one. */
#include "daemon/club/ruling.h"
#include "daemon/query/member.h"
#include "daemon/query/result.h"
#include "daemon/web/dispatch.h"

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

/* Takes over `ruled`, which may be NULL. `section` is its part of the desk's address. */
static json_t *page_about(Request *request, json_t *ruled, const char *section)
{
    if (!ruled)
        return NULL;
    unsigned winners = ticked(request);
    EACH_ITEM(seat, json_object_get(ruled, "players"))
        json_object_set_new(seat, "ticked",
                            json_boolean(winners & WINNER(field_int(seat, "seat"))));
    return json_pack("{s:o, s:O?, s:o, s:s}", "ruled", ruled, "game",
                     field_int(ruled, "ended") ? NULL : ruled, "here",
                     json_sprintf("/desk/%s/%" G_GINT64_FORMAT, section, request_id(request)),
                     request_is_form(request, "void")    ? "void_reason"
                     : request_is_form(request, "amend") ? "amend_reason"
                                                         : "award_reason",
                     request_field(request, "reason"));
}

static json_t *ruled_game(Request *request, GError **error)
{
    return query_game_to_rule(request_read(request), request_id(request), error);
}

static json_t *ruled_result(Request *request, GError **error)
{
    return query_result_to_rule(request_read(request), request_id(request), error);
}

static json_t *game_page(Request *request, GError **error)
{
    return page_about(request, ruled_game(request, error), "games");
}

/* The form for the date and scores shows what is stored, or what was typed and refused. */
static json_t *result_page(Request *request, GError **error)
{
    json_t *ruled = ruled_result(request, error);
    json_auto_t *typed =
        request_is_form(request, "amend") ? request_fields(request, "score") : NULL;
    EACH_ITEM(seat, json_object_get(ruled, "players")) {
        json_t *score = json_array_get(typed, (size_t)field_int(seat, "seat") - 1);
        json_object_set(seat, "shown", score ? score : json_object_get(seat, "score"));
    }
    if (ruled && typed)
        json_object_set_new(ruled, "day", json_string(request_field(request, "date")));
    return page_about(request, ruled, "results");
}

static json_t *result_answer(Request *request, GError **error)
{
    json_auto_t *ruled = ruled_result(request, error);
    if (!ruled)
        return NULL;
    return json_pack("{s:I, s:s?, s:b, s:O?}", "id", (json_int_t)request_id(request), "ending",
                     field_text(ruled, "ending"), "awarded", field_flag(ruled, "awarded"),
                     "winners", json_object_get(ruled, "winners"));
}

/* A form ticks the winners' seats, and a program names the winners. Both become `seats`. */
static bool read_ticked(Request *request, GError **error)
{
    params_set(&request->params, "seats", json_integer(ticked(request)));
    return true;
}

/* A name that is no player's gives a seat that no game has, which the action refuses. */
static unsigned named(Request *request, const json_t *ruled, const json_t *names)
{
    unsigned winners = 0;
    EACH_ITEM(name, names) {
        Id member = query_player_named(request_read(request), json_string_value(name), NULL);
        gint64 number = MAX_SEATS + 1;
        EACH_ITEM(seat, json_object_get(ruled, "players"))
            number = field_int(seat, "member") == member ? field_int(seat, "seat") : number;
        winners |= WINNER(number);
    }
    return winners;
}

static bool read_named(Request *request, Query query, GError **error)
{
    json_auto_t *ruled = query(request, error);
    const json_t *names = params_value(&request->params, "winners");
    params_set(&request->params, "seats", json_integer(named(request, ruled, names)));
    return ruled;
}

static bool read_game_winners(Request *request, GError **error)
{
    return read_named(request, ruled_game, error);
}

static bool read_result_winners(Request *request, GError **error)
{
    return read_named(request, ruled_result, error);
}

static bool void_game(WriteTx *tx, Params *params, GError **error)
{
    return club_void_game(tx, params->id, params_text(params, "reason"), error);
}

static bool award_game(WriteTx *tx, Params *params, GError **error)
{
    return club_award_game(tx, params->id, params_count(params, "seats", 0),
                           params_text(params, "reason"), error);
}

static bool void_result(WriteTx *tx, Params *params, GError **error)
{
    return club_void_result(tx, params->id, params_text(params, "reason"), error);
}

static bool award_result(WriteTx *tx, Params *params, GError **error)
{
    return club_award_result(tx, params->id, params_count(params, "seats", 0),
                             params_text(params, "reason"), error);
}

/* A result without scores may leave them all empty. The action refuses what is no number. */
static bool read_scores(Request *request, GError **error)
{
    json_auto_t *typed = request_fields(request, "score"), *scores = json_array();
    bool any = false;
    EACH_ITEM(field, typed) {
        g_autofree char *text = input_line(json_string_value(field));
        gint64 score;
        bool whole = g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, &score, NULL);
        json_array_append_new(scores, whole ? json_integer(score) : json_null());
        any = any || *text;
    }
    if (any)
        params_set(&request->params, "scores", json_incref(scores));
    return true;
}

static bool amend_result(WriteTx *tx, Params *params, GError **error)
{
    return club_amend_result(tx, params->id, params_optional(params, "date"),
                             params_value(params, "scores"), params_text(params, "reason"), error);
}

static const Page GAME = {"pages/desk-game.html", game_page};
static const Page RESULT = {"pages/desk-game.html", result_page};

const Route routes_ruling[] = {
    {GET, "/desk/games/#", NULL, FOR_ORGANISERS, .page = &GAME},
    {POST, "/desk/games/#/void", "/api/games/#/void", FOR_ORGANISERS,
     FIELDS({"reason", FIELD_TEXT, REQUIRED}), .action = void_game, .page = &GAME, .form = "void",
     .then = "/desk/games/#?done=ruled", .answer = answer_game},
    {POST, "/desk/games/#/award", "/api/games/#/award", FOR_ORGANISERS,
     FIELDS({"reason", FIELD_TEXT, REQUIRED}, {"winners", FIELD_LIST, REQUIRED}),
     .read_form = read_ticked, .read_api = read_game_winners, .action = award_game, .page = &GAME,
     .then = "/desk/games/#?done=ruled", .answer = answer_game},
    {GET, "/desk/results/#", NULL, FOR_ORGANISERS, .page = &RESULT},
    {POST, "/desk/results/#/void", "/api/desk/results/#/void", FOR_ORGANISERS,
     FIELDS({"reason", FIELD_TEXT, REQUIRED}), .action = void_result, .page = &RESULT,
     .form = "void", .then = "/desk/results/#?done=ruled", .answer = result_answer},
    {POST, "/desk/results/#/award", "/api/desk/results/#/award", FOR_ORGANISERS,
     FIELDS({"reason", FIELD_TEXT, REQUIRED}, {"winners", FIELD_LIST, REQUIRED}),
     .read_form = read_ticked, .read_api = read_result_winners, .action = award_result,
     .page = &RESULT, .then = "/desk/results/#?done=ruled", .answer = result_answer},
    {POST, "/desk/results/#/amend", "/api/desk/results/#/amend", FOR_ORGANISERS,
     FIELDS({"reason", FIELD_TEXT, REQUIRED}, {"date", FIELD_TEXT}, {"scores", FIELD_LIST}),
     .read_form = read_scores, .action = amend_result, .page = &RESULT, .form = "amend",
     .then = "/desk/results/#?done=ruled", .answer = result_answer},
    {0},
};
