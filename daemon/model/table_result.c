#include "daemon/model/table_result.h"

#include "daemon/model/variant.h"
#include "db/member.h"

json_t *row_of_member(const json_t *rows, Id member)
{
    EACH_ITEM(row, rows)
        if (field_int(row, "member") == member)
            return row;
    return NULL;
}

bool table_result_has_opponent(const json_t *claim, Id member)
{
    return member != field_int(claim, "entered_by") &&
           row_of_member(json_object_get(claim, "seats"), member);
}

bool table_result_may_be_confirmed_by(Db *db, const json_t *claim, Id member)
{
    g_autoptr(Member) who = db_member(db, member);
    return table_result_has_opponent(claim, member) || (who && who->organiser);
}

bool table_result_is_for_learning(const json_t *claim)
{
    const GameKind *kind = game_kind_find(field_text(claim, "kind"), NULL);
    return kind && variant_is_for_learning(kind, field_text(claim, "variant"));
}

void table_result_add_words(json_t *claim)
{
    const GameKind *kind = game_kind_find(field_text(claim, "kind"), NULL);
    const char *variant = field_text(claim, "variant");
    if (kind)
        json_object_update_new(claim, json_pack("{s:o, s:o?, s:b}", "title", game_kind_title(kind),
                                                "variant_label",
                                                variant ? variant_label(kind, variant) : NULL,
                                                "learning", table_result_is_for_learning(claim)));
}
