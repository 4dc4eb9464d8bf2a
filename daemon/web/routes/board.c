/* A game's table as a picture. It never shows a hand. */
#include "daemon/query/game.h"
#include "daemon/view/picture.h"
#include "daemon/web/respond.h"

static Canvas *draw(Request *request, GError **error)
{
    g_autoptr(GameView) game_view =
        game_view_load(request_read(request), request_id(request), error);
    return game_view ? game_view_draw(game_view, NULL) : NULL;
}

static bool show_svg(Request *request, GError **error)
{
    g_autoptr(Canvas) canvas = draw(request, error);
    return canvas && respond_bytes(request, "image/svg+xml",
                                   picture_svg(canvas, PANEL_TABLE, &request->locale));
}

static bool show_png(Request *request, GError **error)
{
    g_autoptr(Canvas) canvas = draw(request, error);
    return canvas && respond_bytes(request, "image/png",
                                   picture_png(canvas, PANEL_TABLE, &request->locale, &(Point){0}));
}

const Route routes_board[] = {
    {"GET", "/games/#/board.svg", FOR_READERS, show_svg, KEY_FOR_GAME},
    {"GET", "/games/#/board.png", FOR_READERS, show_png, KEY_FOR_GAME},
    {NULL},
};
