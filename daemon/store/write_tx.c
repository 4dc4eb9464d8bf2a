#include "daemon/store/write_tx.h"

#include "daemon/base/log.h"
#include "daemon/store/writer.h"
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

WriteTx write_begin(Club *club, Id member)
{
    Time arrived = club_now(club);
    Db *db = writer_enter(club->writer);
    Time now = club_now(club);
    return (WriteTx){club, db, member, now, MIN(arrived, now)};
}

bool write_end(WriteTx *tx, bool done, GError **error)
{
    done = done && write_within_share(tx, error);
    tx->db = NULL;
    return was_stored(writer_leave(tx->club->writer, done), error) && done;
}

void write_part_begin(WriteTx *tx)
{
    db_savepoint(tx->db);
}

bool write_part_end(WriteTx *tx, bool done)
{
    if (done)
        db_savepoint_keep(tx->db);
    else
        db_savepoint_undo(tx->db);
    return done;
}

bool write_within_share(WriteTx *tx, GError **error)
{
    Time until = tx->over_share_until;
    tx->over_share_until = 0;
    return !until || refuse(error, REFUSED_TOO_OFTEN, "post.over_share", "{s:o}", "until",
                            phrase_time(until));
}

bool write_needs_organiser(WriteTx *tx, GError **error)
{
    g_autoptr(Member) member = db_member(tx->db, tx->member);
    tx->as_organiser = member && member->organiser;
    if (!tx->member || tx->as_organiser)
        return true;
    return refuse(error, REFUSED_FORBIDDEN, "club.organisers_only", NULL);
}

ReadTx write_as_read(const WriteTx *tx)
{
    return (ReadTx){tx->club, tx->db, tx->member, tx->now};
}
