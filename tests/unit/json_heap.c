/* JSON that is cut from a slab behaves like any other. */
#include "daemon/base/json_heap.h"
#include "tests/support/test.h"

static json_t *word_in_a_slab(const char *word)
{
    json_heap_begin();
    json_t *made = json_pack("{s:s}", "word", word);
    json_heap_end();
    return made;
}

static void *free_json(void *json)
{
    json_decref(json);
    return NULL;
}

static void a_slab_is_used_again_once_its_json_is_freed_on_any_thread(void **fixture)
{
    for (int round = 0; round < 100; round++) {
        json_t *made = word_in_a_slab("again");
        assert_true(json_heap_holds(made));
        if (round % 2)
            g_thread_join(g_thread_new("other", free_json, made));
        else
            json_decref(made);
    }
    json_auto_t *outside = json_object();
    assert_false(json_heap_holds(outside));
}

static void json_that_is_kept_stays_whole_while_others_are_made(void **fixture)
{
    json_auto_t *kept = json_array();
    for (int i = 0; i < 50; i++) {
        g_autofree char *word = g_strdup_printf("word %d", i);
        json_array_append_new(kept, word_in_a_slab(word));
        json_decref(word_in_a_slab("something else"));
    }
    assert_true(json_heap_holds(json_array_get(kept, 0)));
    assert_false(json_heap_holds(json_array_get(kept, 49)));
    EACH_ITEM(item, kept) {
        g_autofree char *word = g_strdup_printf("word %zu", item_index);
        assert_string_equal(field_text(item, "word"), word);
    }
}

static void more_than_a_slab_holds_comes_from_malloc(void **fixture)
{
    json_heap_begin();
    json_auto_t *many = json_array();
    for (int i = 0; i < 50000; i++)
        json_array_append_new(many, json_integer(i));
    g_autofree char *text = json_text(json_array_get(many, 7), JSON_ENCODE_ANY);
    json_heap_end();
    assert_true(json_heap_holds(json_array_get(many, 0)));
    assert_false(json_heap_holds(json_array_get(many, 49999)));
    EACH_ITEM(item, many)
        assert_int_equal(json_integer_value(item), item_index);
    assert_string_equal(text, "7");
}

int main(void)
{
    json_heap_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slab_is_used_again_once_its_json_is_freed_on_any_thread),
        cmocka_unit_test(json_that_is_kept_stays_whole_while_others_are_made),
        cmocka_unit_test(more_than_a_slab_holds_comes_from_malloc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
