#include "daemon/learn/figures.h"

#include "daemon/learn/diagram_set.h"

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
    json_object_update_new(figure->shown, kind->tell_move(figure->view, &move));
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

json_t *figures_draw(const GameKind *kind, const json_t *specs, const Locale *locale,
                     GError **error)
{
    g_auto(DiagramSet) diagrams = diagram_set_begin();
    json_auto_t *figures = json_object();
    const char *name = NULL;
    json_t *spec = NULL;
    json_object_foreach((json_t *)specs, name, spec) {
        g_autoptr(GError) fault = NULL;
        if (json_object_set_new(figures, name, draw_figure(kind, spec, &diagrams, &fault)) == 0)
            continue;
        /* Not a refusal: the fault is ours, so it goes to the log and not to the reader. */
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "figure %s of %s: %s", name,
                    kind->name, fault->message);
        return NULL;
    }
    return json_pack("{s:o, s:O}", "symbols", diagram_set_finish(&diagrams, locale), "figures",
                     figures);
}
