#include "daemon/club/inbox.h"

#include "db/chat.h"
#include "db/inbound.h"
#include "db/leave.h"
#include "db/mail.h"
#include "db/mail_queue.h"
#include "db/member.h"
#include "db/note.h"
#include "db/past_member.h"

enum { CHAT_REMEMBERED = 100 };

bool club_inbox_has(WriteTx *tx, const char *identity)
{
    return db_inbound_seen(tx->db, identity);
}

void club_inbox_add(WriteTx *tx, const char *identity, const char *from, const char *outcome,
                    GBytes *message)
{
    g_autoptr(Member) member = db_member(tx->db, tx->member);
    if (member && member->standing == STANDING_ERASED) { /* by this very message */
        db_inbound_add(tx->db, identity, "", 0, outcome, tx->arrived);
        return;
    }
    Id id = db_inbound_add(tx->db, identity, from, tx->member, outcome, tx->arrived);
    db_inbound_keep(tx->db, id, message, INBOX_KEEPS);
}

int club_answers_sent(WriteTx *tx, Id member, Id game, const char *sort, int events, Time span)
{
    return db_mail_answers(tx->db, member, game, sort, events, tx->now - span, tx->now + HOUR);
}

bool club_has_said(WriteTx *tx, Id game, int events, const char *text)
{
    json_auto_t *lines = db_chat(tx->db, game, events, G_MAXINT, CHAT_REMEMBERED);
    EACH_ITEM(line, lines)
        if (field_int(line, "member") == tx->member && g_str_equal(field_text(line, "text"), text))
            return true;
    return false;
}

Time club_away_until(WriteTx *tx)
{
    return db_leave_until(tx->db, tx->member, tx->now);
}

bool club_has_member_named(WriteTx *tx, const char *name)
{
    return db_member_named(tx->db, name) != 0;
}

json_t *club_people(WriteTx *tx)
{
    return db_members(tx->db);
}

json_t *club_past_people(WriteTx *tx)
{
    return db_past_members(tx->db);
}

json_t *club_people_at(WriteTx *tx, const char *address)
{
    return db_members_at_address(tx->db, address);
}

json_t *club_people_with_actor(WriteTx *tx)
{
    g_autoptr(Member) member = db_member(tx->db, tx->member);
    return member ? db_members_at_address(tx->db, member->email) : json_array();
}

Time club_close_question(WriteTx *tx, Id mail)
{
    return db_mail_mark_answered(tx->db, mail);
}

Invitation *club_own_invitation(WriteTx *tx, Id id)
{
    return db_invitation(tx->db, id);
}

Game *club_reload_game(WriteTx *tx, const Game *game)
{
    return game_load(tx->db, game->row.id, NULL);
}

void club_probe_set(WriteTx *tx, const char *token, const char *status)
{
    db_probe_set(tx->db, token, status);
}

bool club_probe_is_known(WriteTx *tx, const char *token)
{
    g_autofree char *status = db_probe_status(tx->db, token);
    return status != NULL;
}

void club_mailbox_set_place(WriteTx *tx, bool junk, const char *place)
{
    db_note_set(tx->db, junk ? NOTE_JUNK_PLACE : NOTE_MAILBOX_PLACE, place);
}

bool club_mailbox_set_trouble(WriteTx *tx, const char *trouble)
{
    g_autofree char *before = db_note(tx->db, NOTE_POLL_TROUBLE);
    db_note_set(tx->db, NOTE_POLL_TROUBLE, trouble);
    return g_strcmp0(before, trouble) != 0;
}
