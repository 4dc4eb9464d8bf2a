/* Finding a sheet's separator, its header and its columns. */
#include "daemon/transfer/csv.h"

#include <string.h>

#include "daemon/base/decode.h"
#include "daemon/transfer/csv_grid.h"
#include "engine/typed/lexicon.h"

/* The separator and the header are looked for in this much of the file. */
enum { HEAD_BYTES = 32 * 1024, HEAD_ROWS = 50, MOST_COLUMNS = 64 };

static bool starts_with(GBytes *file, const char *magic)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(file, &size);
    return size >= strlen(magic) && memcmp(data, magic, strlen(magic)) == 0;
}

static bool is_workbook(GBytes *file)
{
    return starts_with(file, "PK\x03\x04") || starts_with(file, "\xd0\xcf\x11\xe0") ||
           starts_with(file, "<?xml");
}

static char *text_of(GBytes *file, GError **error)
{
    g_autofree char *text = NULL;
    if (g_bytes_get_size(file) > LARGEST_SHEET)
        refuse(error, REFUSED_TOO_LARGE, "sheet.too_large", "{s:i}", "most", LARGEST_SHEET >> 20);
    else if (is_workbook(file))
        refuse(error, REFUSED_UNREADABLE, "sheet.workbook", NULL);
    else if (starts_with(file, "%PDF") || !(text = text_decode_file(file)))
        refuse(error, REFUSED_UNREADABLE, "sheet.not_text", NULL);
    else if (!text[strspn(text, " \t\n,;")])
        refuse(error, REFUSED_UNREADABLE, "sheet.empty", NULL);
    else
        return g_steal_pointer(&text);
    return NULL;
}

/* The separators to try. Excel's line "sep=;" names the only one, and is blanked. */
static char *take_separators(char *text)
{
    const char *at = text + (*text == '"');
    if (g_ascii_strncasecmp(at, "sep=", 4) != 0 || !at[4] || !strchr(",;\t|:", at[4]))
        return g_strdup(",;\t|");
    char *named = g_strndup(at + 4, 1);
    memset(text, ' ', strcspn(text, "\n"));
    return named;
}

static json_t *head_of(const char *text, char separator)
{
    g_autofree char *head = g_strndup(text, HEAD_BYTES);
    return csv_grid(head, separator, NULL);
}

/* Its letters and digits outside brackets, folded. */
static char *bare(const char *header)
{
    g_autofree char *folded = g_utf8_casefold(header, -1);
    g_autofree char *split = g_utf8_normalize(folded, -1, G_NORMALIZE_ALL);
    GString *letters = g_string_new(NULL);
    bool remark = false;
    for (const char *at = split; *at; at = g_utf8_next_char(at)) {
        remark = *at == '(' || *at == '[' || (remark && *at != ')' && *at != ']');
        if (!remark && g_unichar_isalnum(g_utf8_get_char(at)))
            g_string_append_unichar(letters, g_utf8_get_char(at));
    }
    return g_string_free(letters, false);
}

typedef struct {
    char separator;
    gint64 line;
    size_t width;
    int found;               /* how many of the columns it has */
    int place[MOST_COLUMNS]; /* of each, from 1 */
    int twin[MOST_COLUMNS];  /* another place with just that header */
} Header;

static const char **names_of(const SheetColumn *column)
{
    g_autofree char *list = g_strconcat("column/", column->key, NULL);
    return lexicon_entries(list);
}

static void place_column(Header *header, int column, const SheetColumn *columns, char **cells)
{
    g_autofree const char **names = names_of(&columns[column]);
    for (const char **name = names; *name && !header->place[column]; name++) {
        g_autofree char *wanted = bare(*name);
        for (int i = 0; cells[i]; i++)
            if (g_str_equal(wanted, cells[i]))
                *(header->place[column] ? &header->twin[column] : &header->place[column]) = i + 1;
    }
    header->found += header->place[column] != 0;
}

static Header as_header(const json_t *row, char separator, const SheetColumn *columns)
{
    const json_t *cells = json_object_get(row, "cells");
    Header header = {separator, field_int(row, "line"), (size_t)field_int(row, "width")};
    g_auto(GStrv) folded = g_new0(char *, json_array_size(cells) + 1);
    EACH_ITEM(cell, cells)
        folded[cell_index] = bare(json_string_value(cell));
    for (int column = 0; columns[column].key; column++) {
        g_assert(column < MOST_COLUMNS);
        place_column(&header, column, columns, folded);
    }
    return header;
}

/* The first row that names the most columns. */
static Header find_header(const char *text, const char *separators, const SheetColumn *columns)
{
    Header best = {0};
    for (const char *separator = separators; *separator; separator++) {
        json_auto_t *rows = head_of(text, *separator);
        for (size_t i = 0; i < MIN(json_array_size(rows), HEAD_ROWS); i++) {
            Header header = as_header(json_array_get(rows, i), *separator, columns);
            if (header.found > best.found)
                best = header;
        }
    }
    return best;
}

static bool is_met(const Header *header, const SheetColumn *columns, int need)
{
    for (int column = 0; columns[column].key; column++)
        if (columns[column].need == need && header->place[column])
            return true;
    return false;
}

static json_t *first_name(const SheetColumn *column)
{
    g_autofree const char **names = names_of(column);
    return json_string(*names);
}

/* One name for each need that is not met. */
static json_t *missing_names(const Header *header, const SheetColumn *columns)
{
    json_t *missing = json_array();
    for (int column = 0; columns[column].key; column++) {
        int need = columns[column].need, first = 0;
        while (columns[first].need != need)
            first++;
        if (need && first == column && !is_met(header, columns, need))
            json_array_append_new(missing, first_name(&columns[column]));
    }
    return missing;
}

static bool check_header(const Header *header, const SheetColumn *columns, GError **error)
{
    json_auto_t *missing = missing_names(header, columns);
    if (!header->found)
        return refuse(error, REFUSED_UNREADABLE, "sheet.no_header", "{s:O}", "names", missing);
    if (json_array_size(missing))
        return refuse(error, REFUSED_UNREADABLE, "sheet.no_column", "{s:O, s:I}", "names", missing,
                      "line", (json_int_t)header->line);
    return true;
}

static const char *cell_at(const json_t *row, int place)
{
    const json_t *cells = json_object_get(row, "cells");
    const char *cell = place ? json_string_value(json_array_get(cells, place - 1)) : NULL;
    return cell ? cell : "";
}

static json_t *row_by_keys(const json_t *row, const Header *header, const SheetColumn *columns)
{
    json_t *keyed = json_pack("{s:O}", "line", json_object_get(row, "line"));
    for (int column = 0; columns[column].key; column++) {
        if (!header->place[column])
            continue;
        const char *cell = cell_at(row, header->place[column]);
        const char *twin = cell_at(row, header->twin[column]);
        json_object_set_new(keyed, columns[column].key, json_string(*cell ? cell : twin));
        if (*cell && *twin && !g_str_equal(cell, twin))
            json_object_set_new(keyed, "problem",
                                phrase("sheet.twins", "{s:o, s:s, s:s}", "name",
                                       first_name(&columns[column]), "one", cell, "other", twin));
    }
    if (json_array_size(json_object_get(row, "cells")) > header->width)
        json_object_set_new(keyed, "problem", phrase("sheet.surplus", NULL));
    return keyed;
}

/* Such as a row that was numbered ahead, and never filled in. */
static bool is_unused(const json_t *row, const Header *header, const SheetColumn *columns)
{
    for (int column = 0; columns[column].key; column++)
        if (*cell_at(row, header->place[column]) || *cell_at(row, header->twin[column]))
            return false;
    return json_array_size(json_object_get(row, "cells")) <= header->width;
}

/* That word, and no other letters. */
static bool is_total(const json_t *row)
{
    g_autoptr(GString) letters = g_string_new(NULL);
    EACH_ITEM(cell, json_object_get(row, "cells"))
        for (const char *at = json_string_value(cell); *at; at++)
            if (g_ascii_isalpha(*at))
                g_string_append_c(letters, g_ascii_tolower(*at));
    return lexicon_spells("cell/total", letters->str, NULL);
}

typedef struct {
    const SheetColumn *columns;
    Header header;
    json_t *names;           /* the header's cells, once it has come by */
    bool used[WIDEST_SHEET]; /* which columns hold something */
    RowVisit visit;
    void *data;
} Reading;

static void take_row(json_t *row, void *data)
{
    Reading *reading = data;
    json_t *cells = json_object_get(row, "cells");
    if (field_int(row, "line") == reading->header.line)
        reading->names = json_incref(cells);
    /* Lists that were pasted together repeat their header. */
    if (!reading->names || json_equal(cells, reading->names) ||
        is_unused(row, &reading->header, reading->columns) || is_total(row))
        return;
    EACH_ITEM(cell, cells)
        reading->used[cell_index] |= json_string_length(cell) > 0;
    json_auto_t *keyed = row_by_keys(row, &reading->header, reading->columns);
    reading->visit(keyed, reading->data);
}

static void list_unread(const Reading *reading, json_t *unread)
{
    for (int place = 1; place <= WIDEST_SHEET; place++) {
        bool read = false;
        for (int column = 0; reading->columns[column].key; column++)
            read |= reading->header.place[column] == place || reading->header.twin[column] == place;
        json_t *name = json_array_get(reading->names, (size_t)place - 1);
        if (!read && reading->used[place - 1])
            json_array_append_new(unread, json_string_length(name) ? json_incref(name)
                                                                   : json_sprintf("#%d", place));
    }
}

bool csv_each(GBytes *file, const SheetColumn *columns, RowVisit visit, void *data, json_t *unread,
              GError **error)
{
    g_autofree char *text = text_of(file, error);
    if (!text)
        return false;
    g_autofree char *separators = take_separators(text);
    Reading reading = {columns, find_header(text, separators, columns), .visit = visit,
                       .data = data};
    bool done = check_header(&reading.header, columns, error) &&
                csv_grid_each(text, reading.header.separator, take_row, &reading, error);
    if (done && unread)
        list_unread(&reading, unread);
    json_decref(reading.names);
    return done;
}

static void keep_row(json_t *row, void *rows)
{
    json_array_append(rows, row);
}

json_t *csv_read(GBytes *file, const SheetColumn *columns, GError **error)
{
    json_auto_t *rows = json_array();
    return csv_each(file, columns, keep_row, rows, NULL, error) ? json_incref(rows) : NULL;
}

static int rows_split_by(const char *text, char separator)
{
    json_auto_t *rows = head_of(text, separator);
    int split = 0;
    EACH_ITEM(row, rows)
        split += json_array_size(json_object_get(row, "cells")) > 1;
    return split;
}

bool csv_cells_each(GBytes *file, RowVisit visit, void *data, GError **error)
{
    g_autofree char *text = text_of(file, error);
    if (!text)
        return false;
    g_autofree char *separators = take_separators(text);
    /* A tie goes to the later, since a comma is the likeliest to stand within a cell. */
    char best = *separators;
    for (const char *other = separators + 1; *other; other++)
        if (rows_split_by(text, *other) >= MAX(1, rows_split_by(text, best)))
            best = *other;
    return csv_grid_each(text, best, visit, data, error);
}

/* A problem past the first few is only counted, as a null. */
void csv_problem(json_t *problems, const json_t *row, json_t *problem)
{
    json_auto_t *owned = problem;
    json_array_append_new(problems, json_array_size(problems) >= PROBLEMS_SHOWN
                                        ? json_null()
                                        : phrase("sheet.line", "{s:O, s:O}", "line",
                                                 json_object_get(row, "line"), "problem", owned));
}

bool csv_check(json_t *problems, GError **error)
{
    int count = (int)json_array_size(problems);
    if (!count)
        return true;
    json_t *shown = json_array();
    for (int i = 0; i < MIN(count, PROBLEMS_SHOWN); i++)
        json_array_append(shown, json_array_get(problems, (size_t)i));
    if (count > PROBLEMS_SHOWN)
        json_array_append_new(shown,
                              phrase("sheet.more", "{s:i}", "count", count - PROBLEMS_SHOWN));
    return refuse(error, REFUSED_BY_RULES, "sheet.bad_rows", "{s:i, s:o}", "count", count,
                  "problems", shown);
}
