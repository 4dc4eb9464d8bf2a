/* Stepping through a finished game, and its record. */
#include "daemon/query/replay.h"
#include "daemon/archive/record_file.h"
#include "daemon/query/record.h"
#include "daemon/query/story.h"
#include "daemon/view/board.h"
#include "daemon/view/picture.h"
#include "daemon/view/score_chart.h"
#include "daemon/view/template.h"
#include "daemon/web/respond.h"

/* [{name, pictures}]. The mover's shows which tiles the move took from it. */
static json_t *hands(const Sight *sight, const Moment *moment, const Move *shown,
                     const Locale *locale)
{
    json_t *all = json_array();
    for (int seat = 1; sight->kind->traits & GAME_HAS_HANDS && seat <= sight->status.seats;
         seat++) {
        bool moves = shown && moment->event->event.seat == seat;
        g_autoptr(Canvas) canvas = canvas_new();
        sight->kind->draw(moment->views[seat], &(Scene){.pending = moves ? shown : NULL}, canvas);
        g_autofree char *prefix = g_strdup_printf("s%d-", seat);
        json_array_append_new(all,
                              json_pack("{s:s, s:o}", "name", sight_name(sight, seat), "pictures",
                                        picture_for_page(canvas, &(SvgPage){prefix}, locale)));
    }
    return all;
}

static json_t *board(Request *request, const Sight *sight, const Moment *moment, const Move *shown,
                     const char *url)
{
    Board board = {sight->kind,
                   moment->views[0],
                   {.pending = shown, .step = board_read_step(request_query(request, "step"))},
                   url,
                   shown ? sight_name(sight, moment->event->event.seat) : NULL};
    return board_for_page(&board, &request->locale);
}

static json_t *position(const Sight *sight, const Moment *moment)
{
    const GameEvent *done = moment->event;
    return json_pack("{s:i, s:i, s:i, s:i, s:b, s:O, s:s?, s:s?}", "number", moment->number,
                     "count", moment->count, "back", MAX(moment->number - 1, 0), "on",
                     MIN(moment->number + 1, moment->count), "last",
                     moment->number == moment->count, "scores", moment->scores, "event",
                     done ? stored_kind_name(done->kind) : NULL, "player",
                     done ? sight_name(sight, done->event.seat) : NULL);
}

static bool show_replay(Request *request, GError **error)
{
    const char *wanted = request_query(request, "move");
    g_autoptr(Sight) sight = sight_open(request_reading(request), request_id(request), error);
    g_autoptr(Moment) moment =
        sight ? sight_moment(sight, wanted ? input_count(wanted) : G_MAXINT, error) : NULL;
    if (!moment)
        return false;
    /* Each link to a move is this and its number. */
    g_autofree char *to_move =
        g_strconcat(request->path, "?", request->proof == PROOF_KEY ? "key=" : "",
                    request->proof == PROOF_KEY ? request->secret : "",
                    request->proof == PROOF_KEY ? "&" : "", "move=", NULL);
    g_autofree char *url = g_strdup_printf("%s%d", to_move, moment->number);
    const Move *shown = moment_move(moment);
    return respond_page(
        request, 200, "pages/replay.html",
        json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:s}", "game", sight_story(sight), "moment",
                  position(sight, moment), "board", board(request, sight, moment, shown, url),
                  "hands", hands(sight, moment, shown, &request->locale), "history",
                  sight_history(sight), "chat", sight_chat(sight, false), "chart",
                  score_chart(sight_score_lines(sight), &request->locale), "to_move", to_move));
}

static bool download_record(Request *request, GError **error)
{
    g_autoptr(Sight) sight = sight_open(request_reading(request), request_id(request), error);
    json_auto_t *record = sight ? sight_record(sight, error) : NULL;
    if (!record)
        return false;
    g_autofree char *name =
        g_strdup_printf("attachment; filename=\"game-%" G_GINT64_FORMAT ".json\"", sight->id);
    respond_bytes(request, "application/json", record_file_write(record));
    respond_header(request, "Content-Disposition", name);
    return true;
}

static bool show_schema(Request *request, GError **error)
{
    return respond_bytes(request, "application/schema+json", template_file("schema/record.json"));
}

const Route routes_replay[] = {
    {"GET", "/games/#/replay", FOR_READERS, show_replay, KEY_FOR_GAME},
    {"GET", "/games/#/record.json", FOR_READERS, download_record, KEY_FOR_GAME},
    {"GET", "/api/record.schema.json", FOR_ANYONE, show_schema},
    {NULL},
};
