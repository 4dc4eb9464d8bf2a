#include "daemon/core/claim.h"

#include "daemon/core/pool.h"
#include "db/member.h"

bool claim_has_opponent(const json_t *claim, Id member)
{
    return member != field_int(claim, "entered_by") &&
           row_of_member(json_object_get(claim, "seats"), member);
}

bool claim_may_be_confirmed_by(Db *db, const json_t *claim, Id member)
{
    g_autoptr(Member) who = db_member(db, member);
    return claim_has_opponent(claim, member) || (who && who->organiser);
}
