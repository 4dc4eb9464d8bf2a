/* Our packing of flat objects against jansson's. */
#include "engine/pack.h"
#include "tests/support/test.h"

#define assert_packs_alike(...) assert_alike(pack(__VA_ARGS__), json_pack(__VA_ARGS__))

static void assert_alike(json_t *ours, json_t *theirs)
{
    assert_true(theirs ? json_equal(ours, theirs) : !ours);
    json_decref(ours);
    json_decref(theirs);
}

static void every_kind_of_value_is_packed_alike(void **unused)
{
    json_auto_t *kept = json_string("kept");
    assert_packs_alike("{s:s, s:i, s:I, s:b, s:b}", "s", "é", "i", -7, "I", (json_int_t)1 << 40,
                       "yes", 2, "no", 0);
    assert_packs_alike("{s:o, s:O, s:o?, s:O?, s:s?}", "a", json_array(), "b", kept, "c",
                       json_real(1), "d", kept, "e", "");
    assert_packs_alike("{s:o?, s:O?, s:s?}", "a", NULL, "b", NULL, "c", NULL);
    assert_int_equal(kept->refcount, 1);
}

static void other_formats_are_left_to_jansson(void **unused)
{
    assert_packs_alike("{s:i, s:{s:i}}", "a", 1, "b", "c", 2);
    assert_packs_alike("{s:s*, s:f, s:n}", "a", NULL, "b", 0.5, "c");
    assert_packs_alike("{s:s+}", "a", "b", "c");
    assert_packs_alike("[i, s]", 1, "a");
    assert_packs_alike("{}");
    assert_packs_alike("{s:i", "a", 1);
}

static void a_bad_value_gives_nothing_and_the_others_are_let_go(void **unused)
{
    json_auto_t *given = json_array();
    assert_packs_alike("{s:o, s:s, s:o}", "a", json_incref(given), "b", "\xff", "c",
                       json_incref(given));
    assert_packs_alike("{s:s, s:O}", "a", NULL, "b", given);
    assert_null(pack("{s:o}", "a", NULL));
    assert_int_equal(given->refcount, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_value_is_packed_alike),
        cmocka_unit_test(other_formats_are_left_to_jansson),
        cmocka_unit_test(a_bad_value_gives_nothing_and_the_others_are_let_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
