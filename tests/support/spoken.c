#include "tests/support/spoken.h"

#include "daemon/base/catalogue.h"
#include "daemon/base/words.h"
#include "tests/support/test.h"

static void assert_in_catalogues(const json_t *value)
{
    const char *code = field_text(value, "say"), *name = NULL;
    /* A missing translation gives the English entry itself. */
    if (code && (!catalogue_wording(LANGUAGE_EN, code) ||
                 catalogue_wording(test_dutch(), code)->language == LANGUAGE_EN))
        fail_msg("%s lacks words", code);
    json_t *inner = NULL;
    json_object_foreach((json_t *)value, name, inner)
        assert_in_catalogues(inner);
    EACH_ITEM(item, value)
        assert_in_catalogues(item);
}

static void assert_holes_filled(const json_t *said)
{
    json_auto_t *context = json_pack("{s:s}", "player", "Ann");
    for (Language language = 0; language < LANGUAGES; language++) {
        g_autofree char *text = words_say_within(&(Locale){language}, said, context);
        if (strchr(text, '{'))
            fail_msg("%s has an open hole: %s", field_text(said, "say"), text);
    }
}

void assert_spoken(const json_t *value)
{
    if (field_text(value, "say")) {
        assert_in_catalogues(value);
        assert_holes_filled(value);
        return;
    }
    const char *name = NULL;
    json_t *inner = NULL;
    json_object_foreach((json_t *)value, name, inner)
        assert_spoken(inner);
    EACH_ITEM(item, value)
        assert_spoken(item);
}
