#include "engine/name.h"
#include "tests/support/test.h"

static bool resemble(const char *known, const char *new)
{
    g_autoptr(NameIndex) index = name_index_new(NULL);
    name_index_add(index, known);
    json_auto_t *found = name_index_resembling(index, new);
    return json_array_size(found) == 1;
}

static void spellings_of_one_name_resemble_each_other(void **fixture)
{
    static const char *const PAIRS[][2] = {
        {"Renée", "renee"},
        {"Søren", "Soren"},
        {"Ineke Vos", "Vos, Ineke"},
        {"Marjan", "Marian"},
        {"Piet Jansen", "Piet Janssen"},
        {"Jan", "Jan Smit"},
        {"J. Smit", "Jan Smit"},
        {"Jan S.", "Jan Smit"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(PAIRS); i++)
        assert_true(resemble(PAIRS[i][0], PAIRS[i][1]) && resemble(PAIRS[i][1], PAIRS[i][0]));
}

static void other_people_do_not(void **fixture)
{
    static const char *const PAIRS[][2] = {
        {"Jan Mol", "Jan Smit"},
        {"Jan Smit", "Joke Smit"},
        {"Bob", "Rob"},
        {"Lid 12", "Lid 13"},
        {"!", "?"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(PAIRS); i++)
        assert_false(resemble(PAIRS[i][0], PAIRS[i][1]) || resemble(PAIRS[i][1], PAIRS[i][0]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_of_one_name_resemble_each_other),
        cmocka_unit_test(other_people_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
