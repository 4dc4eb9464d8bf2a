#include "daemon/club/mail_wait.h"

#include "daemon/club/mail_care.h"
#include "daemon/club/owe.h"
#include "db/clock.h"
#include "db/downtime.h"
#include "db/game.h"

/* The wait before the next try. Sending what will bounce costs reputation, so that is slower. */
typedef struct {
    gint64 first, longest;
} Backoff;
static const Backoff AFTER_REFUSAL = {5, HOUR}, AFTER_BOUNCE = {30, 6 * HOUR};

enum { BACKOFF_FACTOR = 3, FEWEST_REFUSALS = 10, SHORT_LIFE = 5 * DAY, LONG_LIFE = 30 * DAY };

/* Their clocks run again, so their players must hear of it. */
static void owe_turns_given_up(Act *act, Time since)
{
    json_auto_t *games = db_turns_given_up(act->db, since);
    EACH_ITEM(row, games) {
        g_autoptr(Game) game = game_load(act->db, field_int(row, "id"), NULL);
        if (game)
            club_owe_turn(act, game);
    }
}

void club_credit_mail_wait(Act *act, Time began, bool server_down)
{
    Time down_since = db_downtime_since(act->db, DOWNTIME_MAIL);
    if (server_down && !down_since) {
        db_downtime_add(act->db, DOWNTIME_MAIL, began, STILL_GOING);
    } else if (down_since && !server_down) {
        db_downtime_end(act->db, DOWNTIME_MAIL, act->now);
        db_clocks_wake_parked(act->db, act->now);
        owe_turns_given_up(act, down_since);
    }
}

static void end_delay(Act *act, const Mail *mail)
{
    if (db_mail_delay_end(act->db, mail->id, act->now))
        db_clocks_wake_parked(act->db, act->now);
}

void club_mail_settle(Act *act, const Mail *mail, MailState state, const char *to,
                      const char *trouble)
{
    db_mail_tried(act->db, mail->id, state, act->now, to, trouble);
    end_delay(act, mail);
}

static gint64 next_wait(const Mail *mail, const Backoff *backoff)
{
    gint64 wait = backoff->first;
    for (int i = 0; i < mail->refusals && wait < backoff->longest; i++)
        wait *= BACKOFF_FACTOR;
    return MIN(wait, backoff->longest);
}

/* Without it, the player thinks that they have moved. */
static bool answers_present_turn(const Act *act, const Mail *mail)
{
    g_auto(GameRow) game = {0};
    return (mail_is(mail, "preview") || mail_is(mail, "refused")) &&
           db_game(act->db, mail->game, &game) && !game.ending && game.turn == mail->turn &&
           game.seat[game.on_turn - 1].member == mail->member;
}

/* Perishable mail matters until the outbox finds it overtaken, and a digest's turns are in the next
 * one too. The count of refusals keeps a jump of the system clock from ending a mail. */
static bool still_matters(const Act *act, const Mail *mail)
{
    gint64 life = mail->urgency != URGENCY_NONE || mail_is(mail, "digest") ? SHORT_LIFE : LONG_LIFE;
    return mail->perishable || mail->refusals < FEWEST_REFUSALS ||
           act->now - mail->created <= life || answers_present_turn(act, mail);
}

static void fail(Act *act, const Mail *mail, Blame blame, const char *to, const char *why)
{
    club_mail_settle(act, mail, MAIL_FAILED, to, why);
    if (blame != BLAME_ADDRESS)
        return;
    Mail tried = *mail;
    tried.sent_to = to ? (char *)to : mail->sent_to;
    club_mail_pause(act, &tried, why);
}

static void try_later(Act *act, const Mail *mail, Blame blame, const Backoff *backoff,
                      const char *to, const char *why)
{
    if (blame == BLAME_CLUB)
        db_mail_delay(act->db, mail->id, act->now);
    else
        end_delay(act, mail);
    db_mail_refused(act->db, mail->id, act->now + next_wait(mail, backoff), to, why);
}

void club_mail_refused(Act *act, const Mail *mail, Blame blame, const char *to, const char *why)
{
    if (blame == BLAME_ADDRESS || !still_matters(act, mail))
        fail(act, mail, blame, to, why);
    else
        try_later(act, mail, blame, &AFTER_REFUSAL, to, why);
}

/* A link that signs in or confirms an address isn't kept, so its reader must ask for it anew. */
void club_mail_bounced(Act *act, const Mail *mail, Blame blame, const char *why)
{
    g_autoptr(Mail) digest = mail->digest ? db_mail(act->db, mail->digest) : NULL;
    const Mail *whole = digest ? digest : mail;
    if (blame == BLAME_ADDRESS || whole->urgency == URGENCY_ALWAYS || !still_matters(act, whole)) {
        fail(act, whole, blame, NULL, why);
    } else if (whole->state == MAIL_SENT || whole->state == MAIL_OWED) {
        if (whole->state == MAIL_SENT)
            club_mail_new_links(act, whole);
        db_mail_bounced(act->db, whole->id, act->now, act->now + next_wait(whole, &AFTER_BOUNCE));
        try_later(act, whole, blame, &AFTER_BOUNCE, NULL, why);
    }
}
