#include "daemon/learn/figures.h"

#include "tests/support/test.h"

static const Locale ENGLISH = {LANGUAGE_EN};

static int check_expectations(const char *name, const json_t *spec, const json_t *figure)
{
    const char *key = NULL;
    json_t *quoted = NULL, *expected = json_object_get(spec, "expect");
    json_object_foreach(expected, key, quoted)
        if (!json_equal(quoted, json_object_get(figure, key)))
            fail_msg("figure %s has other %s than its caption explains", name, key);
    return (int)json_object_size(expected);
}

static void every_figure_replays_and_scores_what_its_caption_explains(void **fixture)
{
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++) {
        g_autoptr(GError) error = NULL;
        json_auto_t *specs = material_data(*kind, "figures.json");
        json_auto_t *drawn = figures_draw(*kind, specs, &ENGLISH, &error);
        if (!drawn)
            fail_msg("%s", error->message);
        int checked = 0;
        const char *name = NULL;
        json_t *figure = NULL;
        json_object_foreach(json_object_get(drawn, "figures"), name, figure)
            checked += check_expectations(name, json_object_get(specs, name), figure);
        assert_true(checked >= 5);
    }
}

static json_t *draw(const char *game, const char *text, GError **error)
{
    json_auto_t *specs = json_pack("{s:o}", "trial", json_loads(text, 0, NULL));
    return figures_draw(game_kind_find(game, NULL), specs, &ENGLISH, error);
}

static void a_figure_that_breaks_the_rules_is_named(void **fixture)
{
    static const char *const FAULTY[] = {
        "{\"options\": \"variant=chess\"}", "{\"moves\": [\"turn Y1\"]}",
        "{\"pending\": \"lay Y1 3,3 N\"}", "{\"refused\": \"lay Y1 0,0 N\"}"};
    for (size_t i = 0; i < G_N_ELEMENTS(FAULTY); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(draw("kwantum", FAULTY[i], &error));
        assert_true(g_str_has_prefix(error->message, "figure trial of kwantum: "));
    }
}

static void a_figure_in_steps_has_a_frame_before_the_move_and_after_each_step(void **fixture)
{
    json_auto_t *drawn = draw("kwantum",
                              "{\"options\": \"start=straight\", \"moves\": [\"lay Y3 0,0 E\"],"
                              " \"pending\": \"lay P5 1,0 W\", \"show\": \"steps\"}",
                              NULL);
    json_t *figure = json_object_get(json_object_get(drawn, "figures"), "trial");
    json_t *frames = json_object_get(figure, "frames");
    assert_int_equal(json_array_size(json_object_get(figure, "steps")), 3);
    assert_int_equal(json_array_size(frames), 5);
    for (size_t i = 1; i < 5; i++)
        assert_false(json_equal(json_object_get(json_array_get(frames, i - 1), "pictures"),
                                json_object_get(json_array_get(frames, i), "pictures")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_figure_replays_and_scores_what_its_caption_explains),
        cmocka_unit_test(a_figure_that_breaks_the_rules_is_named),
        cmocka_unit_test(a_figure_in_steps_has_a_frame_before_the_move_and_after_each_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
