/* Our writer of JSON against jansson's. */
#include "daemon/view/json_writer.h"
#include "engine/json_text.h"
#include "engine/rng.h"
#include "tests/support/test.h"

static GString *any_text(Rng *rng)
{
    GString *text = g_string_new(NULL);
    for (int left = rng_below(rng, 12); left > 0; left--)
        g_string_append_unichar(text, rng_below(rng, 4) ? rng_below(rng, 0x80)
                                                        : 0xe9 << rng_below(rng, 8));
    return text;
}

static json_t *any_value(Rng *rng, int depth)
{
    g_autoptr(GString) text = any_text(rng);
    gint64 number = (gint64)rng_next(rng) >> rng_below(rng, 64);
    switch (rng_below(rng, depth ? 8 : 5)) {
    case 0:
        return json_stringn(text->str, text->len);
    case 1:
        return json_integer(number);
    case 2:
        return json_real((double)number / (1 + rng_below(rng, 7)));
    case 3:
        return json_boolean(number & 1);
    case 4:
        return json_null();
    default:
        break;
    }
    json_t *made = number & 1 ? json_array() : json_object();
    for (int left = rng_below(rng, 5); left > 0; left--) {
        g_autoptr(GString) key = any_text(rng);
        if (json_is_array(made))
            json_array_append_new(made, any_value(rng, depth - 1));
        else
            json_object_setn_new(made, key->str, key->len, any_value(rng, depth - 1));
    }
    return made;
}

static void any_value_is_written_as_jansson_does(void **unused)
{
    Rng rng = {1};
    for (int round = 0; round < 3000; round++) {
        json_auto_t *value = any_value(&rng, 4);
        g_autofree char *expected = json_text(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(10));
        g_autoptr(GString) written = g_string_new(NULL);
        json_write(written, value);
        assert_string_equal(written->str, expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_value_is_written_as_jansson_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
