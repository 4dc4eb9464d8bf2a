/* Random games under every combination of options, and both versions of the rules. */
#include "engine/kwantum/draw.h"
#include "engine/kwantum/field.h"
#include "tests/support/kwantum.h"

enum { QUIET = 40, MOST_BONDS = 17, MOST_STEPS = 200 };

typedef struct {
    KwantumView view; /* of the seat on turn */
    Action played;
} Turn;

static bool collect(const Action *action, void *actions)
{
    g_array_append_vals(actions, action, 1);
    return true;
}

static GArray *legal_actions(const Kwantum *game)
{
    GArray *actions = g_array_new(false, false, sizeof(Action));
    Position position;
    kwantum_position(game, &position);
    kwantum_each_action(&position, collect, actions);
    return actions;
}

/* Fails unless the game ends, which a lay or a bond can put off only so often. */
static void play_out(const char *options, Rng *rng, GArray *turns)
{
    g_autoptr(Play) play = kwantum_test_game(options, "");
    const Kwantum *game = (const Kwantum *)play->state;
    while (game->on_turn) {
        g_autoptr(GArray) actions = legal_actions(game);
        assert_true(actions->len > 0);
        assert_true(game->moves < (PIECES + MOST_BONDS + 1) * QUIET);
        Turn turn = {{*game, game->on_turn},
                     g_array_index(actions, Action, rng_below(rng, (int)actions->len))};
        g_array_append_val(turns, turn);
        assert_true(
            play_apply(play, &(Event){EVENT_MOVE, game->on_turn, move_of(&turn.played)}, NULL));
    }
}

/* The next digit of `number` picks one of the choices. */
static const char *pick(int *number, const char *const *choices, int count)
{
    const char *choice = choices[*number % count];
    *number /= count;
    return choice;
}

static int play_all_combinations(void **fixture)
{
    static const char *const VARIANTS[] = {"unitfield", "spinfield", "spinunitfield",
                                           "unit",      "spinunit",  "domino"};
    GArray *turns = *fixture = g_array_new(false, false, sizeof(Turn));
    Rng rng = {2027};
    for (int combination = 0; combination < 6 * 3 * 3 * 2 * 2; combination++) {
        g_autoptr(GString) options = g_string_new(NULL);
        int rest = combination;
        g_string_append_printf(options, "quiet=%d variant=%s", QUIET, pick(&rest, VARIANTS, 6));
        g_string_append(options,
                        pick(&rest, (const char *[]){"", " field=closed", " field=escape"}, 3));
        g_string_append(options,
                        pick(&rest, (const char *[]){"", " start=straight", " start=fixed"}, 3));
        g_string_append(options, pick(&rest, (const char *[]){"", " frame=2x6"}, 2));
        g_string_append(options, pick(&rest, (const char *[]){"", " mirror=line"}, 2));
        /* Each variant, field and start is played twice under each version. */
        g_string_append_printf(options, " rules=%d",
                               1 + __builtin_parity(combination / (6 * 3 * 3)));
        for (int i = 0; combination % 5 == 0 && i < VALUES; i++)
            g_string_append_printf(options, "%s%d",
                                   i ? "/" : " set=", 11 + rng_below(&rng, VALUES) * 10 + i);
        play_out(options->str, &rng, turns);
    }
    return 0;
}

static int free_turns(void **fixture)
{
    g_array_unref(*fixture);
    return 0;
}

/* Checks one turn in `stride`. Finishing turns are rare, so they get more than their share. */
static void check_turns(void **fixture, guint stride, void (*check)(const Turn *))
{
    const GArray *turns = *fixture;
    guint finishing = 0;
    for (guint i = 0; i < turns->len; i++) {
        const Turn *turn = &g_array_index(turns, Turn, i);
        finishing += turn->view.game.finishing;
        if (i % stride == 0 || (turn->view.game.finishing && finishing % (stride / 16 + 1) == 0))
            check(turn);
    }
    assert_true(finishing > stride / 16);
}

static const View *view_of(const Turn *turn)
{
    return (const View *)&turn->view;
}

static Kwantum game_after(const Turn *turn)
{
    Position position;
    Kwantum after;
    kwantum_position(&turn->view.game, &position);
    kwantum_play(&position, &turn->played, &after, NULL);
    return after;
}

static void check_bonds_and_twins(const Turn *turn)
{
    Kwantum after = game_after(turn);
    Ties was, now;
    kwantum_find_ties(&after.rules, &turn->view.game.table, &was);
    kwantum_find_ties(&after.rules, &after.table, &now);
    for (EACH_PIECE(piece, after.table.laid)) {
        assert_false(kwantum_tied_to(&was, TIE_BOND, only(piece)) &
                     ~kwantum_tied_to(&now, TIE_BOND, only(piece)));
        if (holds(after.table.laid, twin_of(piece)))
            assert_false(same_spin(&after.table, piece, twin_of(piece)));
    }
}

static void bonds_never_break_and_twins_keep_opposite_spins(void **fixture)
{
    check_turns(fixture, 1, check_bonds_and_twins);
}

static bool has_moves(Kwantum game, int seat)
{
    game.on_turn = seat;
    game.finishing = false;
    game.ban = (Ban){0};
    g_autoptr(GArray) actions = legal_actions(&game);
    return actions->len > 0;
}

static void check_finishing(const Turn *turn)
{
    Kwantum waiting = turn->view.game;
    waiting.on_turn = other_seat(waiting.on_turn);
    Position position;
    kwantum_position(&waiting, &position);
    bool has_loose = false;
    for (EACH_PIECE(piece, position.own))
        has_loose |= is_loose(&position, piece);
    bool plays_on = waiting.rules.version == 1 ? has_moves(waiting, waiting.on_turn) : has_loose;
    assert_int_equal(waiting.finishing, all_lie(&waiting.table) && !plays_on);
}

static void a_finishing_turn_comes_when_the_version_says(void **fixture)
{
    check_turns(fixture, 5, check_finishing);
}

/* The field rule as one piece sees it, written without the engine's bit masks. */
static void check_piece_keeps_field_rule(const Table *table, Pieces lying, int piece)
{
    Bounds bounds = kwantum_bounds(table, lying);
    bool touches = lying == only(piece);
    bool next_column = table->at[piece].x == bounds.most.x;
    bool next_row = table->at[piece].y == bounds.most.y;
    for (EACH_PIECE(other, lying & ~only(piece))) {
        Square away = square_minus(table->at[other], table->at[piece]);
        assert_true(away.x || away.y);
        touches |= ABS(away.x) + ABS(away.y) == 1;
        next_column |= away.x == 1;
        next_row |= away.y == 1;
    }
    assert_true(touches && next_column && next_row);
}

static void check_field_rule(const Turn *turn)
{
    Kwantum after = game_after(turn);
    for (EACH_PIECE(piece, after.table.laid)) {
        Pieces lying = after.table.laid & field_of(&after.rules, piece);
        check_piece_keeps_field_rule(&after.table, lying, piece);
        if (is_framed(&after.rules, &turn->view.game.table))
            assert_true(kwantum_fits_frame(&after.rules, kwantum_bounds(&after.table, lying)));
    }
}

static void the_field_rule_holds_after_every_move(void **fixture)
{
    check_turns(fixture, 1, check_field_rule);
}

static void assert_reads_as(const Turn *turn, const char *text, const Move *move)
{
    Move read = {0};
    if (!KWANTUM.read_move(view_of(turn), text, &read, NULL) ||
        memcmp(read.bytes, move->bytes, sizeof read.bytes) != 0)
        fail_msg("\"%s\" doesn't read back", text);
}

static void check_reading_back(const Turn *turn)
{
    g_autoptr(GArray) actions = legal_actions(&turn->view.game);
    for (guint i = 0; i < actions->len; i++) {
        Move move = move_of(&g_array_index(actions, Action, i)), parsed;
        g_autofree char *canonical = move_text(&KWANTUM, &move, MOVE_CANONICAL);
        assert_true(KWANTUM.parse_move(canonical, &parsed, NULL));
        assert_memory_equal(&parsed, &move, sizeof move);
        assert_reads_as(turn, canonical, &move);
        for (Language language = 0; language < LANGUAGES; language++) {
            g_autoptr(GString) typed = g_string_new(NULL);
            KWANTUM.write_typed(view_of(turn), &move, language, typed);
            assert_reads_as(turn, typed->str, &move);
        }
    }
}

static void every_listed_move_reads_back_from_typed_and_canonical_text(void **fixture)
{
    check_turns(fixture, 131, check_reading_back);
}

static Action any_action(const Kwantum *game, Rng *rng)
{
    Action action = {rng_below(rng, ACTION_KINDS), rng_below(rng, PIECES)};
    if (game->finishing && rng_below(rng, 2))
        action.kind = ACTION_PUT;
    if (names_two(&action))
        action.other = rng_below(rng, PIECES);
    if (action.kind == ACTION_STEP)
        action.heading = rng_below(rng, HEADINGS);
    if (names_square(&action)) {
        Square near = game->table.at[rng_below(rng, PIECES)];
        action.square = square_plus(near, heading_offset(rng_below(rng, HEADINGS)));
        action.facing = rng_below(rng, SIDES);
    }
    if (action.kind == ACTION_LAY)
        action.spin = rng_below(rng, 3);
    return action;
}

static int times_listed(const GArray *actions, const Action *action)
{
    int times = 0;
    for (guint i = 0; i < actions->len; i++)
        times += memcmp(&g_array_index(actions, Action, i), action, sizeof *action) == 0;
    return times;
}

static void assert_in_words(const json_t *said)
{
    for (Language language = 0; language < LANGUAGES; language++)
        g_free(kwantum_test_words(said, language));
}

static void check_refusing(const Turn *turn)
{
    g_autoptr(GArray) actions = legal_actions(&turn->view.game);
    Rng rng = {(uint64_t)turn->view.game.moves + actions->len};
    for (int i = 0; i < 100; i++) {
        g_autoptr(GError) error = NULL;
        Action action = any_action(&turn->view.game, &rng);
        Move move = move_of(&action);
        assert_int_equal(KWANTUM.check_move(view_of(turn), &move, &error),
                         times_listed(actions, &action));
        if (error)
            assert_in_words(refusal_phrase(error));
    }
}

static void a_move_is_listed_once_or_else_refused_in_words(void **fixture)
{
    check_turns(fixture, 59, check_refusing);
}

static void check_steps(const Turn *turn)
{
    Move move = move_of(&turn->played);
    Kwantum after = game_after(turn);
    json_auto_t *told = KWANTUM.describe_move(view_of(turn), &move);
    const json_t *steps = json_object_get(told, "steps");
    assert_true(json_array_size(steps) < MOST_STEPS);
    json_object_set_new(json_object_get(told, "sentence"), "player", json_string("Ann"));
    assert_in_words(json_object_get(told, "sentence"));
    EACH_ITEM(step, steps)
        assert_in_words(step);
    for (int beyond = 0; beyond <= 1; beyond++) {
        Snapshot snapshot;
        Scene scene = {.pending = &move, .step = (int)json_array_size(steps) + beyond};
        kwantum_snapshot(&turn->view.game, &scene, &snapshot);
        assert_memory_equal(&snapshot.table, &after.table, sizeof after.table);
        assert_true(snapshot.marked);
    }
}

static void effects_end_and_their_pictures_end_at_the_real_position(void **fixture)
{
    check_turns(fixture, 3, check_steps);
}

static void check_description(const Turn *turn)
{
    json_auto_t *described = KWANTUM.describe(view_of(turn));
    Status status = kwantum_status(&turn->view.game);
    EACH_ITEM(item, json_object_get(described, "items")) {
        status.score[field_int(item, "seat") - 1] -= (int)field_int(item, "points");
        assert_in_words(json_object_get(item, "reason"));
    }
    assert_true(status.score[0] == 0 && status.score[1] == 0);
    assert_in_words(json_object_get(described, "notes"));
    assert_true(json_array_size(json_object_get(described, "examples")) > 0);
}

static void the_items_sum_to_the_score(void **fixture)
{
    check_turns(fixture, 7, check_description);
}

static void check_account(const Turn *turn)
{
    Move move = move_of(&turn->played);
    Kwantum after = game_after(turn);
    Status score = kwantum_status(&turn->view.game), wanted = kwantum_status(&after);
    json_auto_t *told = KWANTUM.describe_move(view_of(turn), &move);
    EACH_ITEM(part, json_object_get(told, "account")) {
        int *running = &score.score[field_int(part, "scorer") - 1];
        assert_int_equal(field_int(part, "before"), *running);
        EACH_ITEM(change, json_object_get(part, "changes")) {
            assert_int_not_equal(field_int(change, "points"), 0);
            *running += (int)field_int(change, "points");
            assert_in_words(json_object_get(change, "reason"));
            assert_in_words(json_object_get(change, "brief"));
        }
        assert_int_equal(field_int(part, "after"), *running);
    }
    assert_int_equal(score.score[0], wanted.score[0]);
    assert_int_equal(score.score[1], wanted.score[1]);
}

static void gains_and_losses_add_up_to_the_change_in_both_scores(void **fixture)
{
    check_turns(fixture, 1, check_account);
}

static void check_sketch(const Turn *turn)
{
    Move move = move_of(&turn->played);
    g_autoptr(GString) sketch = g_string_new(NULL);
    KWANTUM.write_diagram(view_of(turn), &(Scene){.pending = &move}, turn->view.game.moves % 2,
                          sketch);
    g_auto(GStrv) lines = g_strsplit(sketch->str, "\n", -1);
    for (char **line = lines; *line; line++) {
        GError *error = NULL;
        assert_true(**line != '>');
        assert_false(KWANTUM.read_move(view_of(turn), *line, &move, &error));
        assert_refused(error, "typed.no_move");
    }
}

static void no_line_of_a_sketch_reads_as_a_move_or_a_quote(void **fixture)
{
    check_turns(fixture, 47, check_sketch);
}

static void add_drawn_taps(const Turn *turn, const char *draft, GPtrArray *next)
{
    g_autoptr(Canvas) canvas = canvas_new();
    KWANTUM.draw(view_of(turn), &(Scene){.draft = draft}, canvas);
    for (guint i = 0; i < canvas->panels->len; i++) {
        const Shapes *shapes = &g_array_index(canvas->panels, Panel, i).shapes;
        for (guint j = 0; j < shapes->count; j++) {
            const Shape *shape = &shapes->at[j];
            if (shape->kind == SHAPE_GROUP && shape->text)
                g_ptr_array_add(next, g_strdup(shape->text));
        }
    }
}

/* Follows every shape and button from `draft`, and gathers the moves that they lead to. */
static void tap_on(const Turn *turn, const char *draft, GHashTable *seen, GHashTable *unmade)
{
    if (!g_hash_table_add(seen, g_strdup(draft)))
        return;
    json_auto_t *guide = KWANTUM.guide(view_of(turn), draft);
    const json_t *choices = json_object_get(guide, "choices");
    assert_in_words(json_object_get(guide, "prompt"));
    assert_true(!*draft || json_array_size(choices) > 0); /* nonsense would offer no way back */
    if (field_text(guide, "move")) {
        assert_true(g_hash_table_remove(unmade, field_text(guide, "move")));
        return;
    }
    g_autoptr(GPtrArray) next = g_ptr_array_new_with_free_func(g_free);
    add_drawn_taps(turn, draft, next);
    EACH_ITEM(choice, choices) {
        assert_in_words(json_object_get(choice, "label"));
        g_ptr_array_add(next, g_strdup(field_text(choice, "draft")));
    }
    for (guint i = 0; i < next->len; i++)
        tap_on(turn, next->pdata[i], seen, unmade);
}

static void check_tapping(const Turn *turn)
{
    g_autoptr(GPtrArray) legal = view_legal_moves(&KWANTUM, view_of(turn));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) unmade = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < legal->len; i++)
        g_hash_table_add(unmade, legal->pdata[i]);
    tap_on(turn, "", seen, unmade);
    assert_int_equal(g_hash_table_size(unmade), 0);
}

static void tapping_reaches_every_legal_move_and_no_other(void **fixture)
{
    check_turns(fixture, 307, check_tapping);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bonds_never_break_and_twins_keep_opposite_spins),
        cmocka_unit_test(a_finishing_turn_comes_when_the_version_says),
        cmocka_unit_test(the_field_rule_holds_after_every_move),
        cmocka_unit_test(every_listed_move_reads_back_from_typed_and_canonical_text),
        cmocka_unit_test(a_move_is_listed_once_or_else_refused_in_words),
        cmocka_unit_test(effects_end_and_their_pictures_end_at_the_real_position),
        cmocka_unit_test(the_items_sum_to_the_score),
        cmocka_unit_test(gains_and_losses_add_up_to_the_change_in_both_scores),
        cmocka_unit_test(no_line_of_a_sketch_reads_as_a_move_or_a_quote),
        cmocka_unit_test(tapping_reaches_every_legal_move_and_no_other),
    };
    return cmocka_run_group_tests(tests, play_all_combinations, free_turns);
}
