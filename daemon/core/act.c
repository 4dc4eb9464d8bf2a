#include "daemon/core/act.h"

#include "daemon/core/log.h"
#include "daemon/core/writer.h"
#include "db/member.h"

Act act_begin(Club *club, Id member)
{
    Db *db = writer_enter(club->writer);
    Time now = club_now(club);
    return (Act){club, db, member, now, now};
}

bool act_end(Act *act, bool done, GError **error)
{
    act->db = NULL;
    g_autofree char *failure = writer_leave(act->club->writer, done);
    if (!failure)
        return done;
    log_event("cannot store: %s", failure);
    g_clear_error(error);
    return refuse(error, REFUSED_CANNOT_STORE, "club.cannot_store", NULL);
}

void act_part_begin(Act *act)
{
    db_savepoint(act->db);
}

bool act_part_end(Act *act, bool done)
{
    if (done)
        db_savepoint_keep(act->db);
    else
        db_savepoint_undo(act->db);
    return done;
}

bool act_needs_organiser(const Act *act, GError **error)
{
    g_autoptr(Member) member = db_member(act->db, act->member);
    if (!act->member || (member && member->organiser))
        return true;
    return refuse(error, REFUSED_FORBIDDEN, "club.organisers_only", NULL);
}
