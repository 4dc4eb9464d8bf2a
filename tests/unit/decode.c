/* Bytes become the same text, whatever encoding they came in. */
#include "daemon/base/decode.h"
#include "tests/support/club.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static void bytes_are_read_by_their_label_or_as_western_text(void **fixture)
{
    static const struct {
        const char *bytes;
        size_t size;
        const char *charset, *text;
    } CASES[] = {
        {BYTES("Zoë’s"), NULL, "Zoë’s"},
        {BYTES("Zoë’s"), "US-ASCII", "Zoë’s"},
        {BYTES("Zoë’s"), "iso-8859-1", "Zoë’s"},
        {BYTES("Zo\xeb\x92s"), "iso-8859-1", "Zoë’s"},
        {BYTES("Zo\xeb\x92s"), "utf-8", "Zoë’s"},
        {BYTES("Zo\xeb"), NULL, "Zoë"},
        {BYTES("Zo\xeb"), "no-such-charset", "Zoë"},
        {BYTES("\xa3ukasz"), "ISO-8859-2", "Łukasz"},
        {BYTES("Z\0o\0\xeb\0"), "UTF-16LE", "Zoë"},
        {BYTES("\uFEFFa\0b\r\nc\r\r\nd\r\re"), NULL, "ab\nc\nd\n\ne"},
        {BYTES(""), NULL, ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *text = text_decode(CASES[i].bytes, CASES[i].size, CASES[i].charset);
        assert_string_equal(text, CASES[i].text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_are_read_by_their_label_or_as_western_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
