#include "daemon/mail/out/outbox.h"

#include "daemon/base/log.h"
#include "daemon/club/mail.h"
#include "daemon/club/outbox.h"
#include "daemon/mail/out/composer.h"
#include "daemon/mail/servers.h"
#include "daemon/mail/transport/maildir.h"
#include "daemon/query/mail.h"

enum { STORE_AGAIN_AFTER = 2 };

/* Hosts ban at five refused logins in ten minutes. These waits allow four. */
enum { BAN_WINDOW = 10 * MINUTE, FIRST_LOGIN_WAIT = 30, LOGIN_WAIT = 200 };

/* One pass of the outbox: at most one mail is sent, and then the result is stored. */
typedef struct {
    DueMail due;
    GBytes *mime;
    SendAttempt attempt;
} Round;

struct Outbox {
    Club *club;
    Composer *composer;
    Smtp *smtp; /* NULL for the Maildir */
    /* Microseconds on the monotonic clock, or 0. */
    gint64 down_since, login_refused_at, resume_at;
    /* Nothing more is sent until this one is stored, or a mail would go again and again. */
    Round *unrecorded;
};

static void round_free(Round *round)
{
    g_ptr_array_unref(round->due.obsolete);
    json_decref(round->due.over_limit);
    g_clear_pointer(&round->due.next, mail_free);
    g_free(round->attempt.to);
    g_free(round->attempt.trouble);
    g_bytes_unref(round->mime);
    g_free(round);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Round, round_free)

Outbox *outbox_new(Club *club)
{
    Outbox *outbox = g_new0(Outbox, 1);
    outbox->club = club;
    outbox->composer = composer_new(club);
    outbox->smtp = servers_smtp(club->settings);
    WriteTx tx = write_begin(club, 0);
    club_mail_start_tidying(&tx);
    write_end(&tx, true, NULL);
    return outbox;
}

void outbox_free(Outbox *outbox)
{
    composer_free(outbox->composer);
    g_clear_pointer(&outbox->smtp, smtp_free);
    g_clear_pointer(&outbox->unrecorded, round_free);
    g_free(outbox);
}

void outbox_interrupt(Outbox *outbox)
{
    if (outbox->smtp)
        smtp_abort(outbox->smtp);
}

/* Picks the next mail, and has it and those after it composed. */
static bool pick(Outbox *outbox, DueMail *due)
{
    g_auto(ReadTx) tx = read_begin(outbox->club, 0);
    g_autoptr(GArray) later = g_array_new(false, false, sizeof(Id));
    *due = query_mail_due(&tx, later, composer_look_ahead(outbox->composer));
    composer_order(outbox->composer, &tx, due->next, later);
    return read_end(&tx, NULL);
}

/* NULL if there is nothing to do. */
static Round *prepare(Outbox *outbox)
{
    g_autoptr(Round) round = g_new0(Round, 1);
    const DueMail *due = &round->due;
    Composed composed = {0};
    if (!pick(outbox, &round->due) ||
        (due->next && !composer_take(outbox->composer, due->next->id, &composed)))
        return NULL;
    round->mime = composed.mime;
    round->attempt = (SendAttempt){.to = composed.to, .trouble = composed.trouble};
    bool work = due->next || due->obsolete->len || json_array_size(due->over_limit);
    return work ? g_steal_pointer(&round) : NULL;
}

static SendResult store_in_maildir(const Club *club, Round *round)
{
    g_autofree char *folder = club_path(club, CLUB_MAILBOX);
    g_autofree char *name = maildir_name(round->due.next->created, round->due.next->id);
    g_autoptr(GError) error = NULL;
    if (maildir_write(folder, name, round->mime, &error))
        return SEND_DONE;
    round->attempt.trouble = g_strdup(error->message);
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

static Blame blame_of(SendResult result)
{
    if (result == SEND_NEVER)
        return BLAME_ADDRESS;
    return result == SEND_MAILBOX_FULL ? BLAME_MAILBOX : BLAME_CLUB;
}

static void send_mail(Outbox *outbox, Round *round)
{
    const Mail *mail = round->due.next;
    SendAttempt *attempt = &round->attempt;
    attempt->began = club_now(outbox->club);
    SendResult result = outbox->smtp ? smtp_send(outbox->smtp, outbox->club->settings->mail.from,
                                                 attempt->to, round->mime, &attempt->trouble)
                                     : store_in_maildir(outbox->club, round);
    attempt->sent = result == SEND_DONE;
    attempt->server_down = stops_all_mail(result);
    attempt->blame = blame_of(result);
    log_event("mail %" G_GINT64_FORMAT " (%s) to member %" G_GINT64_FORMAT ": %s", mail->id,
              mail->kind, mail->member, attempt->trouble ? attempt->trouble : "sent");
    plan_next_try(outbox, result);
}

static bool record(Outbox *outbox, const Round *round)
{
    WriteTx tx = write_begin(outbox->club, 0);
    club_outbox_record(&tx, &round->due, &round->attempt);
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
