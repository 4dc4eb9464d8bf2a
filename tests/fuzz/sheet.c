/* A spreadsheet: as cells, under a header, as a list of results or members, and as one date. */
#include "daemon/transfer/csv.h"
#include "daemon/transfer/member_list.h"
#include "daemon/transfer/result_list.h"
#include "engine/name.h"
#include "tests/fuzz/fuzz.h"

static const SheetColumn COLUMNS[] = {{"name", 1}, {"email"}, {NULL}};

static void assert_read_back(const json_t *cells)
{
    g_autoptr(GString) sheet = g_string_new("name,email\r\n");
    json_auto_t *pair = json_pack("[s, O]", "ann", json_array_get(cells, 0));
    csv_append_row(sheet, pair);
    g_autoptr(GBytes) file = g_bytes_new(sheet->str, sheet->len);
    json_auto_t *rows = csv_read(file, COLUMNS, NULL);
    g_assert_cmpstr(field_text(json_array_get(rows, 0), "email"), ==,
                    json_string_value(json_array_get(cells, 0)));
}

static void keep_first(json_t *row, void *rows)
{
    if (!json_array_size(rows))
        json_array_append(rows, row);
}

static void read_cells(GBytes *file)
{
    g_autoptr(GError) error = NULL;
    json_auto_t *rows = json_array();
    if (accepted(csv_cells_each(file, keep_first, rows, &error), &error) && json_array_size(rows))
        assert_read_back(json_object_get(json_array_get(rows, 0), "cells"));
}

static void read_members(GBytes *file)
{
    g_autoptr(GError) error = NULL;
    json_auto_t *list = member_list_read(file, &error);
    accepted(list, &error);
    g_autoptr(NameIndex) index = name_index_new(NULL);
    EACH_ITEM(kept, json_object_get(list, "rows")) {
        json_auto_t *row = member_list_row(kept);
        const char *name = field_text(row, "name");
        if (!row)
            continue;
        g_autofree char *look = name_look(name);
        assert_text(look);
        name_index_add(index, name);
    }
}

static void read_columns(GBytes *file)
{
    g_autoptr(GError) error = NULL;
    json_auto_t *rows = csv_read(file, COLUMNS, &error);
    accepted(rows, &error);
    EACH_ITEM(row, rows) {
        assert_text(field_text(row, "name"));
        g_assert_null(strpbrk(field_text(row, "name"), "\r\n"));
    }
}

static void read_results(GBytes *file, DateOrder order)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GTimeZone) zone = g_time_zone_new_offset(3600);
    ListReading how = {"qwirkle", order, zone, 1800000000};
    g_autoptr(ResultList) list = result_list_read(file, &how, &error);
    for (guint i = 0; accepted(list, &error) && i < list->results->len; i++) {
        const ListedResult *result = &g_array_index(list->results, ListedResult, i);
        g_assert_true(result->seats >= 2 && result->seats <= MAX_SEATS);
        g_assert_cmpint(result->ended, <=, how.now);
        for (int seat = 0; seat < result->seats; seat++)
            assert_text(result->players[seat]);
    }
}

static void read_date(const char *text, DateOrder order)
{
    g_autoptr(GError) error = NULL;
    GDate day = {0};
    if (accepted(written_date_read(text, order, &day, &error), &error))
        g_assert_true(g_date_valid(&day));
}

static void fuzz(GBytes *bytes, const char *text)
{
    DateOrder order = (DateOrder)(g_bytes_get_size(bytes) % (DATES_MONTH_FIRST + 1));
    read_cells(bytes);
    read_columns(bytes);
    read_members(bytes);
    read_results(bytes, order);
    read_date(text, order);
}
