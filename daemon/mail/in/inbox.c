#include "daemon/mail/in/inbox.h"

#include <string.h>
#include <unistd.h>

#include "daemon/base/input.h"
#include "daemon/base/log.h"
#include "daemon/base/secret.h"
#include "daemon/club/inbox.h"
#include "daemon/club/mail.h"
#include "daemon/club/outbox.h"
#include "daemon/mail/in/commands/personal_data.h"
#include "daemon/mail/in/new_mail.h"
#include "daemon/mail/in/other_member.h"
#include "daemon/mail/in/parsed_reply.h"
#include "daemon/mail/in/reply.h"
#include "daemon/mail/out/draft.h"
#include "daemon/mail/parse/incoming.h"
#include "daemon/mail/parse/typed.h"
#include "daemon/mail/transport/blame.h"
#include "daemon/query/mail.h"
#include "engine/sha256.h"

enum { MOST_REFERENCES = 8, UNREADABLE_KEPT = 8 * 1024, SIGNATURE_LIFE = DAY };

typedef struct {
    const Incoming *incoming;
    const Arrival *arrival;
    Mail *answered;         /* the mail of ours whose token it has, or NULL */
    GPtrArray *parts;       /* of ParsedReply, if it is a person's reply to that */
    ParsedReply *fresh;     /* if it is a person's mail without a token */
    char *from_unconfirmed; /* what was typed by a would-be member, or at a new address */
    bool ours;              /* it is that very mail, come back */
    json_t *other_member;   /* who sent it, if that is a member but not the token's owner */
    GError *unreadable;     /* why its text could not be read, or NULL */
} Message;

static void message_clear(Message *message)
{
    g_clear_pointer(&message->answered, mail_free);
    g_clear_pointer(&message->parts, g_ptr_array_unref);
    g_clear_pointer(&message->fresh, parsed_reply_free);
    g_free(message->from_unconfirmed);
    json_decref(message->other_member);
    g_clear_error(&message->unreadable);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Message, message_clear)

static Mail *find_answered(ReadTx *tx, const Incoming *incoming)
{
    Mail *mail = NULL;
    for (char **token = incoming->tokens; *token && !mail; token++)
        mail = query_mail_with_token(tx, *token);
    return mail;
}

static bool is_ours(ReadTx *tx, const Incoming *incoming)
{
    g_autofree char *token = g_strndup(incoming->message_id, strcspn(incoming->message_id, "@"));
    g_autoptr(Mail) mail = query_mail_with_token(tx, token);
    return mail != NULL;
}

/* The member may have chosen another language since the mail went out. */
static char *text_as_sent(ReadTx *tx, const Mail *mail, const Incoming *reply)
{
    char *best = draft_text(tx, mail, NULL);
    double share = incoming_share_quoted(reply, best);
    for (Language language = 0; share < 0.5 && language < LANGUAGES; language++) {
        g_autofree char *text = draft_text(tx, mail, language_code(language));
        double quoted = incoming_share_quoted(reply, text);
        if (quoted > share) {
            g_free(best);
            best = g_steal_pointer(&text);
            share = quoted;
        }
    }
    return best;
}

/* After a yes to what another member wrote, that is read as the owner's own reply. */
static void read_confirmed_text(ReadTx *tx, Message *message)
{
    g_autofree char *text =
        message->parts->len == 1 ? other_member_confirmed(message->parts->pdata[0]) : NULL;
    if (!text)
        return;
    g_ptr_array_unref(message->parts);
    message->parts = parse_reply_parts(tx, message->answered, text);
}

/* The answered mail is rendered again, so that its quoted text can be told from what was typed. */
static void read_message(ReadTx *tx, Message *message)
{
    const Incoming *incoming = message->incoming;
    message->ours = is_ours(tx, incoming);
    const Mail *answered = message->answered = find_answered(tx, incoming);
    if (message->ours || incoming->kind != INCOMING_REPLY)
        return;
    if (!answered) {
        message->fresh = new_mail_read(incoming);
        return;
    }
    if (mail_is(answered, "join-confirm") || new_address_is_asked(answered)) {
        g_autofree char *sent = text_as_sent(tx, answered, incoming);
        message->from_unconfirmed = incoming_typed(incoming, sent);
    }
    /* A mail that went to an unconfirmed address may have reached a stranger, so a reply to it does
     * nothing else in a member's name. */
    if (answered->address)
        return;
    tx->asker = answered->member;
    g_autofree char *ours = text_as_sent(tx, answered, incoming);
    g_autofree char *typed = incoming_typed(incoming, ours);
    g_autofree char *whole = *incoming->html ? g_strdup(typed) : unwrap_sentences(typed);
    message->parts = parse_reply_parts(tx, answered, message->arrival->cut ? "" : whole);
    if (message->arrival->cut)
        spool_fits(G_MAXINT64, INCOMING_RAW, &message->unreadable);
    else
        incoming_check_readable(incoming, typed, &message->unreadable);
    message->other_member = query_other_member_at(tx, incoming->from, answered->member);
    if (!message->other_member)
        read_confirmed_text(tx, message);
}

static json_t *thread_of(const Incoming *incoming)
{
    json_t *ids = json_array();
    guint count = g_strv_length(incoming->references);
    for (guint i = count - MIN(count, MOST_REFERENCES); i < count; i++)
        json_array_append_new(ids, json_string(incoming->references[i]));
    if (*incoming->message_id)
        json_array_append_new(ids, json_string(incoming->message_id));
    return ids;
}

/* A bounce is trusted only if it holds the token of a mail that we sent. */
static const char *act_on_bounce(WriteTx *tx, const Message *message)
{
    const Incoming *bounce = message->incoming;
    const Mail *mail = message->answered;
    if (!mail)
        return "stray-bounce";
    const char *why =
        *bounce->diagnostic ? bounce->diagnostic : "It bounced, with no reason given.";
    club_mail_bounced(tx, mail, blame_for(bounce->diagnostic, bounce->permanent), why);
    return "bounce";
}

static const char *act_on_reply(WriteTx *tx, const Message *message)
{
    json_auto_t *thread = thread_of(message->incoming);
    if (message->parts)
        return reply_act(tx, message->parts, thread, message->other_member, message->unreadable);
    if (message->from_unconfirmed && new_address_is_asked(message->answered))
        return new_address_take_answer(tx, message->answered, message->from_unconfirmed, thread);
    if (message->from_unconfirmed)
        return new_mail_apply(tx, message->answered, message->from_unconfirmed);
    return message->fresh ? new_mail_act(tx, message->incoming->from, message->fresh, thread)
                          : "nothing";
}

static bool record_status(WriteTx *tx, const char *token, const char *status)
{
    bool known = club_probe_is_known(tx, token);
    if (known && status)
        club_probe_set(tx, token, status);
    return known;
}

/* A mail program copies a mail's References and Message-ID into its reply, so a probe is judged by
 * those. The token at the end of its subject only tells that it came. */
bool inbox_record_probe(WriteTx *tx, const Incoming *incoming)
{
    g_autofree char *bounced = g_strdup_printf("It bounced (%s).", incoming->diagnostic);
    const char *status = incoming->kind == INCOMING_DELAY    ? NULL
                         : incoming->kind == INCOMING_BOUNCE ? bounced
                                                             : PROBE_ARRIVED;
    for (char **token = incoming->tokens; *token; token++)
        if (record_status(tx, *token, status))
            return true;
    if (incoming->kind != INCOMING_AUTO_REPLY)
        return false;
    g_autofree char *in_id = g_strndup(incoming->message_id, strcspn(incoming->message_id, "@"));
    const char *last_word = strrchr(incoming->subject, ' ');
    return record_status(tx, in_id, PROBE_ARRIVED) ||
           (last_word && record_status(tx, last_word + 1, PROBE_STRIPPED));
}

static const char *act_on(WriteTx *tx, const Message *message)
{
    IncomingKind kind = message->incoming->kind;
    if (inbox_record_probe(tx, message->incoming))
        return "probe";
    if (kind == INCOMING_BOUNCE)
        return act_on_bounce(tx, message);
    if (kind != INCOMING_REPLY)
        return kind == INCOMING_AUTO_REPLY ? "automatic" : incoming_kind_name(kind);
    return act_on_reply(tx, message);
}

/* A member may read the same mailbox that we poll, so our own mail in it is left alone.
 */
static const char *store(WriteTx *tx, const Message *message, const char *given)
{
    if (message->ours || (message->arrival->needs_token && !message->answered))
        return "not-for-us";
    if (club_inbox_has(tx, message->incoming->identity))
        return "repeat";
    const char *outcome = given ? given : act_on(tx, message);
    club_inbox_add(tx, message->incoming->identity, message->incoming->from, outcome,
                   message->incoming->kept);
    return outcome;
}

/* `outcome` may be given already. */
static bool commit(Club *club, const Message *message, const char **outcome, GError **error)
{
    const Arrival *arrival = message->arrival;
    WriteTx tx = write_begin(club, message->answered ? message->answered->member : 0);
    tx.arrived = arrival->at ? MIN(arrival->at, tx.now) : tx.now;
    *outcome = store(&tx, message, *outcome);
    write_within_share(&tx, NULL); /* a message is stored whatever mail it causes */
    if (arrival->also)
        arrival->also(&tx, arrival->data);
    if (!write_end(&tx, true, error))
        return false;
    log_event("mail in for member %" G_GINT64_FORMAT ": %s", tx.member, *outcome);
    return true;
}

static bool take(Club *club, const Incoming *incoming, const Arrival *arrival, const char **outcome,
                 GError **error)
{
    g_auto(Message) message = {incoming, arrival};
    g_auto(ReadTx) tx = read_begin(club, 0);
    read_message(&tx, &message);
    *outcome = NULL;
    return read_end(&tx, error) && commit(club, &message, outcome, error);
}

bool inbox_take(Club *club, const Incoming *incoming, const char **outcome, GError **error)
{
    return take(club, incoming, &(Arrival){0}, outcome, error);
}

static bool set_aside(Club *club, int fd, const Arrival *arrival, const char **outcome,
                      GError **error)
{
    char start[UNREADABLE_KEPT];
    ssize_t size = pread(fd, start, sizeof start, 0);
    g_autoptr(GBytes) kept = g_bytes_new(start, (gsize)MAX(size, 0));
    g_autofree char *identity = sha256_hex(start, g_bytes_get_size(kept));
    Incoming unread = {.from = "", .identity = identity, .kept = kept};
    *outcome = "set-aside";
    return commit(club, &(Message){&unread, arrival}, outcome, error);
}

/* A retry may carry the first try's timestamp, and the last comes after about eight hours. */
bool inbox_check_signature(Club *club, const Incoming *incoming, GError **error)
{
    const char *key = club->settings->inbound.mailgun_key;
    if (!key)
        return true;
    g_autofree char *text = g_strconcat(incoming->timestamp, incoming->token, NULL);
    g_autofree char *expected = secret_sign(key, text);
    Time age = club_now(club) - input_count(incoming->timestamp);
    return (secret_equal(expected, incoming->signature) && ABS(age) <= SIGNATURE_LIFE) ||
           refuse(error, REFUSED_NOT_SIGNED_IN, "post.bad_signature", NULL);
}

bool inbox_take_file(Club *club, int fd, const Arrival *arrival, const char **outcome,
                     GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(Incoming) incoming =
        incoming_read(fd, arrival->format, arrival->content_type, &failure);
    if (incoming)
        return (arrival->format != INCOMING_MAILGUN ||
                inbox_check_signature(club, incoming, error)) &&
               take(club, incoming, arrival, outcome, error);
    /* A webhook that points at the wrong route must go on retrying, or all its mail is lost. */
    if (failure->code != REFUSED_UNREADABLE || refusal_is(failure, "incoming.wrong_format")) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    log_event("a mail is set aside: %s", failure->message);
    return set_aside(club, fd, arrival, outcome, error);
}
