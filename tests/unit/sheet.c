/* Tables as spreadsheets save them. */
#include "daemon/transfer/csv.h"

#include <string.h>

#include "tests/support/test.h"

static const SheetColumn COLUMNS[] = {{"name", 1}, {"email", 2}, {"game"}, {NULL}};

static json_t *read_text(const char *text, GError **error)
{
    g_autoptr(GBytes) file = g_bytes_new(text, strlen(text));
    return csv_read(file, COLUMNS, error);
}

static void assert_is_zoe(const json_t *rows, int line)
{
    assert_int_equal(json_array_size(rows), 1);
    const json_t *row = json_array_get(rows, 0);
    assert_string_equal(field_text(row, "name"), "Zoë");
    assert_string_equal(field_text(row, "email"), "z@club.test");
    assert_int_equal(field_int(row, "line"), line);
    assert_null(json_object_get(row, "problem"));
}

static void every_way_of_saving_gives_the_same_row(void **fixture)
{
    static const struct {
        const char *text;
        int line;
    } FILES[] = {
        {"name,email\nZoë,z@club.test", 2},
        {CSV_BOM "E-Mailadres;NAAM\r\nz@club.test;Zoë\r\n", 2},
        {"Naam *\tE-mail (privé)\rZo\xeb\tz@club.test\r", 2},
        {"sep=;\nname;email\n\"Zoë\";\"z@club.test\"\n", 3},
        {"Leden, 2026;;\n;;\nnr;naam;email\n;;\n\n1; Zoë\u00a0;z@club.test;;\n;;\n\x1a", 6},
        {"\"A title\nof two lines\"\nname,email,game\nZoe\u0308,z@club.test,\"a\nb\"\n", 4},
        {"nr;name;email;\n1;Zoë;z@club.test;no header\n2;;;\n;Totaal:;1;\n", 2},
        {"caf\xe9\nname,email\r\r\nZoë,=\"z@club.test\"\nname,email\n", 3},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        json_auto_t *rows = read_text(FILES[i].text, NULL);
        assert_is_zoe(rows, FILES[i].line);
    }
}

static void utf16_is_read_with_its_mark_and_refused_without(void **fixture)
{
    static const char *const ENCODINGS[] = {"UTF-16LE", "UTF-16BE"};
    for (size_t i = 0; i < G_N_ELEMENTS(ENCODINGS); i++) {
        gsize size = 0;
        char *wide = g_convert("\uFEFFnaam\temail\r\nZoë\tz@club.test\r\n", -1, ENCODINGS[i],
                               "UTF-8", NULL, &size, NULL);
        g_autoptr(GBytes) file = g_bytes_new_take(wide, size);
        json_auto_t *rows = csv_read(file, COLUMNS, NULL);
        assert_is_zoe(rows, 2);
        g_autoptr(GBytes) unmarked = g_bytes_new_from_bytes(file, 2, size - 2);
        g_autoptr(GError) error = NULL;
        assert_null(csv_read(unmarked, COLUMNS, &error));
        assert_string_equal(field_text(refusal_phrase(error), "say"), "sheet.not_text");
    }
}

static void what_cannot_be_read_is_refused_with_its_cause(void **fixture)
{
    static const struct {
        const char *text, *code;
        int line;
    } FILES[] = {
        {"", "sheet.empty"},
        {"PK\x03\x04zip", "sheet.workbook"},
        {"\x81\x8d", "sheet.not_text"},
        {"Zoë,z@club.test\n", "sheet.no_header"},
        {"Members\nname,phone\n", "sheet.no_column", 2},
        {"name,email\na,b\n\"Ann,a@club.test\nBob,b@club.test\n", "sheet.open_quote", 3},
        {"name,email\n\"Ann,a@club.test\n\"Bob\",b@club.test\n", "sheet.open_quote", 2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        GError *error = NULL;
        assert_null(read_text(FILES[i].text, &error));
        assert_int_equal(field_int(refusal_phrase(error), "line"), FILES[i].line);
        assert_refused(error, FILES[i].code);
    }
}

static void a_row_at_odds_with_the_header_is_marked(void **fixture)
{
    json_auto_t *rows =
        read_text("name,email,email\nSmit, Ann,a@x,a@x\nBob,b@x,c@x\nCas,,c@x", NULL);
    assert_string_equal(field_text(json_object_get(json_array_get(rows, 0), "problem"), "say"),
                        "sheet.surplus");
    assert_string_equal(field_text(json_object_get(json_array_get(rows, 1), "problem"), "say"),
                        "sheet.twins");
    assert_string_equal(field_text(json_array_get(rows, 2), "email"), "c@x");
}

static void a_written_cell_is_no_formula_and_reads_back_as_it_was(void **fixture)
{
    static const char *const CELLS[][2] = {
        {"=1+1", "'=1+1"},
        {"+31 6", "'+31 6"},
        {"-x", "'-x"},
        {"@sum", "'@sum"},
        {"'=1", "''=1"},
        {"'t Hart", "'t Hart"},
        {"a;=1", "\"a;'=1\""},
        {"=\"a\"", "\"'=\"\"a\"\"\""},
        {"Smit, Ann", "\"Smit, Ann\""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CELLS); i++) {
        g_autoptr(GString) sheet = g_string_new("name,email\r\n");
        json_auto_t *cells = json_pack("[s, i]", CELLS[i][0], -3);
        csv_append_row(sheet, cells);
        g_autofree char *expected = g_strconcat("name,email\r\n", CELLS[i][1], ",-3\r\n", NULL);
        assert_string_equal(sheet->str, expected);
        json_auto_t *rows = read_text(sheet->str, NULL);
        assert_string_equal(field_text(json_array_get(rows, 0), "name"), CELLS[i][0]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_gives_the_same_row),
        cmocka_unit_test(utf16_is_read_with_its_mark_and_refused_without),
        cmocka_unit_test(what_cannot_be_read_is_refused_with_its_cause),
        cmocka_unit_test(a_row_at_odds_with_the_header_is_marked),
        cmocka_unit_test(a_written_cell_is_no_formula_and_reads_back_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
