/* The lessons. The moves so far are the last part of the path, so every step is a plain link. */
#include "daemon/learn/lesson.h"
#include "daemon/model/material.h"
#include "daemon/view/board.h"
#include "daemon/web/dispatch.h"
#include "daemon/web/move_list_board.h"

static json_t *about_game(const GameKind *kind)
{
    return json_pack("{s:s, s:o, s:o}", "kind", kind->name, "game", game_kind_title(kind),
                     "lessons", lessons_listed(kind));
}

static json_t *lessons_page(Request *request, GError **error)
{
    const char *name = request->values[0];
    if (name && !material_kind(name, error))
        return NULL;
    json_t *games = json_array();
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        if (!name || g_str_equal(name, (*kind)->name))
            json_array_append_new(games, about_game(*kind));
    return json_pack("{s:o}", "games", games);
}

/* The lesson after its first `count` moves, and then `more` unless that is NULL. */
static char *url_after(const Lesson *lesson, guint count, const char *more)
{
    g_autofree char *made = move_list_text(lesson->move_list, count);
    g_autofree char *moves = g_strconcat(made, count && more ? ";" : "", more, NULL);
    g_autofree char *escaped = g_uri_escape_string(g_strdelimit(moves, " ", '+'), "+;,@", false);
    return g_strdup_printf("/learn/%s/%s%s%s", lesson->kind->name,
                           field_text(json_array_get(lesson->all, lesson->index), "name"),
                           *escaped ? "/" : "", escaped);
}

static json_t *link_after(const Lesson *lesson, guint count, const char *more)
{
    g_autofree char *url = url_after(lesson, count, more);
    return json_string(url);
}

/* The move that the coach would make, and whether the learner has another one ready instead. */
static json_t *advice(const Lesson *lesson, const char *here, const char *ready)
{
    const GameKind *kind = lesson->kind;
    Move move = lesson_advice(lesson);
    g_autofree View *view = play_view(lesson->move_list->now, lesson->seat);
    g_autofree char *canonical = move_text(kind, &move, MOVE_CANONICAL);
    g_autofree char *url = url_with(here, "move", canonical);
    return json_pack("{s:o, s:o, s:s, s:b}", "move", kind->name_move(&move, MOVE_CANONICAL),
                     "typed", move_typed(kind, view, &move), "url", url, "ignored",
                     ready && lesson_scripted(lesson) && !g_str_equal(ready, canonical));
}

static void add_links(json_t *page, const Lesson *lesson, int last_choice)
{
    const char *ready = field_text(json_object_get(page, "board"), "move");
    const json_t *listed = json_object_get(page, "lessons");
    bool playing = play_status(lesson->move_list->now).on_turn;
    json_object_update_new(
        page,
        json_pack("{s:O, s:O?, s:o?, s:o?, s:o?}", "lesson", json_array_get(listed, lesson->index),
                  "next", json_array_get(listed, lesson->index + 1), "advice",
                  playing ? advice(lesson, field_text(page, "here"), ready) : NULL, "confirm",
                  ready ? link_after(lesson, lesson->move_list->events->len, ready) : NULL, "back",
                  last_choice < 0 ? NULL : link_after(lesson, last_choice, NULL)));
}

static json_t *lesson_page(Request *request, const Lesson *lesson)
{
    const MoveList *move_list = lesson->move_list;
    int last_choice = lesson_last_choice(lesson);
    json_auto_t *players = json_pack("[o]", phrase("lesson.opponent", NULL));
    json_array_insert_new(players, lesson->seat - 1, phrase("lesson.you", NULL));
    g_autofree char *here = url_after(lesson, move_list->events->len, NULL);
    json_t *page = move_list_board(
        request, &(MoveListBoard){move_list, lesson->seat, last_choice + 1, players, here});
    json_object_update_new(page, about_game(lesson->kind));
    json_object_update_new(
        page, json_pack("{s:o, s:o, s:o}", "coach", lesson_coach(lesson), "players",
                        move_list_scores(move_list, players), "news",
                        move_list_told(move_list, MAX(last_choice, 0), lesson->seat, players)));
    const json_t *scores = json_object_get(page, "players");
    json_object_set(page, "learner", json_array_get(scores, lesson->seat - 1));
    json_object_set(page, "computer", json_array_get(scores, 2 - lesson->seat));
    json_object_set_new(page, "history", move_list_told(move_list, 0, 0, players));
    add_links(page, lesson, last_choice);
    return page;
}

static bool show_lesson(Request *request, GError **error)
{
    const GameKind *kind = material_kind(request->values[0], error);
    g_autofree char *moves = g_strdup(request->values[2] ? request->values[2] : "");
    g_autoptr(Lesson) lesson =
        kind ? lesson_open(kind, request->values[1], g_strdelimit(moves, "+", ' '), error) : NULL;
    if (!lesson || !respond_page(request, 200, "pages/lesson.html", lesson_page(request, lesson)))
        return false;
    /* Its links lead to every game that could be played. */
    respond_header(request, "X-Robots-Tag", "noindex, nofollow");
    return true;
}

static const Page LESSONS = {"pages/lessons.html", lessons_page};

const Route routes_learn[] = {
    {GET, "/learn", NULL, FOR_ANYONE, .page = &LESSONS},
    {GET, "/learn/*", NULL, FOR_ANYONE, .page = &LESSONS},
    {GET, "/learn/*/*", NULL, FOR_ANYONE, .handler = show_lesson},
    {GET, "/learn/*/*/*", NULL, FOR_ANYONE, .handler = show_lesson},
    {0},
};
