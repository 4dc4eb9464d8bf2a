#include "daemon/learn/lesson.h"

#include "daemon/model/score_sheet.h"
#include "daemon/view/template.h"
#include "engine/qwirkle/rows.h"
#include "tests/support/test.h"

static void assert_coach_speaks(const json_t *listed, json_t *scope)
{
    for (Language language = 0; language < LANGUAGES; language++) {
        g_autoptr(GString) said =
            template_render(field_text(listed, "words"), scope, &(Locale){language});
        if (!*g_strstrip(said->str))
            fail_msg("%s has no words for %s", field_text(listed, "words"),
                     field_text(scope, "part"));
    }
}

/* Takes the coach's advice, and returns the moves so far. */
static char *follow_advice(const Lesson *lesson)
{
    Move move = lesson_advice(lesson);
    const json_t *scripted = lesson_scripted(lesson);
    g_autofree View *view = play_view(lesson->move_list->now, lesson->seat);
    json_auto_t *told = lesson->kind->describe_move(view, &move);
    if (scripted)
        assert_true(
            json_equal(json_object_get(scripted, "points"), json_object_get(told, "points")));
    assert_true(move_list_add(lesson->move_list, &move, NULL));
    return move_list_text(lesson->move_list, lesson->move_list->events->len);
}

static void play_to_the_end(const GameKind *kind, const json_t *listed)
{
    g_autofree char *moves = g_strdup("");
    int steps = 0, steps_taken = 0, farewells = 0;
    for (;;) {
        g_autoptr(Lesson) lesson = lesson_open(kind, field_text(listed, "name"), moves, NULL);
        assert_non_null(lesson);
        json_auto_t *coach = lesson_coach(lesson);
        assert_coach_speaks(listed, coach);
        steps = MAX(steps, (int)field_int(coach, "steps"));
        steps_taken += field_int(coach, "step") == steps_taken + 1;
        farewells += g_str_equal(field_text(coach, "part"), "free");
        if (g_str_equal(field_text(coach, "part"), "end"))
            break;
        g_free(moves);
        moves = follow_advice(lesson);
    }
    assert_true(steps >= 3 && steps_taken == steps && farewells == 1);
}

static void every_script_is_legal_scores_what_the_coach_says_and_plays_to_an_end(void **fixture)
{
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++) {
        json_auto_t *lessons = lessons_listed(*kind);
        assert_true(json_array_size(lessons) > 0);
        EACH_ITEM(listed, lessons) {
            assert_coach_speaks(listed, json_object_get(listed, "title"));
            assert_coach_speaks(listed, json_object_get(listed, "about"));
            play_to_the_end(*kind, listed);
        }
    }
}

static void a_learner_who_leaves_the_script_gets_tips_and_an_answer(void **fixture)
{
    g_autoptr(Lesson) lesson = lesson_open(game_kind_find("kwantum", NULL), "domino",
                                           "lay Y3 0,0 N white;lay P4 1,0 W black", NULL);
    json_auto_t *coach = lesson_coach(lesson);
    assert_string_equal(field_text(coach, "part"), "tip");
    assert_int_equal(lesson->move_list->events->len, 3);
    assert_int_equal(lesson_last_choice(lesson), 1);
}

static void the_score_keeper_gives_for_going_out_what_the_engine_does(void **fixture)
{
    assert_int_equal(score_sheet_bonus(game_kind_find("qwirkle", NULL)), FINISH_BONUS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_script_is_legal_scores_what_the_coach_says_and_plays_to_an_end),
        cmocka_unit_test(a_learner_who_leaves_the_script_gets_tips_and_an_answer),
        cmocka_unit_test(the_score_keeper_gives_for_going_out_what_the_engine_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
