#include "db/invitation.h"

#include "db/names.h"
#include "db/sql.h"

const char *const INVITATION_STATUSES[] = {"open", "started", "declined", "withdrawn", "expired"};
const char *const GUEST_ANSWERS[] = {NULL, "yes", "no"};

static void read_guests(Db *db, Invitation *invitation)
{
    g_auto(DbCursor) row =
        db_select(db,
                  "SELECT member, name, answer FROM guest LEFT JOIN member ON member.id = member"
                  " WHERE invitation = ? ORDER BY position",
                  DB_INT(invitation->id));
    while (invitation->seats < STORED_SEATS && db_next(&row)) {
        Guest *guest = &invitation->guest[invitation->seats++];
        guest->member = db_take_int(&row);
        guest->name = g_strdup(db_take_text(&row));
        guest->answer = POSITION_IN(GUEST_ANSWERS, db_take_text(&row));
    }
}

Invitation *db_invitation(Db *db, Id id)
{
    g_auto(DbCursor) row = db_select(
        db,
        "SELECT kind, clock, options, host, games, on_points, by_lot, offer, rematch_of, expires,"
        " outcome, game, (SELECT contest_id FROM game WHERE game.id = i.game)"
        " FROM invitation i WHERE id = ?",
        DB_INT(id));
    if (!db_next(&row))
        return NULL;
    Invitation *invitation = g_new0(Invitation, 1);
    invitation->id = id;
    invitation->terms = db_take_terms(&row);
    invitation->host = db_take_int(&row);
    invitation->games = (int)db_take_int(&row);
    invitation->on_points = db_take_int(&row);
    invitation->by_lot = db_take_int(&row);
    invitation->offer = db_take_int(&row);
    invitation->rematch_of = db_take_int(&row);
    invitation->expires = db_take_int(&row);
    invitation->status = POSITION_IN(INVITATION_STATUSES, db_take_text(&row));
    invitation->game = db_take_int(&row);
    invitation->match = db_take_int(&row);
    read_guests(db, invitation);
    return invitation;
}

void invitation_free(Invitation *invitation)
{
    game_terms_clear(&invitation->terms);
    for (int i = 0; i < invitation->seats; i++)
        g_free(invitation->guest[i].name);
    g_free(invitation);
}

const Guest *invitation_guest(const Invitation *invitation, Id member)
{
    for (int i = 0; member && i < invitation->seats; i++)
        if (invitation->guest[i].member == member)
            return &invitation->guest[i];
    return NULL;
}

GArray *db_invitations_open(Db *db, Id member)
{
    return db_ids(db,
                  "SELECT id FROM guest JOIN invitation ON id = invitation"
                  " WHERE member = ? AND outcome IS NULL ORDER BY id",
                  DB_INT(member));
}

GArray *db_offers_for(Db *db, Id member, int most)
{
    return db_ids(db,
                  "SELECT id FROM invitation WHERE offer AND outcome IS NULL AND NOT EXISTS"
                  " (SELECT 1 FROM guest WHERE invitation = id AND member = ?)"
                  " ORDER BY id LIMIT ?",
                  DB_INT(member), DB_INT(most));
}

Id db_rematch_of(Db *db, Id game, int games)
{
    return db_int(db,
                  "SELECT i.id FROM invitation i LEFT JOIN game g ON g.id = i.game"
                  " LEFT JOIN game_match m ON i.games > 1 AND m.id = g.contest_id"
                  " WHERE rematch_of = ? AND i.games = ? AND (outcome IS NULL OR"
                  " (outcome = 'started' AND iif(m.id, m.ended, g.ending) IS NULL))",
                  DB_INT(game), DB_INT(games));
}

GArray *db_recent_opponents(Db *db, Id member, int most)
{
    return db_ids(db,
                  "SELECT member AS id FROM seat WHERE +member != ?1 AND game IN"
                  " (SELECT game FROM seat WHERE member = ?1 ORDER BY game DESC LIMIT 30)"
                  " GROUP BY +member ORDER BY max(game) DESC LIMIT ?2",
                  DB_INT(member), DB_INT(most));
}

Id db_invitation_add(Db *db, const Invitation *row, Time now)
{
    return db_insert(
        db,
        "INSERT INTO invitation (host, kind, options, clock, games, by_lot, offer,"
        " rematch_of, created, expires, on_points) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        DB_INT(row->host), DB_TEXT(row->terms.kind), DB_JSON(row->terms.options),
        DB_TEXT(row->terms.clock), DB_INT(row->games), DB_INT(row->by_lot), DB_INT(row->offer),
        DB_OPTIONAL(row->rematch_of), DB_INT(now), DB_INT(row->expires), DB_INT(row->on_points));
}

void db_invitation_close(Db *db, Id invitation, InvitationStatus status, Id game)
{
    db_run(db, "UPDATE invitation SET outcome = ?, game = ? WHERE id = ?",
           DB_TEXT(INVITATION_STATUSES[status]), DB_OPTIONAL(game), DB_INT(invitation));
}

void db_guest_add(Db *db, Id invitation, int position, Id member)
{
    db_run(db, "INSERT INTO guest (invitation, position, member) VALUES (?, ?, ?)",
           DB_INT(invitation), DB_INT(position), DB_OPTIONAL(member));
}

void db_guest_answer(Db *db, Id invitation, Id member, GuestAnswer answer)
{
    db_run(db, "UPDATE guest SET answer = ? WHERE invitation = ? AND member = ?",
           DB_TEXT(GUEST_ANSWERS[answer]), DB_INT(invitation), DB_INT(member));
}

void db_guest_replace(Db *db, Id invitation, Id from, Id to)
{
    db_run(db,
           "UPDATE guest SET member = ?3, answer = NULL WHERE invitation = ?1 AND position ="
           " (SELECT min(position) FROM guest WHERE invitation = ?1 AND member IS ?2)",
           DB_INT(invitation), DB_OPTIONAL(from), DB_OPTIONAL(to));
}
