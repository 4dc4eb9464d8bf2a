/* The cells of a CSV file, on libcsv, and the mark that keeps a cell from being a formula. */
#include "daemon/transfer/csv_grid.h"

#include <csv.h>
#include <string.h>

#include "daemon/base/input.h"
#include "daemon/transfer/csv.h"

static bool looks_like_formula(const char *text)
{
    text += strspn(text, " '\"");
    return *text && strchr("=+-@", *text);
}

/* A spreadsheet that expects another separator starts a cell after each of these. */
static bool may_start_cell(const char *text, const char *at)
{
    return at == text || strchr(";\t\r\n", at[-1]);
}

static char *with_guards(const char *text)
{
    GString *safe = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (may_start_cell(text, at) && looks_like_formula(at))
            g_string_append_c(safe, '\'');
        g_string_append_c(safe, *at);
    }
    return g_string_free(safe, false);
}

static char *without_guards(const char *text)
{
    GString *plain = g_string_new(NULL);
    for (const char *at = text; *at; at++)
        if (*at != '\'' || !may_start_cell(text, at) || !looks_like_formula(at))
            g_string_append_c(plain, *at);
    return g_string_free(plain, false);
}

static void write_text(GString *sheet, const char *text)
{
    g_autofree char *safe = with_guards(text);
    size_t length = strlen(safe), start = sheet->len;
    if (!strpbrk(safe, ",;\"\t\r\n")) {
        g_string_append(sheet, safe);
        return;
    }
    size_t quoted = csv_write(NULL, 0, safe, length);
    g_string_set_size(sheet, start + quoted);
    csv_write(sheet->str + start, quoted, safe, length);
}

void csv_append_row(GString *sheet, const json_t *cells)
{
    EACH_ITEM(cell, cells) {
        if (cell_index)
            g_string_append_c(sheet, ',');
        if (json_is_integer(cell))
            g_string_append_printf(sheet, "%" JSON_INTEGER_FORMAT, json_integer_value(cell));
        else if (json_is_string(cell))
            write_text(sheet, json_string_value(cell));
    }
    g_string_append(sheet, "\r\n");
}

typedef struct {
    RowVisit visit;
    void *data;
    json_t *cells;
    size_t column;
    int line, first_line; /* the one being read, and where its row began */
    bool too_wide;
} Grid;

/* Some programs write ="007" to keep a cell as text. */
static json_t *tidy_cell(const char *raw, size_t size)
{
    bool wrapped = size > 2 && g_str_has_prefix(raw, "=\"") && raw[size - 1] == '"';
    g_autofree char *plain = wrapped ? g_strndup(raw + 2, size - 3) : without_guards(raw);
    g_autofree char *line = input_line(plain);
    g_autofree char *composed = g_utf8_normalize(line, -1, G_NORMALIZE_DEFAULT_COMPOSE);
    return json_string(composed);
}

static void take_cell(void *raw, size_t size, void *data)
{
    Grid *grid = data;
    size_t column = grid->column++;
    json_auto_t *cell = size ? tidy_cell(raw, size) : NULL;
    if (!json_string_length(cell) || (grid->too_wide |= column >= WIDEST_SHEET))
        return;
    json_auto_t *empty = json_string("");
    while (json_array_size(grid->cells) < column)
        json_array_append(grid->cells, empty);
    json_array_append(grid->cells, cell);
}

static void end_row(int ending, void *data)
{
    Grid *grid = data;
    if (json_array_size(grid->cells)) {
        json_auto_t *row = json_pack("{s:i, s:o, s:I}", "line", grid->first_line, "cells",
                                     grid->cells, "width", (json_int_t)grid->column);
        grid->visit(row, grid->data);
        grid->cells = json_array();
    }
    grid->column = 0;
    grid->first_line = grid->line + 1;
}

/* A quote within a line is just a letter. But one that was left open swallows the rows after it,
 * so a row that runs on over a line's end must keep strictly to the rules. */
static bool parse(struct csv_parser *parser, const char *text, Grid *grid)
{
    static const unsigned char LENIENT = CSV_REPALL_NL | CSV_APPEND_NULL;
    static const unsigned char STRICT = LENIENT | CSV_STRICT | CSV_STRICT_FINI;
    for (size_t length = 0; *text && !grid->too_wide; text += length) {
        length = strcspn(text, "\n");
        length += text[length] == '\n';
        csv_set_opts(parser, ++grid->line == grid->first_line ? LENIENT : STRICT);
        if (csv_parse(parser, text, length, take_cell, end_row, grid) != length)
            return false;
    }
    csv_set_opts(parser, STRICT);
    return csv_fini(parser, take_cell, end_row, grid) == 0;
}

bool csv_grid_each(const char *text, char separator, RowVisit visit, void *data, GError **error)
{
    Grid grid = {visit, data, json_array(), .first_line = 1};
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_blk_size(&parser, 64 * 1024);
    bool parsed = parse(&parser, text, &grid);
    if (!parsed)
        refuse(error, REFUSED_UNREADABLE, "sheet.open_quote", "{s:i}", "line", grid.first_line);
    else if (grid.too_wide)
        refuse(error, REFUSED_UNREADABLE, "sheet.too_wide", "{s:i, s:i}", "line", grid.line, "most",
               WIDEST_SHEET);
    csv_free(&parser);
    json_decref(grid.cells);
    return parsed && !grid.too_wide;
}

static void keep_row(json_t *row, void *rows)
{
    json_array_append(rows, row);
}

json_t *csv_grid(const char *text, char separator, GError **error)
{
    json_t *rows = json_array();
    csv_grid_each(text, separator, keep_row, rows, error);
    return rows;
}
