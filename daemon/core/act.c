#include "daemon/core/act.h"

#include "daemon/core/log.h"
#include "daemon/core/writer.h"
#include "db/member.h"

/* Takes over `failure`. */
static bool was_stored(char *failure, GError **error)
{
    if (!failure)
        return true;
    log_event("cannot store: %s", failure);
    g_free(failure);
    g_clear_error(error);
    return refuse(error, REFUSED_CANNOT_STORE, "club.cannot_store", NULL);
}

Act act_begin(Club *club, Id member)
{
    Time arrived = club_now(club);
    Db *db = writer_enter(club->writer);
    Time now = club_now(club);
    return (Act){club, db, member, now, MIN(arrived, now)};
}

bool act_end(Act *act, bool done, GError **error)
{
    done = done && act_within_share(act, error);
    act->db = NULL;
    return was_stored(writer_leave(act->club->writer, done), error) && done;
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

bool act_within_share(Act *act, GError **error)
{
    Time until = act->over_share_until;
    act->over_share_until = 0;
    return !until || refuse(error, REFUSED_TOO_OFTEN, "post.over_share", "{s:o}", "until",
                            phrase_time(until));
}

bool act_needs_organiser(Act *act, GError **error)
{
    g_autoptr(Member) member = db_member(act->db, act->member);
    act->as_organiser = member && member->organiser;
    if (!act->member || act->as_organiser)
        return true;
    return refuse(error, REFUSED_FORBIDDEN, "club.organisers_only", NULL);
}
