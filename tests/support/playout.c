#include "tests/support/playout.h"

#include "tests/support/spoken.h"
#include "tests/support/test.h"

enum { LONGEST_GAME = 3000, UNLISTED_TURNS = 10, MOST_TAPS = 2000, TURNS_A_LEAVER = 150 };

static json_t *random_options(const GameKind *kind, Rng *rng)
{
    Setup setup = {kind, .options = json_object()};
    for (const OptionSpec *spec = kind->options; spec && spec->name; spec++) {
        if (!spec->choices || !setup_option_applies(&setup, spec) || !rng_below(rng, 3))
            continue;
        g_auto(GStrv) choices = g_strsplit(spec->choices, "|", -1);
        const char *choice = choices[rng_below(rng, (int)g_strv_length(choices))];
        json_object_set_new(setup.options, spec->name, json_string(choice));
    }
    if (kind->rules_version > 1)
        json_object_set_new(setup.options, RULES_OPTION,
                            json_sprintf("%d", 1 + rng_below(rng, kind->rules_version)));
    return setup.options;
}

/* Options that don't go together are drawn again. */
static Play *start_random_game(const GameKind *kind, Setup *setup, Rng *rng)
{
    for (int tries = 0; tries < 100; tries++) {
        json_auto_t *options = random_options(kind, rng);
        g_autofree char *number = g_strdup_printf("%" G_GUINT64_FORMAT, (guint64)rng_next(rng));
        g_autofree char *seed = seed_hash(number);
        int seats = kind->min_seats + rng_below(rng, kind->max_seats - kind->min_seats + 1);
        g_autoptr(GError) error = NULL;
        setup_clear(setup);
        assert_true(setup_check(setup, kind, options, seats, seed, NULL));
        Play *play = play_new(setup, &error);
        if (play)
            return play;
        assert_spoken(refusal_phrase(error));
    }
    g_error("%s starts with none of its options", kind->name);
}

char *playout_tap(const GameKind *kind, const View *view, const char *draft, Rng *rng)
{
    g_autoptr(Canvas) canvas = canvas_new();
    g_autoptr(GPtrArray) drafts = g_ptr_array_new();
    json_auto_t *guide = kind->guide(view, draft);
    kind->draw(view, &(Scene){.draft = draft}, canvas);
    for (guint panel = 0; panel < canvas->panels->len; panel++) {
        const Shapes *shapes = &g_array_index(canvas->panels, Panel, panel).shapes;
        for (const Shape *shape = shapes->at; shape < shapes->at + shapes->count; shape++)
            if (shape->kind == SHAPE_GROUP && shape->text)
                g_ptr_array_add(drafts, (char *)shape->text);
    }
    EACH_ITEM(choice, json_object_get(guide, "choices"))
        g_ptr_array_add(drafts, (char *)field_text(choice, "draft"));
    assert_true(drafts->len || field_text(guide, "move")); /* no dead end */
    return g_strdup(drafts->len ? drafts->pdata[rng_below(rng, (int)drafts->len)] : "");
}

static Move tap_a_move(const GameKind *kind, const View *view, Rng *rng)
{
    g_autofree char *draft = g_strdup("");
    for (int taps = 0; taps < MOST_TAPS; taps++) {
        json_auto_t *guide = kind->guide(view, draft);
        Move move = {0};
        if (field_text(guide, "move") && kind->parse_move(field_text(guide, "move"), &move, NULL))
            return move;
        g_autofree char *before = draft;
        draft = playout_tap(kind, view, before, rng);
    }
    g_error("tapping leads to no move of %s", kind->name);
}

static bool collect(const Move *move, void *moves)
{
    g_array_append_vals(moves, move, 1);
    return true;
}

const Move *moment_any_move(const Moment *moment)
{
    return &g_array_index(moment->moves, Move, rng_below(moment->rng, (int)moment->moves->len));
}

static void advance(Play *play, const Moment *moment, GArray *made)
{
    int leaver = rng_below(moment->rng, TURNS_A_LEAVER * moment->status.seats) + 1;
    Event event = {EVENT_LEAVE, leaver};
    if (leaver > moment->status.seats || moment->status.left[leaver - 1]) {
        event = (Event){EVENT_MOVE, moment->status.on_turn, *moment_any_move(moment)};
        g_array_append_val(made, event.move);
    }
    assert_true(play_apply(play, &event, NULL));
}

static void play_game(const GameKind *kind, Rng *rng, int every, void (*check)(const Moment *))
{
    g_auto(Setup) setup = {0};
    g_autoptr(Play) play = start_random_game(kind, &setup, rng);
    g_autoptr(GArray) made = g_array_new(false, false, sizeof(Move));
    while (made->len < LONGEST_GAME) {
        Status status = play_status(play);
        g_autofree View *view = play_view(play, status.on_turn);
        g_autoptr(GArray) moves = g_array_new(false, false, sizeof(Move));
        bool listed = kind->each_move(view, collect, moves);
        if (!listed && status.on_turn)
            g_array_append_vals(moves, (Move[]){tap_a_move(kind, view, rng)}, 1);
        assert_int_equal(moves->len > 0, status.on_turn > 0);
        Moment moment = {kind, &setup, play, status, view, moves, listed, made, rng};
        if (!made->len || !status.on_turn || !rng_below(rng, every))
            check(&moment);
        if (!status.on_turn || (!listed && made->len == UNLISTED_TURNS))
            return;
        advance(play, &moment, made);
    }
    fail_msg("a game of %s does not end", kind->name);
}

void playout_each(int games, int every, void (*check)(const Moment *moment))
{
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        for (int game = 0; game < games; game++)
            play_game(*kind, &(Rng){(uint64_t)game * 1000 + (uint64_t)every}, every, check);
}
