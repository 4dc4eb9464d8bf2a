#include "daemon/transfer/member_import.h"

#include "daemon/club/desk.h"
#include "daemon/club/member.h"
#include "daemon/transfer/csv.h"
#include "daemon/transfer/member_list.h"
#include "db/import.h"
#include "engine/name.h"

enum { MOST_SHARERS_SHOWN = 5 };

typedef struct {
    WriteTx *tx;
    bool welcome;
    Id id;
    json_t *added, *known, *erased;
    json_t *lines; /* of the added members, by name */
    NameIndex *names;
} Import;

/* A row without an address fits the member of its name, whatever address they have. */
static bool is_at(const Member *member, const json_t *row)
{
    const char *email = field_text(row, "email");
    return !*email || g_ascii_strcasecmp(member->email, email) == 0;
}

static bool take_namesake(Import *import, json_t *row, const Member *namesake, GError **error)
{
    if (is_at(namesake, row))
        return json_array_append(import->known, row) == 0;
    if (!*namesake->email)
        return refuse(error, REFUSED_BY_RULES, "roll.clash_no_address", "{s:s}", "name",
                      namesake->name);
    gint64 earlier = field_int(import->lines, namesake->name);
    return member_check_address(field_text(row, "email"), error) &&
           refuse(error, REFUSED_BY_RULES, earlier ? "roll.twice" : "roll.clash", "{s:s, s:s, s:I}",
                  "name", namesake->name, "address", namesake->email, "earlier",
                  (json_int_t)earlier);
}

static bool take_newcomer(Import *import, const json_t *row, bool past, GError **error)
{
    WriteTx *tx = import->tx;
    Member wanted = {.name = (char *)field_text(row, "name"),
                     .email = (char *)field_text(row, "email"),
                     .language = (char *)field_text(row, "language"),
                     .timezone = (char *)field_text(row, "timezone"),
                     .organiser = field_flag(row, "organiser")};
    json_auto_t *shares = db_names_at_address(tx->db, wanted.email, MOST_SHARERS_SHOWN);
    Id id = club_member_add(tx, &wanted, error);
    if (!id || (import->welcome && *wanted.email && !club_member_welcome(tx, id, error)))
        return false;
    if (wanted.organiser)
        club_journal(tx, phrase("member.appointed", NULL), id, "");
    if (!import->id)
        import->id = db_import_add(tx->db, IMPORT_MEMBERS, tx->now);
    db_import_add_member(tx->db, import->id, id, past);
    json_object_set(import->lines, wanted.name, json_object_get(row, "line"));

    json_t *added =
        json_pack("{s:I, s:O, s:b, s:o}", "id", (json_int_t)id, "shares", shares, "past", past,
                  "resembles", name_index_resembling(import->names, wanted.name));
    json_object_update(added, (json_t *)row);
    name_index_add(import->names, wanted.name);
    return json_array_append_new(import->added, added) == 0;
}

static bool take_row(Import *import, json_t *row, GError **error)
{
    Db *db = import->tx->db;
    const char *name = field_text(row, "name");
    g_autoptr(Member) holder = db_member(db, db_name_holder(db, name));
    if (holder && holder->standing == STANDING_ACTIVE && !holder->bot)
        return take_namesake(import, row, holder, error);
    /* An old list still has those who were erased or renamed since. */
    g_autoptr(Member) former = holder ? NULL : db_member(db, db_former_holder(db, name));
    if (former && former->standing == STANDING_ERASED)
        return json_array_append(import->erased, row) == 0;
    if (former && former->standing == STANDING_ACTIVE && is_at(former, row))
        return json_array_append(import->known, row) == 0;
    return take_newcomer(import, row, holder && !holder->bot, error);
}

json_t *club_members_import(WriteTx *tx, const json_t *list, bool welcome, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return NULL;
    json_auto_t *added = json_array(), *known = json_array(), *erased = json_array();
    json_auto_t *problems = json_array(), *lines = json_object();
    json_auto_t *people = db_members_and_past(tx->db);
    g_autoptr(NameIndex) names = name_index_new(people);
    Import import = {tx, welcome, 0, added, known, erased, lines, names};
    EACH_ITEM(kept, json_object_get(list, "rows")) {
        json_auto_t *row = member_list_row(kept);
        g_autoptr(GError) refusal = NULL;
        if (!row || json_object_get(row, "problem"))
            csv_problem(problems, row, json_incref(json_object_get(row, "problem")));
        else if (!take_row(&import, row, &refusal) && refusal)
            csv_problem(problems, row, json_incref(refusal_phrase(refusal)));
    }
    if (!csv_check(problems, error))
        return NULL;
    int count = (int)json_array_size(added);
    if (count)
        club_journal(tx, phrase("roll.imported", "{s:i}", "count", count), 0, "");
    return json_pack("{s:o?, s:O, s:O, s:O, s:O}", "import",
                     import.id ? json_integer(import.id) : NULL, "added", added, "known", known,
                     "erased", erased, "unread", json_object_get(list, "unread"));
}
