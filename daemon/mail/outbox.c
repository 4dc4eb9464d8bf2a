#include "daemon/mail/outbox.h"

#include <time.h>

#include "daemon/club/mail_care.h"
#include "daemon/club/mail_wait.h"
#include "daemon/core/log.h"
#include "daemon/mail/envelope.h"
#include "daemon/mail/post/maildir.h"
#include "daemon/mail/servers.h"
#include "db/game.h"
#include "db/invitation.h"
#include "db/mail_queue.h"
#include "db/timer.h"

enum { LOOK_AHEAD = 200, GIVE_UP_AFTER = 5 * DAY };

/* With this many requests during one mail the club is busy, and mail gets a twentieth of a core. */
enum { BUSY_REQUESTS = 16, REST_TO_WORK = 19, LONGEST_YIELD = G_USEC_PER_SEC / 4 };

struct Outbox {
    Club *club;
    Smtp *smtp; /* NULL for the Maildir */
    Time down_since, resume_at;
    /* A mail that went out while its outcome could not be stored must not go again and again. */
    Id sent_unrecorded;
};

/* The next mail to send, and the overtaken ones that came before it. */
typedef struct {
    GArray *overtaken;
    Mail *mail;
    char *to, *trouble;
    GBytes *mime;
    SendResult result;
    Time began; /* the try, or 0 if there was none */
    bool bad_address;
} Round;

static void round_clear(Round *round)
{
    g_array_unref(round->overtaken);
    g_clear_pointer(&round->mail, mail_free);
    g_free(round->to);
    g_free(round->trouble);
    g_bytes_unref(round->mime);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Round, round_clear)

Outbox *outbox_new(Club *club)
{
    Outbox *outbox = g_new0(Outbox, 1);
    outbox->club = club;
    outbox->smtp = servers_smtp(club->settings);
    Act act = act_begin(club, 0);
    db_timer_set(act.db, TIDY_MAIL_TIMER, 0, act.now);
    act_end(&act, true, NULL);
    return outbox;
}

void outbox_free(Outbox *outbox)
{
    g_clear_pointer(&outbox->smtp, smtp_free);
    g_free(outbox);
}

void outbox_interrupt(Outbox *outbox)
{
    if (outbox->smtp)
        smtp_abort(outbox->smtp);
}

static bool is_overtaken(Db *db, const Mail *mail)
{
    if (!mail->perishable)
        return false;
    if (!mail->game) {
        json_auto_t *invitation = db_invitation(db, mail->invitation);
        return field_text(invitation, "outcome");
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
    MailHabits habits = db_mail_habits(db, mail->member);
    return !habits.reachable || (habits.pause && mail->urgency != URGENCY_ALWAYS) ||
           (habits.habit == HABIT_NONE && mail->perishable && mail->urgency == URGENCY_NONE);
}

static void compose(Reading *reading, Round *round)
{
    reading->asker = round->mail->member;
    g_autoptr(GError) error = NULL;
    g_autoptr(Draft) draft = draft_write(reading, round->mail, &error);
    if (draft) {
        round->to = g_strdup(draft->member->email);
        round->mime = envelope_seal(reading->club, round->mail, draft);
    } else {
        round->result = SEND_LATER;
        round->trouble = words_for_error(&(Locale){LANGUAGE_EN}, error);
    }
}

static bool prepare(Outbox *outbox, Round *round)
{
    g_auto(Reading) reading = reading_begin(outbox->club, 0);
    json_auto_t *due = db_mail_due(reading.db, reading.now, LOOK_AHEAD);
    EACH_ITEM(row, due) {
        g_autoptr(Mail) mail = db_mail(reading.db, field_int(row, "id"));
        if (!mail)
            break;
        if (is_overtaken(reading.db, mail) || is_unwanted(reading.db, mail)) {
            g_array_append_val(round->overtaken, mail->id);
            continue;
        }
        round->mail = g_steal_pointer(&mail);
        compose(&reading, round);
        break;
    }
    return reading_end(&reading, NULL) && (round->mail || round->overtaken->len);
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

static void send_mail(Outbox *outbox, Round *round)
{
    round->began = club_now(outbox->club);
    round->result = outbox->smtp ? smtp_send(outbox->smtp, outbox->club->settings->mail.from,
                                             round->to, round->mime, &round->trouble)
                                 : store_in_maildir(outbox->club, round);
    round->bad_address = round->result == SEND_NEVER && !smtp_would_not_relay(outbox->smtp);
    log_event("mail %" G_GINT64_FORMAT " (%s) to member %" G_GINT64_FORMAT ": %s", round->mail->id,
              round->mail->kind, round->mail->member, round->trouble ? round->trouble : "sent");

    /* While the server is down, every mail would fail alike, so all of them wait. */
    Time now = club_now(outbox->club);
    if (round->result != SEND_SERVER_DOWN) {
        outbox->down_since = 0;
        return;
    }
    outbox->down_since = outbox->down_since ? outbox->down_since : now;
    outbox->resume_at = now + CLAMP((now - outbox->down_since) / 4, 1, MINUTE);
}

/* Each wait is half the mail's age, so the tries thin out. */
static void record_try(Act *act, const Round *round)
{
    const Mail *mail = round->mail;
    Time age = act->now - mail->created;
    if (round->result == SEND_DONE)
        db_mail_tried(act->db, mail->id, MAIL_SENT, act->now, round->to, NULL);
    else if (round->result == SEND_NEVER || (round->result == SEND_LATER && age > GIVE_UP_AFTER))
        db_mail_tried(act->db, mail->id, MAIL_FAILED, act->now, round->to, round->trouble);
    else
        db_mail_tried(act->db, mail->id, MAIL_OWED,
                      round->result == SEND_LATER ? act->now + CLAMP(age / 2, 5, HOUR) : act->now,
                      round->to, round->trouble);
}

static void record_consequences(Act *act, const Round *round)
{
    bool down = round->result == SEND_SERVER_DOWN;
    if (round->began)
        club_credit_mail_wait(act, round->began, down);
    if (down)
        db_mail_give_up(act->db, act->now - GIVE_UP_AFTER, act->now, round->trouble);
    if (round->bad_address)
        club_mail_pause(act, round->mail, round->trouble);
}

static bool record(Outbox *outbox, const Round *round)
{
    Act act = act_begin(outbox->club, 0);
    for (guint i = 0; i < round->overtaken->len; i++)
        db_mail_tried(act.db, g_array_index(round->overtaken, Id, i), MAIL_DROPPED, act.now, NULL,
                      NULL);
    if (round->mail)
        record_try(&act, round);
    record_consequences(&act, round);
    if (act_end(&act, true, NULL))
        return true;
    if (round->mail && round->result == SEND_DONE)
        outbox->sent_unrecorded = round->mail->id;
    outbox->resume_at = act.now + 2;
    return false;
}

static gint64 microseconds_of_work(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return used.tv_sec * G_USEC_PER_SEC + used.tv_nsec / 1000;
}

/* It rests between mails. At a low priority it would be kept waiting with a lock in its hands. */
static void yield_to_requests(guint requests, gint64 worked)
{
    if (requests >= BUSY_REQUESTS)
        g_usleep((gulong)MIN(worked * REST_TO_WORK, LONGEST_YIELD));
}

bool outbox_send_next(Outbox *outbox)
{
    g_auto(Round) round = {g_array_new(false, false, sizeof(Id))};
    guint requests = outbox->club->requests;
    gint64 began = microseconds_of_work();
    if (club_now(outbox->club) < outbox->resume_at || !prepare(outbox, &round))
        return false;
    if (round.mime && round.mail->id != outbox->sent_unrecorded)
        send_mail(outbox, &round);
    bool recorded = record(outbox, &round);
    yield_to_requests(outbox->club->requests - requests, microseconds_of_work() - began);
    return recorded;
}
