#include "daemon/transfer/member_list.h"

#include <stdlib.h>
#include <string.h>

#include "daemon/base/decode.h"
#include "daemon/base/input.h"
#include "daemon/transfer/csv.h"
#include "daemon/transfer/recipients.h"
#include "engine/name.h"
#include "engine/typed/lexicon.h"

static const SheetColumn COLUMNS[] = {{"name"},      {"first"},    {"middle"},   {"infix"},
                                      {"surname"},   {"email", 1}, {"language"}, {"timezone"},
                                      {"organiser"}, {NULL}};

static const char *cell(const json_t *row, const char *key)
{
    const char *text = field_text(row, key);
    return text ? text : "";
}

static void set_text(json_t *row, const char *key, const char *text)
{
    json_object_set_new(row, key, json_string(text));
}

static void set_problem(json_t *row, json_t *problem)
{
    if (json_object_get(row, "problem"))
        json_decref(problem);
    else
        json_object_set_new(row, "problem", problem);
}

static bool has_words(const char *name, const char *part)
{
    g_autofree char *whole = g_strconcat(" ", name, " ", NULL),
                    *words = g_strconcat(" ", part, " ", NULL);
    return strstr(g_strdelimit(whole, ",", ' '), words) != NULL;
}

/* Beside "First name" a column "Name" is the surname, and beside "Surname" it is the first name,
 * unless it holds the whole name already. */
static char *whole_name(const json_t *row)
{
    const char *name = cell(row, "name"), *first = cell(row, "first"), *last = cell(row, "surname");
    bool split = field_text(row, "first") && field_text(row, "surname");
    if (*name && (split || (!*first && !*last) || has_words(name, *first ? first : last)))
        return g_strdup(name);
    g_autofree char *joined = g_strjoin(" ", *first || !*last ? first : name, cell(row, "middle"),
                                        cell(row, "infix"), *last ? last : name, NULL);
    return input_line(joined);
}

/* Takes the address from "Ann <ann@x>" or "mailto:ann@x", and the name if there is none yet. */
static void take_address(json_t *row)
{
    g_autofree char *text = g_strdup(cell(row, "email"));
    char *address = text, *open = strchr(text, '<');
    size_t end = strlen(text);
    while (end && strchr(";,. ", text[end - 1]))
        text[--end] = '\0';
    if (open && text[end - 1] == '>' && strchr(text, '@') > open) {
        *open = text[end - 1] = '\0';
        address = g_strstrip(open + 1);
        if (!*cell(row, "name"))
            set_text(row, "name", g_strstrip(g_strdelimit(text, "\"", ' ')));
    }
    if (g_ascii_strncasecmp(address, "mailto:", strlen("mailto:")) == 0) {
        address += strlen("mailto:");
        address[strcspn(address, "?")] = '\0';
    }
    set_text(row, "email", g_strstrip(address));
}

static void take_language(json_t *row)
{
    g_autofree char *word = name_plain(cell(row, "language"));
    word[strcspn(word, " ")] = '\0';
    Language language = LANGUAGE_EN;
    if (!*cell(row, "language"))
        json_object_del(row, "language");
    else if (language_find(word, &language) ||
             lexicon_spells("cell/this language", word, &language))
        set_text(row, "language", language_code(language));
}

static void take_organiser(json_t *row)
{
    const char *word = cell(row, "organiser");
    bool yes = lexicon_spells("cell/yes", word, NULL);
    if (*word && !yes && !g_str_equal(word, "-") && !lexicon_spells("cell/no", word, NULL))
        set_problem(row, phrase("roll.yes_or_no", "{s:s}", "value", word));
    json_object_set_new(row, "organiser", json_boolean(yes));
}

static void complete(json_t *row)
{
    g_autofree char *name = whole_name(row);
    set_text(row, "name", name);
    take_address(row);
    take_language(row);
    take_organiser(row);
    if (!*cell(row, "timezone"))
        json_object_del(row, "timezone");
    if (!*cell(row, "name"))
        set_problem(row, phrase("roll.no_name", NULL));
    if (*cell(row, "email") && !input_is_address(cell(row, "email")))
        set_problem(row, phrase("member.bad_address", "{s:s}", "address", cell(row, "email")));
}

typedef struct {
    json_t *rows;
    int bad;
    bool no_list; /* a file without a header did not start with an address */
} Reading;

/* As text a row takes a fifth of the memory that it takes as an object. */
static json_t *packed(const json_t *row)
{
    char *text = json_dumps(row, JSON_COMPACT);
    json_t *string = json_string(text);
    free(text);
    return string;
}

json_t *member_list_row(const json_t *kept)
{
    return json_is_string(kept) ? json_loads(json_string_value(kept), JSON_ALLOW_NUL, NULL) : NULL;
}

/* A bad row past those that a refusal shows is kept as a null, which takes no memory. */
static void keep_row(json_t *row, void *data)
{
    Reading *reading = data;
    complete(row);
    bool unshown = json_object_get(row, "problem") && ++reading->bad > PROBLEMS_SHOWN;
    json_array_append_new(reading->rows, unshown ? json_null() : packed(row));
}

static void keep_bare_row(Reading *reading, const json_t *source, const char *name,
                          const char *email, json_t *problem)
{
    json_auto_t *row = json_pack("{s:O, s:s, s:s, s:o*}", "line", json_object_get(source, "line"),
                                 "name", name, "email", email, "problem", problem);
    reading->no_list |= !json_array_size(reading->rows) && !*email;
    if (!reading->no_list)
        keep_row(row, reading);
}

/* Without a header, only these can't be misread: a name beside an address, and "Ann <ann@x>". */
static void keep_bare_rows(json_t *source, void *reading)
{
    const char *name = "";
    size_t names = 0, addresses = 0, bracketed = 0;
    EACH_ITEM(each, json_object_get(source, "cells")) {
        const char *text = json_string_value(each);
        addresses += strchr(text, '@') != NULL;
        bracketed += strchr(text, '<') != NULL;
        if (*text && !strchr(text, '@') && !names++)
            name = text;
    }
    if (!addresses)
        keep_bare_row(reading, source, name, "", phrase("roll.no_address", NULL));
    else if (names > 1 || (names && (addresses > 1 || bracketed)))
        keep_bare_row(reading, source, name, "", phrase("roll.needs_header", NULL));
    else
        EACH_ITEM(each, json_object_get(source, "cells"))
            if (strchr(json_string_value(each), '@'))
                keep_bare_row(reading, source, name, json_string_value(each), NULL);
}

static bool read_bare(GBytes *file, Reading *reading)
{
    g_autofree char *text = text_decode_file(file);
    json_auto_t *recipients = text ? recipients_read(text) : NULL;
    EACH_ITEM(row, recipients)
        keep_row(row, reading);
    return recipients ||
           (csv_cells_each(file, keep_bare_rows, reading, NULL) && json_array_size(reading->rows));
}

json_t *member_list_read(GBytes *file, GError **error)
{
    json_auto_t *rows = json_array(), *unread = json_array();
    Reading reading = {rows};
    g_autoptr(GError) refusal = NULL;
    bool read = csv_each(file, COLUMNS, keep_row, &reading, unread, &refusal);
    if (!read && refusal_is(refusal, "sheet.no_header") && !(read = read_bare(file, &reading)))
        json_object_set_new(refusal_phrase(refusal), "names", json_pack("[s, s]", "name", "email"));
    if (read)
        return json_pack("{s:O, s:O}", "rows", rows, "unread", unread);
    g_propagate_error(error, g_steal_pointer(&refusal));
    return NULL;
}

void member_list_write(GString *sheet, const json_t *members)
{
    json_auto_t *header = json_pack("[s, s, s, s, s, s]", "name", "email", "language", "timezone",
                                    "organiser", "joined");
    csv_append_row(sheet, header);
    EACH_ITEM(member, members) {
        g_autofree char *joined = text_from_time(field_int(member, "joined"));
        json_auto_t *cells =
            json_pack("[s, s, s, s, s, s%]", cell(member, "name"), cell(member, "email"),
                      cell(member, "language"), cell(member, "timezone"),
                      field_flag(member, "organiser") ? "yes" : "no", joined, strcspn(joined, "T"));
        csv_append_row(sheet, cells);
    }
}
