#include "daemon/transfer/member_list.h"

#include <string.h>

#include "daemon/base/input.h"
#include "daemon/club/desk.h"
#include "daemon/club/member.h"
#include "daemon/transfer/csv.h"
#include "engine/typed/lexicon.h"

static const SheetColumn COLUMNS[] = {{"name"},     {"first"},     {"infix"},
                                      {"surname"},  {"email", 1},  {"language"},
                                      {"timezone"}, {"organiser"}, {NULL}};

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
    g_autofree char *joined = g_strjoin(" ", *first || !*last ? first : name, cell(row, "infix"),
                                        *last ? last : name, NULL);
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
    g_autofree char *word = g_strndup(cell(row, "language"), strcspn(cell(row, "language"), "-_ "));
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
    if (!*cell(row, "email"))
        set_problem(row, phrase("roll.no_address", NULL));
    if (!*cell(row, "name"))
        set_problem(row, phrase("roll.no_name", NULL));
}

static json_t *add_row(json_t *rows, const json_t *source, const char *name, const char *email)
{
    json_t *row = json_pack("{s:O, s:s, s:s}", "line", json_object_get(source, "line"), "name",
                            name, "email", email);
    json_array_append_new(rows, row);
    return row;
}

/* Without a header, only these can't be misread: a name beside an address, and "Ann <ann@x>". */
static void add_bare_rows(json_t *rows, const json_t *source)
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
        add_row(rows, source, name, "");
    else if (names > 1 || (names && (addresses > 1 || bracketed)))
        set_problem(add_row(rows, source, name, ""), phrase("roll.needs_header", NULL));
    else
        EACH_ITEM(each, json_object_get(source, "cells"))
            if (strchr(json_string_value(each), '@'))
                add_row(rows, source, name, json_string_value(each));
}

/* NULL unless it starts with an address, since then its first row is no header. */
static json_t *read_bare(GBytes *file)
{
    json_auto_t *grid = csv_cells(file, NULL), *rows = json_array();
    EACH_ITEM(source, grid)
        add_bare_rows(rows, source);
    return *cell(json_array_get(rows, 0), "email") ? json_incref(rows) : NULL;
}

json_t *member_list_read(GBytes *file, GError **error)
{
    g_autoptr(GError) refusal = NULL;
    json_t *rows = csv_read(file, COLUMNS, &refusal);
    if (!rows && refusal_is(refusal, "sheet.no_header") && !(rows = read_bare(file)))
        json_object_set_new(refusal_phrase(refusal), "names", json_pack("[s, s]", "name", "email"));
    if (!rows)
        g_propagate_error(error, g_steal_pointer(&refusal));
    EACH_ITEM(row, rows)
        complete(row);
    return rows;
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

enum { MOST_SHARERS_SHOWN = 5 };

typedef struct {
    WriteTx *tx;
    bool welcome;
    json_t *added, *known;
} Import;

static gint64 line_that_added(const Import *import, Id member)
{
    EACH_ITEM(row, import->added)
        if (field_int(row, "id") == member)
            return field_int(row, "line");
    return 0;
}

static bool take_namesake(Import *import, json_t *row, const Member *namesake, GError **error)
{
    if (!member_check_address(field_text(row, "email"), error))
        return false;
    if (g_ascii_strcasecmp(namesake->email, field_text(row, "email")) == 0)
        return json_array_append(import->known, row) == 0;
    gint64 earlier = line_that_added(import, namesake->id);
    return refuse(error, REFUSED_BY_RULES, earlier ? "roll.twice" : "roll.clash", "{s:s, s:s, s:I}",
                  "name", namesake->name, "address", namesake->email, "earlier",
                  (json_int_t)earlier);
}

static json_t *names_at(Db *db, const char *email)
{
    json_auto_t *members = db_members_at_address(db, email);
    json_t *names = json_array();
    for (size_t i = 0; i < MIN(json_array_size(members), MOST_SHARERS_SHOWN); i++)
        json_array_append(names, json_object_get(json_array_get(members, i), "name"));
    return names;
}

static bool take_newcomer(Import *import, const json_t *row, GError **error)
{
    WriteTx *tx = import->tx;
    Member wanted = {.name = (char *)field_text(row, "name"),
                     .email = (char *)field_text(row, "email"),
                     .language = (char *)field_text(row, "language"),
                     .timezone = (char *)field_text(row, "timezone"),
                     .organiser = field_flag(row, "organiser")};
    g_autoptr(Member) holder = db_member(tx->db, db_name_holder(tx->db, wanted.name));
    json_auto_t *added = json_pack("{s:o, s:b}", "shares", names_at(tx->db, wanted.email), "past",
                                   holder && !holder->bot);
    Id id = club_member_add(tx, &wanted, error);
    if (!id || (import->welcome && !club_member_welcome(tx, id, error)))
        return false;
    if (wanted.organiser)
        club_journal(tx, phrase("member.appointed", NULL), id, "");
    json_object_update(added, (json_t *)row);
    json_object_set_new(added, "id", json_integer(id));
    return json_array_append(import->added, added) == 0;
}

/* Returns the row's problem, or NULL. */
static json_t *take_row(Import *import, json_t *row)
{
    if (json_object_get(row, "problem"))
        return json_incref(json_object_get(row, "problem"));
    Db *db = import->tx->db;
    g_autoptr(Member) namesake = db_member(db, db_member_named(db, field_text(row, "name")));
    g_autoptr(GError) refusal = NULL;
    if (namesake)
        take_namesake(import, row, namesake, &refusal);
    else
        take_newcomer(import, row, &refusal);
    return refusal ? json_incref(refusal_phrase(refusal)) : NULL;
}

json_t *club_members_import(WriteTx *tx, const json_t *rows, bool welcome, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return NULL;
    json_auto_t *added = json_array(), *known = json_array(), *problems = json_array();
    Import import = {tx, welcome, added, known};
    EACH_ITEM(row, rows) {
        json_t *problem = take_row(&import, row);
        if (problem)
            csv_problem(problems, row, problem);
    }
    if (!csv_check(problems, error))
        return NULL;
    int count = (int)json_array_size(added);
    if (count)
        club_journal(tx, phrase("roll.imported", "{s:i}", "count", count), 0, "");
    return json_pack("{s:O, s:O}", "added", added, "known", known);
}
