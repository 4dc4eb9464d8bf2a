#include "daemon/mail/out/outbox.h"

#include "daemon/base/log.h"
#include "daemon/club/outbox.h"
#include "daemon/mail/out/envelope.h"
#include "daemon/mail/servers.h"
#include "daemon/mail/transport/maildir.h"
#include "db/game.h"
#include "db/invitation.h"
#include "db/mail_limit.h"
#include "db/mail_preference.h"
#include "db/mail_queue.h"
#include "db/timer.h"

enum { LOOK_AHEAD = 200, STORE_AGAIN_AFTER = 2, WAIT_FOR_LIMIT = 5 * DAY };

/* Hosts ban at five refused logins in ten minutes. These waits allow four. */
enum { BAN_WINDOW = 10 * MINUTE, FIRST_LOGIN_WAIT = 30, LOGIN_WAIT = 200 };

/* The next mail to send, and what was found on the way to it. */
typedef struct {
    GPtrArray *overtaken; /* of Mail */
    MailRank least;       /* what the daily limit still has room for */
    json_t *over_limit;   /* [{id}] of what begins to wait for that limit */
    Mail *mail;
    char *to, *trouble;
    GBytes *mime;
    SendResult result;
    Time began; /* the try, or 0 if there was none */
} Round;

struct Outbox {
    Club *club;
    Smtp *smtp; /* NULL for the Maildir */
    /* Microseconds on the monotonic clock, or 0. */
    gint64 down_since, login_refused_at, resume_at;
    /* Nothing more is sent until this one is stored, or a mail would go again and again. */
    Round *unrecorded;
};

static void round_free(Round *round)
{
    g_ptr_array_unref(round->overtaken);
    json_decref(round->over_limit);
    g_clear_pointer(&round->mail, mail_free);
    g_free(round->to);
    g_free(round->trouble);
    g_bytes_unref(round->mime);
    g_free(round);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Round, round_free)

Outbox *outbox_new(Club *club)
{
    Outbox *outbox = g_new0(Outbox, 1);
    outbox->club = club;
    outbox->smtp = servers_smtp(club->settings);
    WriteTx tx = write_begin(club, 0);
    db_timer_set(tx.db, TIDY_MAIL_TIMER, 0, tx.now);
    write_end(&tx, true, NULL);
    return outbox;
}

void outbox_free(Outbox *outbox)
{
    g_clear_pointer(&outbox->smtp, smtp_free);
    g_clear_pointer(&outbox->unrecorded, round_free);
    g_free(outbox);
}

void outbox_interrupt(Outbox *outbox)
{
    if (outbox->smtp)
        smtp_abort(outbox->smtp);
}

static bool is_overtaken(Db *db, const Mail *mail)
{
    if (!mail->expires)
        return false;
    if (!mail->game) {
        g_autoptr(Invitation) invitation = db_invitation(db, mail->invitation);
        return invitation && invitation->status != INVITATION_OPEN;
    }
    g_auto(GameRow) game = {0};
    return db_game(db, mail->game, &game) && (game.ending || game.turn != mail->turn ||
                                              game.seat[game.on_turn - 1].member != mail->member);
}

/* The member may have lost or paused their address, or stopped their mail, since it was owed. */
static bool is_unwanted(Db *db, const Mail *mail)
{
    if (mail->address)
        return false;
    MailPreferences preferences = db_mail_preferences(db, mail->member);
    return !preferences.reachable || (preferences.pause && mail->urgency != URGENCY_ALWAYS) ||
           (preferences.frequency == PREFER_NONE && mail->expires && mail->urgency == URGENCY_NONE);
}

static void compose(ReadTx *tx, Round *round)
{
    tx->asker = round->mail->member;
    g_autoptr(GError) error = NULL;
    g_autoptr(Draft) draft = draft_write(tx, round->mail, &error);
    if (draft) {
        round->to = g_strdup(draft->member->email);
        round->mime = envelope_seal(tx->club, round->mail, draft);
    } else {
        round->result = SEND_LATER;
        round->trouble = words_for_error(&(Locale){LANGUAGE_EN}, error);
    }
}

/* The last quarter of the limit is kept for turns and sign-ins, and the last twentieth for
 * sign-ins. */
static MailRank least_rank(gint64 sent, gint64 limit)
{
    if (sent >= limit)
        return RANK_NONE;
    if (sent >= limit - limit / 20)
        return RANK_SIGN_IN;
    return sent >= limit - limit / 4 ? RANK_TURN : RANK_OTHER;
}

static json_t *find_due(const ReadTx *tx, Round *round)
{
    gint64 limit = tx->club->settings->mail.daily_limit;
    if (!limit)
        return db_mail_due(tx->db, tx->now, LOOK_AHEAD);
    round->least = least_rank(db_mail_sent_today(tx->db, tx->now), limit);
    round->over_limit = db_mail_newly_over_limit(tx->db, tx->now, round->least, LOOK_AHEAD);
    return db_mail_due_by_rank(tx->db, tx->now, round->least, LOOK_AHEAD);
}

/* NULL if there is nothing to do. */
static Round *prepare(Outbox *outbox)
{
    g_autoptr(Round) round = g_new0(Round, 1);
    round->overtaken = g_ptr_array_new_with_free_func((GDestroyNotify)mail_free);
    g_auto(ReadTx) tx = read_begin(outbox->club, 0);
    json_auto_t *due = find_due(&tx, round);
    EACH_ITEM(row, due) {
        Mail *mail = db_mail(tx.db, field_int(row, "id"));
        if (!mail)
            break;
        if (is_overtaken(tx.db, mail) || is_unwanted(tx.db, mail)) {
            g_ptr_array_add(round->overtaken, mail);
            continue;
        }
        round->mail = mail;
        compose(&tx, round);
        break;
    }
    bool work = round->mail || round->overtaken->len || json_array_size(round->over_limit);
    return read_end(&tx, NULL) && work ? g_steal_pointer(&round) : NULL;
}

static SendResult store_in_maildir(const Club *club, Round *round)
{
    g_autofree char *folder = club_path(club, CLUB_MAILBOX);
    g_autofree char *name = maildir_name(round->mail->created, round->mail->id);
    g_autoptr(GError) error = NULL;
    if (maildir_write(folder, name, round->mime, &error))
        return SEND_DONE;
    round->trouble = g_strdup(error->message);
    return SEND_SERVER_DOWN;
}

static bool stops_all_mail(SendResult result)
{
    return result == SEND_SERVER_DOWN || result == SEND_LOGIN_REFUSED;
}

/* While the server is down, every mail would fail alike, so all of them wait. */
static void plan_next_try(Outbox *outbox, SendResult result)
{
    gint64 now = g_get_monotonic_time();
    if (!stops_all_mail(result)) {
        outbox->down_since = 0;
        return;
    }
    outbox->down_since = outbox->down_since ? outbox->down_since : now;
    gint64 wait = CLAMP((now - outbox->down_since) / G_USEC_PER_SEC / 4, 1, MINUTE);
    if (result == SEND_LOGIN_REFUSED) {
        gint64 last = outbox->login_refused_at;
        wait = last && (now - last) / G_USEC_PER_SEC <= BAN_WINDOW ? LOGIN_WAIT : FIRST_LOGIN_WAIT;
        outbox->login_refused_at = now;
    }
    outbox->resume_at = now + wait * G_USEC_PER_SEC;
}

static void send_mail(Outbox *outbox, Round *round)
{
    round->began = club_now(outbox->club);
    round->result = outbox->smtp ? smtp_send(outbox->smtp, outbox->club->settings->mail.from,
                                             round->to, round->mime, &round->trouble)
                                 : store_in_maildir(outbox->club, round);
    log_event("mail %" G_GINT64_FORMAT " (%s) to member %" G_GINT64_FORMAT ": %s", round->mail->id,
              round->mail->kind, round->mail->member, round->trouble ? round->trouble : "sent");
    plan_next_try(outbox, round->result);
}

static Blame blame_of(SendResult result)
{
    if (result == SEND_NEVER)
        return BLAME_ADDRESS;
    return result == SEND_MAILBOX_FULL ? BLAME_MAILBOX : BLAME_CLUB;
}

static void record_try(WriteTx *tx, const Round *round)
{
    if (round->began)
        club_credit_mail_wait(tx, round->began, stops_all_mail(round->result));
    if (round->result == SEND_DONE)
        db_mail_count_one(tx->db, tx->now);
    /* A bounce can be quicker than this record, and so can whatever drops a mail. */
    g_autoptr(Mail) mail = db_mail(tx->db, round->mail->id);
    if (!mail || mail->refusals != round->mail->refusals)
        return;
    if (round->result == SEND_DONE)
        club_mail_settle(tx, mail, MAIL_SENT, round->to, NULL);
    else if (mail->state != MAIL_QUEUED)
        return;
    else if (stops_all_mail(round->result))
        db_mail_tried(tx->db, mail->id, MAIL_QUEUED, tx->now, round->to, round->trouble);
    else
        club_mail_refused(tx, mail, blame_of(round->result), round->to, round->trouble);
}

static bool record(Outbox *outbox, const Round *round)
{
    WriteTx tx = write_begin(outbox->club, 0);
    for (guint i = 0; i < round->overtaken->len; i++)
        club_mail_settle(&tx, round->overtaken->pdata[i], MAIL_DROPPED, NULL, NULL);
    EACH_ITEM(row, round->over_limit)
        db_mail_delay(tx.db, field_int(row, "id"), tx.now);
    if (round->mail)
        record_try(&tx, round);
    if (round->least > RANK_OTHER)
        db_mail_give_up_other(tx.db, tx.now - WAIT_FOR_LIMIT, tx.now,
                              "It found no room within mail.daily_limit for five days.");
    return write_end(&tx, true, NULL);
}

bool outbox_send_next(Outbox *outbox)
{
    if (g_get_monotonic_time() < outbox->resume_at)
        return false;
    g_autoptr(Round) round = g_steal_pointer(&outbox->unrecorded);
    if (!round && (round = prepare(outbox)) && round->mime)
        send_mail(outbox, round);
    if (!round || record(outbox, round))
        return round != NULL;
    outbox->unrecorded = g_steal_pointer(&round);
    outbox->resume_at =
        MAX(outbox->resume_at, g_get_monotonic_time() + (gint64)STORE_AGAIN_AFTER * G_USEC_PER_SEC);
    return false;
}
