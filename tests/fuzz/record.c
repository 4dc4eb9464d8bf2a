/* A game record. A full one that verifies can be written, and verifies again. */
#include "daemon/transfer/record_file.h"
#include "tests/fuzz/fuzz.h"

static void fuzz(GBytes *bytes, const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Record) record = record_file_read(bytes, &error);
    if (!accepted(record, &error) || !record->id)
        return;
    json_auto_t *json = record_write(record);
    g_autoptr(GBytes) file = record_file_write(json);
    g_autoptr(Record) again = record_file_read(file, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(again->events->len, ==, record->events->len);
    g_assert_cmpmem(again->places, sizeof again->places, record->places, sizeof record->places);
}
