#include "daemon/view/board.h"

#include "daemon/view/picture.h"

char *url_with(const char *url, const char *name, const char *value)
{
    GString *out = g_string_new(url);
    g_string_append_printf(out, "%c%s=", strchr(url, '?') ? '&' : '?', name);
    g_string_append_uri_escaped(out, value, NULL, false);
    return g_string_free(out, false);
}

int board_read_step(const char *text)
{
    guint64 step = 0;
    return text && g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT, &step, NULL) ? (int)step
                                                                                  : BOARD_ALL_STEPS;
}

static json_t *link_to(const char *url, const char *name, const char *value)
{
    g_autofree char *link = url_with(url, name, value);
    return json_string(link);
}

static json_t *step_link(const char *url, int step)
{
    g_autofree char *number = g_strdup_printf("%d", step);
    return link_to(url, "step", number);
}

static json_t *guide(const BoardView *board)
{
    if (!board->scene.draft)
        return json_object();
    json_t *shown = board->kind->guide(board->view, board->scene.draft);
    EACH_ITEM(choice, json_object_get(shown, "choices"))
        json_object_set_new(choice, "url",
                            link_to(board->url, "draft", field_text(choice, "draft")));
    return shown;
}

/* Step 0 is the move before any effect. After the last step comes the whole move again. */
static json_t *stepping(const json_t *steps, int step, const char *url)
{
    int count = (int)json_array_size(steps);
    return json_pack("{s:i, s:i, s:O?, s:o?, s:o, s:b}", "step", step, "steps", count, "sentence",
                     step ? json_array_get(steps, step - 1) : NULL, "back",
                     step ? step_link(url, step - 1) : NULL, "on",
                     step < count ? step_link(url, step + 1) : json_string(url), "last",
                     step == count);
}

static json_t *linked_steps(const json_t *steps, int current, const char *url)
{
    json_t *linked = json_array();
    for (int step = 1; step <= (int)json_array_size(steps); step++)
        json_array_append_new(linked, json_pack("{s:O, s:o, s:b}", "sentence",
                                                json_array_get(steps, step - 1), "url",
                                                step_link(url, step), "current", step == current));
    return linked;
}

static void add_pending(json_t *shown, const BoardView *board, const Scene *scene)
{
    g_autofree char *url =
        scene->draft ? url_with(board->url, "draft", scene->draft) : g_strdup(board->url);
    json_t *told = board->kind->describe_move(board->view, scene->pending);
    const json_t *steps = json_object_get(told, "steps");
    int count = (int)json_array_size(steps);
    if (count && scene->step <= count)
        json_object_set_new(shown, "stepping", stepping(steps, scene->step, url));
    else if (count)
        json_object_set_new(shown, "first_step", step_link(url, 0));
    json_object_update_new(told, json_pack("{s:o, s:o, s:s?}", "steps",
                                           linked_steps(steps, scene->step, url), "name",
                                           board->kind->name_move(scene->pending, MOVE_PUBLIC),
                                           "player", board->player));
    json_object_set_new(shown, "told", told);
}

/* Leaves in each frame only the poses that differ from the frame before, with null for a thing that
 * has gone. A frame without poses changes none. */
static void keep_changes(json_t *frames)
{
    json_auto_t *before = json_object();
    EACH_ITEM(frame, frames) {
        json_t *poses = json_object_get(frame, "poses"), *pose = NULL;
        if (!poses)
            continue;
        json_t *changes = json_object();
        const char *thing = NULL;
        json_object_foreach(before, thing, pose)
            if (!json_object_get(poses, thing))
                json_object_set_new(changes, thing, json_null());
        json_object_foreach(poses, thing, pose)
            if (!json_equal(pose, json_object_get(before, thing)))
                json_object_set(changes, thing, pose);
        json_decref(before);
        before = json_incref(poses);
        json_object_set_new(frame, "poses", changes);
    }
}

static json_t *film_of(const GameKind *kind, const View *before, const Scene *scene, Canvas *canvas)
{
    json_t *frames = kind->film(before, scene, canvas);
    keep_changes(frames);
    return frames;
}

enum { MOST_FILMED_MOVES = 4 };

/* The pending move, or else the marked ones until the viewer begins a move. */
static json_t *film(const BoardView *board, const Scene *scene, Canvas *canvas)
{
    if (scene->pending)
        return film_of(board->kind, board->view, scene, canvas);
    json_t *frames = json_array();
    int count = board->before_marked ? (int)board->before_marked->len : 0;
    for (int i = MAX(0, count - MOST_FILMED_MOVES); i < count; i++) {
        Scene made = {.pending = &scene->marked[i], .step = BOARD_ALL_STEPS};
        json_auto_t *more = film_of(board->kind, board->before_marked->pdata[i], &made, canvas);
        if (json_array_size(frames)) /* it starts where the move before it ended */
            json_array_remove(more, 0);
        json_array_extend(frames, more);
    }
    return frames;
}

static json_t *grids(const Canvas *canvas)
{
    json_t *all = json_array();
    for (guint i = 0; i < canvas->panels->len; i++) {
        const Panel *panel = &g_array_index(canvas->panels, Panel, i);
        if (panel->role == PANEL_TABLE)
            json_array_append_new(all, json_pack("[f, f, f]", (double)panel->origin.x,
                                                 (double)panel->origin.y, (double)panel->pitch));
    }
    return all;
}

static json_t *motion(const BoardView *board, const Scene *scene, Canvas *canvas)
{
    const GameKind *kind = board->kind;
    json_auto_t *all = json_pack(
        "{s:o, s:o*, s:o*, s:b}", "grids", grids(canvas), "ahead",
        scene->draft && kind->look_ahead ? kind->look_ahead(board->view, scene->draft) : NULL,
        "film", kind->film ? film(board, scene, canvas) : NULL, "news", !scene->pending);
    g_autofree char *text = json_dumps(all, JSON_COMPACT);
    return json_string(text);
}

static void add_pictures(json_t *shown, const BoardView *board, const Scene *scene,
                         const Locale *locale)
{
    g_autofree char *tap = url_with(board->url, "draft", "");
    g_autoptr(Canvas) canvas = canvas_new();
    board->kind->draw(board->view, scene, canvas);
    json_object_set_new(shown, "motion", motion(board, scene, canvas));
    json_object_set_new(shown, "pictures",
                        picture_for_page(canvas, &(SvgPage){.tap_before = tap}, locale));
}

json_t *board_for_page(const BoardView *board, const Locale *locale)
{
    json_t *shown = guide(board);
    Scene scene = board->scene;
    Move drafted = {0};
    const char *whole = field_text(shown, "move");
    if (whole && board->kind->parse_move(whole, &drafted, NULL))
        scene.pending = &drafted;
    if (scene.pending)
        add_pending(shown, board, &scene);
    add_pictures(shown, board, &scene, locale);
    return shown;
}
