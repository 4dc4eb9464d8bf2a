#include "daemon/web/board_request.h"

json_t *board_for_request(Request *request, BoardView board)
{
    bool large = request_query(request, "large");
    g_autofree char *large_url = url_with(board.url, "large", "1");
    g_autofree char *resize =
        built_url((Built){.draft = board.scene.draft}, large ? board.url : large_url);
    if (large)
        board.url = large_url;
    board.scene.step = board_read_step(request_query(request, "step"));
    json_t *shown = board_for_page(&board, &request->locale);
    json_object_update_new(shown, json_pack("{s:b, s:s}", "large", large, "resize", resize));
    return shown;
}

/* No move is written this long, and a page repeats the text in many links. */
enum { LONGEST_BUILT = 500 };

static const char *carried(Request *request, const char *in_query, const char *in_form)
{
    const char *text = request_query(request, in_query);
    text = text ? text : request_field(request, in_form);
    return *text && strlen(text) <= LONGEST_BUILT ? text : NULL;
}

Built built_of_request(Request *request)
{
    return (Built){carried(request, "draft", "built_draft"),
                   carried(request, "move", "built_move")};
}

char *built_url(Built built, const char *url)
{
    if (built.move)
        return url_with(url, "move", built.move);
    return built.draft && *built.draft ? url_with(url, "draft", built.draft) : g_strdup(url);
}

json_t *built_for_page(Built built, const char *page_url)
{
    g_autofree char *query = built_url(built, "?");
    g_autofree char *url = built_url(built, page_url);
    return json_pack("{s:s?, s:s?, s:s, s:s}", "draft", built.draft, "move", built.move, "query",
                     query + 1, "url", url);
}
