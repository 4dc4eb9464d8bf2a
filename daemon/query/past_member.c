#include "daemon/query/past_member.h"

#include "daemon/query/desk.h"
#include "db/member.h"
#include "db/past_member.h"
#include "engine/name.h"

json_t *query_past_members(ReadTx *tx, GError **error)
{
    if (!query_needs_organiser(tx, error))
        return NULL;
    json_auto_t *people = db_members_and_past(tx->db);
    g_autoptr(NameIndex) index = name_index_new(people);
    json_t *past = db_past_members(tx->db);
    EACH_ITEM(member, past)
        json_object_set_new(member, "resembles",
                            name_index_resembling(index, field_text(member, "name")));
    return json_pack("{s:o}", "past_members", past);
}

json_t *query_past_member(ReadTx *tx, Id id, GError **error)
{
    if (!query_needs_organiser(tx, error))
        return NULL;
    json_t *member = db_past_member(tx->db, id);
    if (!member) {
        refuse(error, REFUSED_NOT_FOUND, "past.gone", NULL);
        return NULL;
    }
    json_auto_t *people = db_members_and_past(tx->db), *others = json_array();
    EACH_ITEM(person, people)
        if (field_int(person, "id") != id)
            json_array_append(others, json_object_get(person, "name"));
    g_autoptr(NameIndex) index = name_index_new(people);
    json_object_set_new(member, "resembles",
                        name_index_resembling(index, field_text(member, "name")));
    json_object_set(member, "others", others);
    return member;
}
