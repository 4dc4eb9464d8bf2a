#include "daemon/learn/figures.h"

#include "daemon/view/picture.h"

#include <math.h>

/* A page's pictures are drawn on one canvas, so that they share their symbols. */
typedef struct {
    Canvas *canvas;
    json_t *pictures; /* one for each panel of the canvas */
} DiagramSet;

typedef struct {
    bool table, hand; /* which panels to show */
    bool close;       /* show the table's pieces only, without the squares around them */
} Framing;

enum { CLOSE_MARGIN = 7 }; /* room for the frame that points a piece out */

static DiagramSet diagram_set_begin(void)
{
    return (DiagramSet){canvas_new(), json_array()};
}

static void diagram_set_clear(DiagramSet *diagrams)
{
    g_clear_pointer(&diagrams->canvas, canvas_free);
    json_decref(g_steal_pointer(&diagrams->pictures));
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DiagramSet, diagram_set_clear)

/* Half the width of a piece: its outline is a rectangle around 0,0. */
static float reach_of(const Canvas *canvas, const Shape *stamp)
{
    const Shapes *shapes = &g_array_index(canvas->symbols, Symbol, stamp->symbol).shapes;
    float reach = CANVAS_SQUARE / 2.0F;
    for (guint i = 0; i < shapes->count; i++)
        if (shapes->at[i].kind == SHAPE_RECT)
            reach = MAX(reach, -shapes->at[i].at.x * stamp->scale);
    return reach + CLOSE_MARGIN;
}

static json_t *box_between(Point least, Point most)
{
    return json_pack("{s:i, s:i, s:i, s:i}", "x", (int)floorf(least.x), "y", (int)floorf(least.y),
                     "width", (int)ceilf(most.x - least.x), "height", (int)ceilf(most.y - least.y));
}

static json_t *box_around_pieces(const Canvas *canvas, const Panel *panel)
{
    Point least = panel->size, most = {0};
    for (guint i = 0; i < panel->shapes.count; i++) {
        const Shape *shape = &panel->shapes.at[i];
        if (shape->kind != SHAPE_STAMP)
            continue;
        float reach = reach_of(canvas, shape);
        least = (Point){MIN(least.x, shape->at.x - reach), MIN(least.y, shape->at.y - reach)};
        most = (Point){MAX(most.x, shape->at.x + reach), MAX(most.y, shape->at.y + reach)};
    }
    return most.x > least.x ? box_between(least, most) : box_between((Point){0}, panel->size);
}

/* The grid, and the names of its rows and columns. */
static void drop_squares(Panel *panel)
{
    guint kept = 0;
    for (guint i = 0; i < panel->shapes.count; i++) {
        const Shape *shape = &panel->shapes.at[i];
        if (shape->kind != SHAPE_TEXT && shape->paint.stroke != INK_GRID)
            panel->shapes.at[kept++] = *shape;
    }
    panel->shapes.count = kept;
}

static json_t *frame_panel(const Canvas *canvas, Panel *panel, Framing framing)
{
    bool close = framing.close && panel->role == PANEL_TABLE;
    if (close)
        drop_squares(panel);
    panel->role = PANEL_TABLE; /* so that picture_for_page gives one list, in the canvas's order */
    return json_pack("{s:o}", "box",
                     close ? box_around_pieces(canvas, panel)
                           : box_between((Point){0}, panel->size));
}

/* A list of pictures, one for each panel. Each has `box`: the x, y, width and height of the part
 * to show. diagram_set_finish adds `title` and `svg`. */
static json_t *diagram_set_add(DiagramSet *diagrams, const GameKind *kind, const View *view,
                               const Scene *scene, Framing framing)
{
    GArray *panels = diagrams->canvas->panels;
    guint next = panels->len;
    kind->draw(view, scene, diagrams->canvas);
    json_t *added = json_array();
    while (next < panels->len) {
        Panel *panel = &g_array_index(panels, Panel, next);
        if (panel->role == PANEL_TABLE ? framing.table
                                       : panel->role == PANEL_HAND && framing.hand) {
            json_array_append_new(added, frame_panel(diagrams->canvas, panel, framing));
            next++;
        } else {
            g_array_remove_index(panels, next);
        }
    }
    json_array_extend(diagrams->pictures, added);
    return added;
}

static bool is_stamped(const Canvas *canvas, int symbol)
{
    for (guint panel = 0; panel < canvas->panels->len; panel++) {
        const Shapes *shapes = &g_array_index(canvas->panels, Panel, panel).shapes;
        for (guint i = 0; i < shapes->count; i++)
            if (shapes->at[i].kind == SHAPE_STAMP && shapes->at[i].symbol == symbol)
                return true;
    }
    return false;
}

/* Completes every picture, and returns the hidden <svg> with the symbols that they use. */
static json_t *diagram_set_finish(DiagramSet *diagrams, const Locale *locale)
{
    const Canvas *canvas = diagrams->canvas;
    for (guint i = 0; i < canvas->symbols->len; i++)
        if (!is_stamped(canvas, (int)i))
            g_array_index(canvas->symbols, Symbol, i).shapes.count = 0;

    json_auto_t *page = picture_for_page(canvas, NULL, locale);
    EACH_ITEM(picture, diagrams->pictures)
        json_object_update(picture, json_array_get(json_object_get(page, "tables"), picture_index));
    return json_incref(json_object_get(page, "symbols"));
}

typedef struct {
    const json_t *spec;
    DiagramSet *diagrams;
    Play *play;
    View *view;
    json_t *shown;
} Figure;

static void figure_clear(Figure *figure)
{
    g_clear_pointer(&figure->play, play_free);
    g_free(figure->view);
    json_decref(figure->shown);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Figure, figure_clear)

/* Takes over `about`, which says what the frame shows. */
static void add_frame(const Figure *figure, const Scene *scene, json_t *about)
{
    const char *panels = field_text(figure->spec, "panels");
    Framing framing = {.table = g_strcmp0(panels, "hand") != 0,
                       .hand = panels != NULL,
                       .close = !field_flag(figure->spec, "squares")};
    json_object_set_new(
        about, "pictures",
        diagram_set_add(figure->diagrams, figure->play->kind, figure->view, scene, framing));
    json_array_append_new(json_object_get(figure->shown, "frames"), about);
}

static void add_move_frames(const Figure *figure, const Move *move)
{
    const char *show = field_text(figure->spec, "show");
    const json_t *step = json_object_get(figure->spec, "step");
    if (show)
        add_frame(figure, &(Scene){0}, json_pack("{s:b}", "before", true));
    bool stepwise = g_strcmp0(show, "steps") == 0;
    int first = stepwise ? 0 : step ? (int)json_integer_value(step) : G_MAXINT;
    add_frame(figure, &(Scene){.pending = move, .step = first},
              json_pack("{s:b}", stepwise ? "begun" : "made", show != NULL));
    EACH_ITEM(says, stepwise ? json_object_get(figure->shown, "steps") : NULL)
        add_frame(figure, &(Scene){.pending = move, .step = (int)says_index + 1},
                  json_pack("{s:O}", "says", says));
}

static bool show_pending(const Figure *figure, const char *canonical, GError **error)
{
    const GameKind *kind = figure->play->kind;
    Move move = {0};
    if (!kind->parse_move(canonical, &move, error) || !play_move(figure->play, canonical, error))
        return false;
    json_object_update_new(figure->shown, kind->describe_move(figure->view, &move));
    json_object_update_new(figure->shown,
                           json_pack("{s:o, s:o}", "name", kind->name_move(&move, MOVE_CANONICAL),
                                     "typed", move_typed(kind, figure->view, &move)));
    add_move_frames(figure, &move);
    return true;
}

static bool show_refusal(const Figure *figure, const char *canonical, GError **error)
{
    const GameKind *kind = figure->play->kind;
    Move move = {0};
    g_autoptr(GError) refusal = NULL;
    if (!kind->parse_move(canonical, &move, error))
        return false;
    if (kind->check_move(figure->view, &move, &refusal)) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "%s is legal", canonical);
        return false;
    }
    json_object_update_new(figure->shown,
                           json_pack("{s:O, s:o}", "refusal", refusal_phrase(refusal), "name",
                                     kind->name_move(&move, MOVE_CANONICAL)));
    return true;
}

static void add_facts(const Figure *figure)
{
    Status status = play_status(figure->play);
    json_t *scores = json_array();
    for (int i = 0; i < status.seats; i++)
        json_array_append_new(scores, json_integer(status.score[i]));
    g_autofree View *after = play_view(figure->play, status.on_turn);
    json_auto_t *facts = figure->play->kind->describe(after);
    json_object_update(figure->shown, facts);
    json_object_set_new(figure->shown, "scores", scores);
}

static bool replay(Figure *figure, const GameKind *kind, GError **error)
{
    figure->play = material_start(kind, field_text(figure->spec, "options"), error);
    if (!figure->play)
        return false;
    EACH_ITEM(move, json_object_get(figure->spec, "moves"))
        if (!play_move(figure->play, json_string_value(move), error))
            return false;
    int seat = (int)field_int(figure->spec, "seat");
    figure->view = play_view(figure->play, seat ? seat : play_status(figure->play).on_turn);
    return true;
}

static json_t *draw_figure(const GameKind *kind, const json_t *spec, DiagramSet *diagrams,
                           GError **error)
{
    g_auto(Figure) figure = {spec, diagrams, .shown = json_pack("{s:[]}", "frames")};
    const char *pending = field_text(spec, "pending"), *refused = field_text(spec, "refused");
    if (!replay(&figure, kind, error) || (refused && !show_refusal(&figure, refused, error)) ||
        (pending && !show_pending(&figure, pending, error)))
        return NULL;
    if (!pending)
        add_frame(&figure, &(Scene){0}, json_object());
    add_facts(&figure);
    return json_incref(figure.shown);
}

static json_t *draw_figures(const GameKind *kind, const json_t *specs, DiagramSet *diagrams,
                            GError **error)
{
    json_auto_t *figures = json_object();
    const char *name = NULL;
    json_t *spec = NULL;
    json_object_foreach((json_t *)specs, name, spec) {
        g_autoptr(GError) fault = NULL;
        if (json_object_set_new(figures, name, draw_figure(kind, spec, diagrams, &fault)) == 0)
            continue;
        /* Not a refusal: the fault is ours, so it goes to the log and not to the reader. */
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "figure %s of %s: %s", name,
                    kind->name, fault->message);
        return NULL;
    }
    return json_incref(figures);
}

json_t *figures_draw(const GameKind *kind, const json_t *specs, const Locale *locale,
                     GError **error)
{
    g_auto(DiagramSet) diagrams = diagram_set_begin();
    json_t *figures = draw_figures(kind, specs, &diagrams, error);
    return figures ? json_pack("{s:o, s:o}", "symbols", diagram_set_finish(&diagrams, locale),
                               "figures", figures)
                   : NULL;
}

json_t *figures_draw_as_png(const GameKind *kind, const json_t *specs, const Locale *locale,
                            GPtrArray *pngs, GError **error)
{
    g_auto(DiagramSet) diagrams = diagram_set_begin();
    json_t *figures = draw_figures(kind, specs, &diagrams, error);
    EACH_ITEM(picture, figures && pngs ? diagrams.pictures : NULL) {
        const json_t *box = json_object_get(picture, "box");
        Point corner = {(float)field_int(box, "x"), (float)field_int(box, "y")};
        Point size = {(float)field_int(box, "width"), (float)field_int(box, "height")};
        const Panel *panel = &g_array_index(diagrams.canvas->panels, Panel, picture_index);
        g_ptr_array_add(pngs, picture_png_of_part(diagrams.canvas, panel, corner, size, locale));
        json_object_set_new(picture, "number", json_integer(pngs->len));
    }
    return figures;
}
