/* The game page and its forms. */
#include "daemon/club/play.h"
#include "daemon/query/story.h"
#include "daemon/view/picture.h"
#include "daemon/web/respond.h"

/* `pending` is a move to show as a preview, or NULL. */
static json_t *game_page(Request *request, const Sight *sight, const Move *pending)
{
    Scene preview = {.pending = pending, .step = G_MAXINT};
    g_autoptr(Canvas) canvas = sight_draw(sight, pending ? &preview : NULL);
    return json_pack("{s:o, s:o, s:o, s:o, s:o?, s:s, s:s}", "game", sight_story(sight), "history",
                     sight_history(sight), "chat", sight_chat(sight, false), "pictures",
                     picture_for_page(canvas, &(SvgPage){0}, &request->locale), "preview",
                     pending ? sight_preview(sight, pending) : NULL, "typed",
                     request_field(request, "move"), "said", request_field(request, "text"));
}

static bool show_game(Request *request, GError **error)
{
    g_autoptr(Sight) sight = sight_open(request_reading(request), request_id(request), error);
    return sight && respond_page(request, 200, "pages/game.html", game_page(request, sight, NULL));
}

/* The page again, with the reason and with what was typed. */
static bool show_refused(Request *request, const GError *refusal)
{
    g_autoptr(Sight) sight = sight_open(request_reading(request), request_id(request), NULL);
    return sight && respond_refused_page(request, refusal, "pages/game.html",
                                         game_page(request, sight, NULL));
}

static bool preview(Request *request, GError **error)
{
    g_autoptr(Sight) sight = sight_open(request_reading(request), request_id(request), error);
    if (!sight)
        return false;
    Move move = {0};
    if (!sight_read_move(sight, request_field(request, "move"), &move, error))
        return show_refused(request, *error);
    return respond_page(request, 200, "pages/game.html", game_page(request, sight, &move));
}

typedef bool (*FormAction)(Act *act, Game *game, Request *request, GError **error);

static bool act_on_game(Request *request, FormAction action, const char *then, GError **error)
{
    Act act = request_act(request);
    g_autoptr(Game) game = club_own_game(&act, request_id(request), error);
    if (!act_end(&act, game && action(&act, game, request, error), error))
        return show_refused(request, *error);
    return respond_redirect(request, "/games/%" G_GINT64_FORMAT "%s", request_id(request), then);
}

static bool do_play(Act *act, Game *game, Request *request, GError **error)
{
    gint64 turn = input_count(request_field(request, "turn"));
    return club_play(act, game, (int)MIN(turn, G_MAXINT), request_field(request, "move"), error);
}

static bool do_say(Act *act, Game *game, Request *request, GError **error)
{
    return club_say(act, game, request_field(request, "text"), error);
}

static bool do_resign(Act *act, Game *game, Request *request, GError **error)
{
    return club_resign(act, game, error);
}

static bool do_agree(Act *act, Game *game, Request *request, GError **error)
{
    return club_agree(act, game, error);
}

static bool play(Request *request, GError **error)
{
    if (*request_field(request, "preview"))
        return preview(request, error);
    return act_on_game(request, do_play, "?done=played", error);
}

static bool say(Request *request, GError **error)
{
    return act_on_game(request, do_say, "#chat", error);
}

static bool resign(Request *request, GError **error)
{
    return act_on_game(request, do_resign, "", error);
}

static bool agree(Request *request, GError **error)
{
    return act_on_game(request, do_agree, "", error);
}

const Route routes_game[] = {
    {"GET", "/games/#", FOR_READERS, show_game, KEY_FOR_GAME},
    {"POST", "/games/#/moves", FOR_MEMBERS, play, KEY_FOR_GAME},
    {"POST", "/games/#/chat", FOR_MEMBERS, say, KEY_FOR_GAME},
    {"POST", "/games/#/resign", FOR_MEMBERS, resign, KEY_FOR_GAME},
    {"POST", "/games/#/agree", FOR_MEMBERS, agree, KEY_FOR_GAME},
    {NULL},
};
