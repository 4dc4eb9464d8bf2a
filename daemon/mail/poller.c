#include "daemon/mail/poller.h"

#include <errno.h>
#include <unistd.h>

#include "daemon/club/downtime.h"
#include "daemon/core/log.h"
#include "daemon/core/reading.h"
#include "daemon/mail/inbox.h"
#include "daemon/mail/read/spool.h"
#include "daemon/mail/servers.h"
#include "daemon/view/words.h"
#include "db/mail_queue.h"
#include "db/note.h"

#define NOTE_PLACE "mailbox place"

/* A mailbox that refuses one message this often in a row will never give it. */
enum { MOST_REFUSALS = 5, BACKLOG_READ = 28 * DAY };

typedef struct {
    guint32 validity, last;
    Time first_look; /* what came well before that was not sent to the club as we know it */
} Place;

struct Poller {
    Club *club;
    Imap *imap;
    gint64 next; /* monotonic */
    atomic_bool stopping;
    Place place;
    Time horizon; /* what is older is not even fetched */
    int refusals;
};

Poller *poller_new(Club *club)
{
    Poller poller = {club, servers_imap(club->settings)};
    return poller.imap ? g_memdup2(&poller, sizeof poller) : NULL;
}

void poller_free(Poller *poller)
{
    imap_free(poller->imap);
    g_free(poller);
}

void poller_interrupt(Poller *poller)
{
    poller->stopping = true;
    imap_abort(poller->imap);
}

static json_t *mailbox_name(const Club *club)
{
    return json_pack("[s, s?]", club->settings->mail.imap, club->settings->mail.imap_user);
}

static void store_place(Act *act, void *data)
{
    const Place *place = data;
    json_auto_t *json =
        json_pack("{s:o, s:I, s:I, s:I}", "mailbox", mailbox_name(act->club), "validity",
                  (json_int_t)place->validity, "last", (json_int_t)place->last, "first_look",
                  (json_int_t)place->first_look);
    g_autofree char *text = json_text(json, JSON_COMPACT);
    db_note_set(act->db, NOTE_PLACE, text);
}

/* A new or renumbered mailbox is read from its start, but only as far back as we would know a mail
 * that we have acted on, and as there can be replies at all. */
static bool find_place(Poller *poller, guint32 validity, GError **error)
{
    g_auto(Reading) reading = reading_begin(poller->club, 0);
    g_autofree char *text = db_note(reading.db, NOTE_PLACE);
    json_auto_t *stored = text ? json_loads(text, 0, NULL) : NULL;
    json_auto_t *name = mailbox_name(poller->club);
    Place *place = &poller->place;
    *place = (Place){validity, 0, reading.now};
    if (json_equal(json_object_get(stored, "mailbox"), name) &&
        field_int(stored, "validity") == validity)
        *place =
            (Place){validity, (guint32)field_int(stored, "last"), field_int(stored, "first_look")};
    Time first_mail = db_mail_first(reading.db);
    first_mail = first_mail ? MIN(first_mail, place->first_look) : place->first_look;
    poller->horizon = MAX(place->first_look - BACKLOG_READ, first_mail - DAY);
    return reading_end(&reading, error);
}

/* What the club did nothing with stays unread, for whoever else looks in this mailbox. */
static bool is_for_a_person(const char *outcome)
{
    static const char *const OUTCOMES[] = {"not-for-us", "stranger", "set-aside", NULL};
    return g_strv_contains(OUTCOMES, outcome);
}

static bool will_never_come(Poller *poller, const GError *failure)
{
    if (g_error_matches(failure, MAIL_SERVER_ERROR, MAIL_SERVER_REFUSED))
        return ++poller->refusals >= MOST_REFUSALS;
    return g_error_matches(failure, MAIL_SERVER_ERROR, MAIL_SERVER_MESSAGE_GONE);
}

static bool fetch_and_act(Poller *poller, const ImapMessage *message, int fd, GError **error)
{
    g_autoptr(GError) failure = NULL;
    size_t most = message->size > INCOMING_MAX_MESSAGE ? INCOMING_MAX_KEPT : INCOMING_MAX_MESSAGE;
    bool whole = imap_fetch(poller->imap, message->uid, fd, most, &failure);
    if (!whole && will_never_come(poller, failure)) {
        log_event("left message %u in the mailbox: %s", message->uid, failure->message);
        return true;
    }
    if (!whole && !g_error_matches(failure, MAIL_SERVER_ERROR, MAIL_SERVER_MESSAGE_TOO_BIG)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    Place place = poller->place;
    place.last = message->uid;
    Arrival arrival = {.at = message->received,
                       .backlog = message->received && message->received < place.first_look - HOUR,
                       .cut = !whole,
                       .also = store_place,
                       .data = &place};
    const char *outcome = NULL;
    if (!inbox_take_file(poller->club, fd, &arrival, &outcome, error))
        return false;
    if (!is_for_a_person(outcome))
        imap_mark_seen(poller->imap, message->uid, NULL); /* a courtesy: we go by the UID */
    return true;
}

static bool take_message(Poller *poller, const ImapMessage *message, GError **error)
{
    if (message->received && message->received < poller->horizon)
        return true;
    int fd = club_scratch_file(poller->club);
    if (fd < 0)
        return spool_failed(errno, error);
    bool taken = fetch_and_act(poller, message, fd, error);
    close(fd);
    return taken;
}

static bool take_all(Poller *poller, GError **error)
{
    ImapStatus status = {0};
    if (!imap_status(poller->imap, &status, error) ||
        !find_place(poller, status.uid_validity, error))
        return false;
    for (;;) {
        g_autoptr(GArray) messages = imap_list_after(poller->imap, poller->place.last, error);
        if (!messages || !messages->len)
            return messages != NULL;
        for (guint i = 0; i < messages->len; i++) {
            const ImapMessage *message = &g_array_index(messages, ImapMessage, i);
            if (!take_message(poller, message, error))
                return false;
            poller->place.last = message->uid;
            poller->refusals = 0;
        }
    }
}

static void record(Poller *poller, Time began, const GError *failure)
{
    g_autofree char *trouble = failure ? words_for_error(&(Locale){LANGUAGE_EN}, failure) : NULL;
    Act act = act_begin(poller->club, 0);
    g_autofree char *before = db_note(act.db, NOTE_POLL_TROUBLE);
    if (g_strcmp0(before, trouble) != 0)
        log_event("mailbox: %s", trouble ? trouble : "it can be read again");
    db_note_set(act.db, NOTE_POLL_TROUBLE, trouble);
    if (!failure) {
        store_place(&act, &poller->place);
        club_mailbox_polled(&act, began);
    }
    act_end(&act, true, NULL);
}

void poller_work(Poller *poller)
{
    if (g_get_monotonic_time() < poller->next)
        return;
    Time began = club_now(poller->club);
    g_autoptr(GError) failure = NULL;
    take_all(poller, &failure);
    if (!poller->stopping)
        record(poller, began, failure);
    poller->next =
        g_get_monotonic_time() + poller->club->settings->mail.imap_every * G_USEC_PER_SEC;
}
