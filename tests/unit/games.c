/* What every kind of game promises, checked on random games. */
#include "engine/typed.h"
#include "tests/support/playout.h"
#include "tests/support/spoken.h"
#include "tests/support/test.h"

static Play *after_move(const Moment *moment, const Move *move)
{
    Play *next = play_copy(moment->play);
    assert_true(play_apply(next, &(Event){EVENT_MOVE, moment->status.on_turn, *move}, NULL));
    return next;
}

static void check_listing(const Moment *moment)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < moment->moves->len; i++) {
        Move listed = g_array_index(moment->moves, Move, i), read = {0};
        char *text = move_text(moment->kind, &listed, MOVE_CANONICAL);
        assert_true(g_hash_table_add(seen, text));
        assert_true(moment->kind->parse_move(text, &read, NULL));
        assert_memory_equal(&read, &listed, sizeof read);
        assert_true(moment->kind->check_move(moment->view, &listed, NULL));
        play_free(after_move(moment, &listed));
    }
    if (moment->status.forced)
        assert_int_equal(moment->moves->len, 1);
}

static void each_move_is_listed_once_and_is_accepted(void **fixture)
{
    playout_each(12, 6, check_listing);
}

static void assert_reads_as(const Moment *moment, const char *text, const Move *expected)
{
    Move read = {0};
    g_autoptr(GError) error = NULL;
    if (!typed_read(moment->kind, moment->view, text, &read, &error))
        fail_msg("\"%s\" is refused: %s", text, error->message);
    assert_memory_equal(&read, expected, sizeof read);
}

static void check_typing(const Moment *moment)
{
    for (guint i = 0; i < moment->moves->len; i++) {
        const Move *move = &g_array_index(moment->moves, Move, i);
        g_autofree char *canonical = move_text(moment->kind, move, MOVE_CANONICAL);
        assert_reads_as(moment, canonical, move);
        for (Language language = 0; language < LANGUAGES; language++) {
            g_autoptr(GString) typed = g_string_new(NULL);
            moment->kind->write_typed(moment->view, move, language, typed);
            assert_reads_as(moment, typed->str, move);
        }
    }
}

static void each_move_reads_back_as_people_type_it(void **fixture)
{
    playout_each(8, 40, check_typing);
}

static bool is_listed(const Moment *moment, const Move *move)
{
    for (guint i = 0; i < moment->moves->len; i++)
        if (memcmp(&g_array_index(moment->moves, Move, i), move, sizeof *move) == 0)
            return true;
    return false;
}

static bool is_accepted(const Moment *moment, Event event)
{
    g_autoptr(Play) copy = play_copy(moment->play);
    g_autoptr(GError) error = NULL;
    if (play_apply(copy, &event, &error))
        return true;
    assert_int_equal(memcmp(copy->state, moment->play->state, moment->kind->state_size), 0);
    assert_non_null(refusal_phrase(error));
    assert_spoken(refusal_phrase(error));
    return false;
}

/* Moves that were legal at other moments make good wrong ones. */
static void check_refusals(const Moment *moment)
{
    static Move others[24];
    static const GameKind *kinds[G_N_ELEMENTS(others)];
    int seat = moment->status.on_turn;
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        if (kinds[i] != moment->kind)
            continue;
        bool accepted = is_accepted(moment, (Event){EVENT_MOVE, seat, others[i]});
        assert_int_equal(accepted, moment->kind->check_move(moment->view, &others[i], NULL));
        if (moment->listed && moment->made->len) /* openings may be listed in one direction only */
            assert_int_equal(accepted, is_listed(moment, &others[i]));
    }
    assert_false(is_accepted(moment, (Event){EVENT_LEAVE, moment->status.seats + 1}));
    if (!seat)
        return;
    int slot = rng_below(moment->rng, G_N_ELEMENTS(others));
    others[slot] = *moment_any_move(moment);
    kinds[slot] = moment->kind;
    assert_false(
        is_accepted(moment, (Event){EVENT_MOVE, seat % moment->status.seats + 1, others[slot]}));
}

static void a_refusal_says_why_and_changes_nothing(void **fixture)
{
    playout_each(10, 3, check_refusals);
}

static char *hand_of(const Play *play, int seat)
{
    g_autofree View *view = play_view(play, seat);
    GString *hand = g_string_new(NULL);
    play->kind->write_hand(view, hand);
    return g_string_free(hand, false);
}

static int hands_dealt_anew;

/* A sample has other hands and no seed, so equal bytes show that the view holds neither. */
static void check_sample(const Moment *moment)
{
    const GameKind *kind = moment->kind;
    for (int seat = 0; seat <= moment->status.seats; seat++) {
        g_autofree View *view = play_view(moment->play, seat);
        g_autofree State *state = g_malloc0(kind->state_size);
        Play sampled = {kind, state};
        kind->sample(view, moment->rng, state);
        g_autofree View *again = play_view(&sampled, seat);
        assert_int_equal(memcmp(view, again, kind->view_size), 0);
        assert_null(memmem(view, kind->view_size, moment->setup->seed, SEED_DIGITS / 4));

        int other = seat % moment->status.seats + 1;
        g_autofree char *real = hand_of(moment->play, other), *guessed = hand_of(&sampled, other);
        hands_dealt_anew += !g_str_equal(real, guessed);
        if (seat && seat == moment->status.on_turn)
            assert_true(
                play_apply(&sampled, &(Event){EVENT_MOVE, seat, *moment_any_move(moment)}, NULL));
    }
}

static void a_sample_gives_the_same_view_so_a_view_holds_no_secrets(void **fixture)
{
    playout_each(12, 4, check_sample);
    assert_true(hands_dealt_anew > 100);
}

static void check_places(const Moment *moment)
{
    Status status = moment->status;
    int winners = 0;
    for (int i = 0; i < status.seats; i++) {
        assert_int_equal(status.place[i] > 0, !status.on_turn);
        assert_false(status.left[i] && (status.place[i] == 1 || status.on_turn == i + 1));
        winners += status.place[i] == 1;
    }
    assert_int_equal(winners > 0, !status.on_turn);
    assert_int_equal(status.turn, moment->made->len + 1);
}

static void every_game_ends_with_a_winner_who_stayed(void **fixture)
{
    playout_each(30, 1, check_places);
}

static void check_points(const Moment *moment)
{
    int seat = moment->status.on_turn;
    for (int viewer = 0; seat && viewer <= moment->status.seats; viewer++) {
        const Move *move = moment_any_move(moment);
        g_autofree View *view = play_view(moment->play, viewer);
        g_autoptr(Play) next = after_move(moment, move);
        json_auto_t *told = moment->kind->describe_move(view, move);
        assert_int_equal(field_int(told, "points"),
                         play_status(next).score[seat - 1] - moment->status.score[seat - 1]);
        assert_true(viewer == seat || !json_array_size(json_object_get(told, "warnings")));
        assert_spoken(told);
    }
}

static void a_move_is_told_with_the_points_that_it_scores(void **fixture)
{
    playout_each(10, 1, check_points);
}

static char *describe_symbol(const Symbol *symbol)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < symbol->shapes.count; i++) {
        const Shape *shape = &symbol->shapes.at[i];
        g_string_append_printf(text, "%d %x %x %g,%g %g,%g %s;", shape->kind, shape->paint.fill,
                               shape->paint.stroke, shape->at.x, shape->at.y, shape->size.x,
                               shape->size.y, shape->text ? shape->text : "");
    }
    return g_string_free(text, false);
}

/* Diagrams on one page share a symbol by its name. */
static void assert_one_drawing_a_name(const Canvas *canvas)
{
    static GHashTable *drawings;
    drawings = drawings ? drawings : g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < canvas->symbols->len; i++) {
        const Symbol *symbol = &g_array_index(canvas->symbols, Symbol, i);
        g_autofree char *drawing = describe_symbol(symbol);
        if (!g_hash_table_contains(drawings, symbol->name))
            g_hash_table_insert(drawings, g_strdup(symbol->name), g_strdup(drawing));
        assert_string_equal(g_hash_table_lookup(drawings, symbol->name), drawing);
    }
}

static void assert_scene_spoken(const GameKind *kind, const View *view, const Scene *scene)
{
    g_autoptr(Canvas) canvas = canvas_new();
    kind->draw(view, scene, canvas);
    assert_true(canvas->panels->len > 0);
    assert_one_drawing_a_name(canvas);
    for (guint i = 0; i < canvas->panels->len; i++) {
        Panel panel = g_array_index(canvas->panels, Panel, i);
        assert_spoken(panel.title);
        for (guint j = 0; j < panel.shapes.count; j++) {
            const Shape *shape = &panel.shapes.at[j];
            assert_spoken(shape->label);
        }
    }
}

static int moves_tapped;

static void check_taps(const Moment *moment)
{
    const GameKind *kind = moment->kind;
    g_autofree char *draft = g_strdup("no such draft");
    for (int taps = 0; moment->status.on_turn && taps < 12; taps++) {
        g_autofree char *before = draft;
        draft = playout_tap(kind, moment->view, before, moment->rng);
        json_auto_t *guide = kind->guide(moment->view, draft);
        assert_spoken(guide);
        if (taps % 6 == 2)
            assert_scene_spoken(kind, moment->view, &(Scene){.draft = draft});
        if (!field_text(guide, "move"))
            continue;
        g_autoptr(Play) copy = play_copy(moment->play);
        assert_true(play_move(copy, field_text(guide, "move"), NULL));
        moves_tapped++;
    }
}

static void tapping_reaches_only_legal_moves(void **fixture)
{
    playout_each(8, 25, check_taps);
    assert_true(moves_tapped > 20);
}

static void assert_sketch_is_no_move(const Moment *moment, const View *view, const Scene *scene)
{
    for (Language language = 0; language < LANGUAGES; language++) {
        g_autoptr(GString) sketch = g_string_new("\n");
        g_autoptr(GError) error = NULL;
        moment->kind->write_diagram(view, scene, language, sketch);
        assert_null(strstr(sketch->str, "\n>"));
        assert_false(typed_read(moment->kind, view, sketch->str, &(Move){0}, &error));
        assert_refused(error, "typed.no_move");
    }
}

static void check_showing(const Moment *moment)
{
    const GameKind *kind = moment->kind;
    int marked = (int)MIN(moment->made->len, 2);
    Scene scene = {marked ? &g_array_index(moment->made, Move, moment->made->len - marked) : NULL,
                   marked};
    g_autofree View *view =
        play_view(moment->play, rng_below(moment->rng, moment->status.seats + 1));
    json_auto_t *described =
        json_pack("[o, o]", kind->describe(view), kind->describe(moment->view));
    assert_scene_spoken(kind, view, &scene);
    assert_sketch_is_no_move(moment, moment->view, &scene);
    if (moment->status.on_turn) {
        scene.pending = moment_any_move(moment);
        assert_scene_spoken(kind, moment->view, &scene);
        json_array_append_new(described, kind->name_move(scene.pending, MOVE_CANONICAL));
        json_array_append_new(described, kind->name_move(scene.pending, MOVE_PUBLIC));
    }
    assert_spoken(described);
}

static void positions_are_shown_in_both_languages(void **fixture)
{
    playout_each(8, 20, check_showing);
}

static void assert_code_spoken(char *code)
{
    json_auto_t *said = phrase(code, NULL);
    assert_spoken(said);
    g_free(code);
}

static void games_options_and_presets_have_names(void **fixture)
{
    for (const GameKind *const *each = GAME_KINDS; *each; each++) {
        const char *game = (*each)->name;
        assert_code_spoken(g_strjoin(".", game, "title", NULL));
        for (const Preset *preset = (*each)->presets; preset && preset->name; preset++)
            assert_code_spoken(g_strjoin(".", game, "preset", preset->name, NULL));
        for (const OptionSpec *spec = (*each)->options; spec && spec->name; spec++) {
            g_auto(GStrv) choices = g_strsplit(spec->choices ? spec->choices : "hint", "|", -1);
            assert_code_spoken(g_strjoin(".", game, "option", spec->name, NULL));
            for (char **choice = choices; *choice; choice++)
                assert_code_spoken(g_strjoin(".", game, "option", spec->name, *choice, NULL));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_move_is_listed_once_and_is_accepted),
        cmocka_unit_test(each_move_reads_back_as_people_type_it),
        cmocka_unit_test(a_refusal_says_why_and_changes_nothing),
        cmocka_unit_test(a_sample_gives_the_same_view_so_a_view_holds_no_secrets),
        cmocka_unit_test(every_game_ends_with_a_winner_who_stayed),
        cmocka_unit_test(a_move_is_told_with_the_points_that_it_scores),
        cmocka_unit_test(tapping_reaches_only_legal_moves),
        cmocka_unit_test(positions_are_shown_in_both_languages),
        cmocka_unit_test(games_options_and_presets_have_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
