/* The game page and its forms. */
#include "daemon/club/game.h"
#include "daemon/query/game.h"
#include "daemon/web/game_page.h"
#include "daemon/web/playing.h"
#include "daemon/web/respond.h"

/* The page again, with what was typed, and with the reason beside `form`. */
static bool show_refused(Request *request, const char *form, const GError *refusal)
{
    g_autoptr(GameView) game_view =
        game_view_load(request_read(request), request_id(request), NULL);
    if (!game_view)
        return false;
    json_t *page = game_page(request, game_view, NULL);
    bool form_is_gone =
        !game_view->seat || (g_str_equal(form, "move") && !game_view_is_on_turn(game_view));
    json_object_set_new(page, "refused", json_string(form_is_gone ? "game" : form));
    return respond_refused_page(request, refusal, "pages/game.html", page);
}

/* A link to a preview outlives its turn, and then leads to the game as it is. */
static bool show_game(Request *request, GError **error)
{
    g_autoptr(GameView) game_view =
        game_view_load(request_read(request), request_id(request), error);
    const char *typed = request_query(request, "move");
    Move move = {0};
    bool previews = game_view && typed && game_view_read_move(game_view, typed, &move, NULL);
    return game_view && respond_page(request, 200, "pages/game.html",
                                     game_page(request, game_view, previews ? &move : NULL));
}

static bool show_pulse(Request *request, GError **error)
{
    char *pulse = query_game_version(request_read(request), request_id(request), error);
    return pulse && respond_bytes(request, "text/plain", g_bytes_new_take(pulse, strlen(pulse)));
}

static bool preview(Request *request, GError **error)
{
    g_autoptr(GameView) game_view =
        game_view_load(request_read(request), request_id(request), error);
    if (!game_view)
        return false;
    Move move = {0};
    if (!game_view_read_move(game_view, request_field(request, "move"), &move, error))
        return show_refused(request, "move", *error);
    return respond_page(request, 200, "pages/game.html", game_page(request, game_view, &move));
}

typedef bool (*FormAction)(WriteTx *tx, Game *game, Request *request, GError **error);

static bool act_on_game(Request *request, FormAction action, GError **error)
{
    WriteTx tx = request_write(request);
    g_autoptr(Game) game = club_own_game(&tx, request_id(request), error);
    return write_end(&tx, game && action(&tx, game, request, error), error);
}

static bool back_to_game(Request *request, const char *then)
{
    return respond_redirect(request, "/games/%" G_GINT64_FORMAT "%s", request_id(request), then);
}

static bool do_say(WriteTx *tx, Game *game, Request *request, GError **error)
{
    return club_say(tx, game, request_field(request, "text"), error);
}

static bool do_note(WriteTx *tx, Game *game, Request *request, GError **error)
{
    return club_keep_note(tx, game, request_field(request, "note"), error);
}

static bool do_resign(WriteTx *tx, Game *game, Request *request, GError **error)
{
    return club_resign(tx, game, error);
}

static bool do_agree(WriteTx *tx, Game *game, Request *request, GError **error)
{
    return club_agree(tx, game, error);
}

/* A mail's key opens no other game. */
static bool go_on(Request *request)
{
    Id played = request_id(request);
    Id next = request->proof == PROOF_KEY ? played : query_next_game(request_read(request), played);
    if (next == played)
        return back_to_game(request, "?done=played");
    return respond_redirect(request, "/games/%" G_GINT64_FORMAT "?after=%" G_GINT64_FORMAT, next,
                            played);
}

static bool play(Request *request, GError **error)
{
    if (*request_field(request, "preview"))
        return preview(request, error);
    g_autoptr(Game) game = request_play(request, input_count(request_field(request, "turn")),
                                        request_field(request, "move"), NULL, error);
    return game ? go_on(request) : show_refused(request, "move", *error);
}

static bool say(Request *request, GError **error)
{
    return act_on_game(request, do_say, error) ? back_to_game(request, "#chat")
                                               : show_refused(request, "chat", *error);
}

static bool keep_note(Request *request, GError **error)
{
    return act_on_game(request, do_note, error) ? back_to_game(request, "?done=noted#notes")
                                                : show_refused(request, "note", *error);
}

static bool resign(Request *request, GError **error)
{
    return act_on_game(request, do_resign, error) ? back_to_game(request, "")
                                                  : show_refused(request, "game", *error);
}

static bool agree(Request *request, GError **error)
{
    return act_on_game(request, do_agree, error) ? back_to_game(request, "")
                                                 : show_refused(request, "game", *error);
}

const Route routes_game[] = {
    {"GET", "/games/#", FOR_READERS, show_game, KEY_FOR_GAME, .shares_reading = true},
    {"GET", "/games/#/pulse", FOR_READERS, show_pulse, KEY_FOR_GAME},
    {"POST", "/games/#/moves", FOR_MEMBERS, play, KEY_FOR_GAME},
    {"POST", "/games/#/chat", FOR_MEMBERS, say, KEY_FOR_GAME},
    {"POST", "/games/#/note", FOR_MEMBERS, keep_note, KEY_FOR_GAME},
    {"POST", "/games/#/resign", FOR_MEMBERS, resign, KEY_FOR_GAME},
    {"POST", "/games/#/agree", FOR_MEMBERS, agree, KEY_FOR_GAME},
    {NULL},
};
