#include "daemon/club/member_import.h"

#include "daemon/club/members.h"
#include "daemon/transfer/csv.h"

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
