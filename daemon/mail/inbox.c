#include "daemon/mail/inbox.h"

#include "daemon/core/log.h"
#include "daemon/mail/draft.h"
#include "daemon/mail/reply.h"
#include "db/inbound.h"

static Mail *find_answered(Db *db, const Incoming *incoming)
{
    Mail *mail = NULL;
    for (char **token = incoming->tokens; *token && !mail; token++)
        mail = db_mail_with_token(db, *token);
    if (mail && mail->address) /* whoever has that address need not be the member */
        g_clear_pointer(&mail, mail_free);
    return mail;
}

/* Knowing our own words is what tells them from the member's, however they were quoted. */
static char *typed_in_answer(Reading *reading, const Incoming *incoming, const Mail *answered)
{
    reading->asker = answered->member;
    g_autoptr(Draft) ours = draft_write(reading, answered, true, NULL);
    return incoming_typed(incoming, ours ? ours->text : NULL);
}

static const char *act_on(Act *act, const Incoming *incoming, const Mail *answered,
                          const char *typed)
{
    if (db_inbound_seen(act->db, incoming->identity))
        return "repeat";
    const char *outcome = incoming->kind != INCOMING_REPLY ? "automatic"
                          : answered ? reply_act(act, incoming, answered, typed)
                                     : "no-token";
    db_inbound_add(act->db, incoming->identity, incoming->from, act->member, outcome, act->now);
    return outcome;
}

bool inbox_take(Club *club, const Incoming *incoming, const char **outcome, GError **error)
{
    g_auto(Reading) reading = reading_begin(club, 0);
    g_autoptr(Mail) answered = find_answered(reading.db, incoming);
    g_autofree char *typed = answered && incoming->kind == INCOMING_REPLY
                                 ? typed_in_answer(&reading, incoming, answered)
                                 : NULL;
    if (!reading_end(&reading, error))
        return false;

    Act act = act_begin(club, answered ? answered->member : 0);
    *outcome = act_on(&act, incoming, answered, typed);
    if (!act_end(&act, true, error))
        return false;
    log_event("mail in for member %" G_GINT64_FORMAT ": %s", act.member, *outcome);
    return true;
}
