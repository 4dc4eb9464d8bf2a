#include "daemon/club/outbox.h"

#include "daemon/club/mail.h"
#include "daemon/club/notify.h"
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
static void notify_turns_given_up(WriteTx *tx, Time since)
{
    json_auto_t *games = db_turns_given_up(tx->db, since);
    EACH_ITEM(row, games) {
        g_autoptr(Game) game = game_load(tx->db, field_int(row, "id"), NULL);
        if (game)
            club_notify_turn(tx, game);
    }
}

void club_credit_mail_wait(WriteTx *tx, Time began, bool server_down)
{
    Time down_since = db_downtime_since(tx->db, DOWNTIME_MAIL);
    if (server_down && !down_since) {
        db_downtime_add(tx->db, DOWNTIME_MAIL, began, STILL_GOING);
    } else if (down_since && !server_down) {
        db_downtime_end(tx->db, DOWNTIME_MAIL, tx->now);
        db_clocks_wake_parked(tx->db, tx->now);
        notify_turns_given_up(tx, down_since);
    }
}

static void end_delay(WriteTx *tx, const Mail *mail)
{
    if (db_mail_delay_end(tx->db, mail->id, tx->now))
        db_clocks_wake_parked(tx->db, tx->now);
}

void club_mail_settle(WriteTx *tx, const Mail *mail, MailState state, const char *to,
                      const char *trouble)
{
    db_mail_tried(tx->db, mail->id, state, tx->now, to, trouble);
    end_delay(tx, mail);
}

static gint64 next_wait(const Mail *mail, const Backoff *backoff)
{
    gint64 wait = backoff->first;
    for (int i = 0; i < mail->refusals && wait < backoff->longest; i++)
        wait *= BACKOFF_FACTOR;
    return MIN(wait, backoff->longest);
}

/* Without it, the player thinks that they have moved. */
static bool answers_present_turn(const WriteTx *tx, const Mail *mail)
{
    g_auto(GameRow) game = {0};
    return (mail_is(mail, "preview") || mail_is(mail, "refused")) &&
           db_game(tx->db, mail->game, &game) && !game.ending && game.turn == mail->turn &&
           game.seat[game.on_turn - 1].member == mail->member;
}

/* Perishable mail matters until the outbox finds it overtaken, and a digest's turns are in the next
 * one too. The count of refusals keeps a jump of the system clock from ending a mail. */
static bool still_matters(const WriteTx *tx, const Mail *mail)
{
    gint64 life = mail->urgency != URGENCY_NONE || mail_is(mail, "digest") ? SHORT_LIFE : LONG_LIFE;
    return mail->expires || mail->refusals < FEWEST_REFUSALS || tx->now - mail->created <= life ||
           answers_present_turn(tx, mail);
}

static void fail(WriteTx *tx, const Mail *mail, Blame blame, const char *to, const char *why)
{
    club_mail_settle(tx, mail, MAIL_FAILED, to, why);
    if (blame != BLAME_ADDRESS)
        return;
    Mail tried = *mail;
    tried.sent_to = to ? (char *)to : mail->sent_to;
    club_mail_pause(tx, &tried, why);
}

static void try_later(WriteTx *tx, const Mail *mail, Blame blame, const Backoff *backoff,
                      const char *to, const char *why)
{
    if (blame == BLAME_CLUB)
        db_mail_delay(tx->db, mail->id, tx->now);
    else
        end_delay(tx, mail);
    db_mail_refused(tx->db, mail->id, tx->now + next_wait(mail, backoff), to, why);
}

void club_mail_refused(WriteTx *tx, const Mail *mail, Blame blame, const char *to, const char *why)
{
    if (blame == BLAME_ADDRESS || !still_matters(tx, mail))
        fail(tx, mail, blame, to, why);
    else
        try_later(tx, mail, blame, &AFTER_REFUSAL, to, why);
}

/* A link that signs in or confirms an address isn't kept, so its reader must ask for it anew. */
void club_mail_bounced(WriteTx *tx, const Mail *mail, Blame blame, const char *why)
{
    g_autoptr(Mail) digest = mail->digest ? db_mail(tx->db, mail->digest) : NULL;
    const Mail *whole = digest ? digest : mail;
    if (blame == BLAME_ADDRESS || whole->urgency == URGENCY_ALWAYS || !still_matters(tx, whole)) {
        fail(tx, whole, blame, NULL, why);
    } else if (whole->state == MAIL_SENT || whole->state == MAIL_QUEUED) {
        if (whole->state == MAIL_SENT)
            club_mail_new_links(tx, whole);
        db_mail_bounced(tx->db, whole->id, tx->now, tx->now + next_wait(whole, &AFTER_BOUNCE));
        try_later(tx, whole, blame, &AFTER_BOUNCE, NULL, why);
    }
}
