#include "daemon/mail/in/poller.h"

#include <errno.h>
#include <unistd.h>

#include "daemon/base/log.h"
#include "daemon/base/words.h"
#include "daemon/club/downtime.h"
#include "daemon/club/inbox.h"
#include "daemon/mail/in/inbox.h"
#include "daemon/mail/parse/incoming.h"
#include "daemon/mail/servers.h"
#include "daemon/query/mail.h"

/* A message that the mailbox won't hand over may be a move, so it stops the clocks. After
 * HOLDS_CLOCKS it is taken to be damaged: the clocks run again, and it is still tried at each poll.
 */
enum { BACKLOG_READ = 28 * DAY, HOLDS_CLOCKS = 7 * DAY };

/* Hosts ban an address after five refused logins in ten minutes. */
enum { AFTER_REFUSED_LOGIN = 3 * MINUTE };

/* A stop waits for one stretch of listening. After a broken IDLE, the pause before the next login
 * doubles from a second, in case the server breaks each one. */
enum { LISTEN_MS = 200, LONGEST_RECONNECT = 5 * MINUTE };

typedef struct {
    bool junk;
    guint32 validity, last;
    Time first_look;     /* older mail is read only if it has a token */
    GHashTable *refused; /* the set of UIDs up to `last` that are still to be fetched */
} Place;

struct Poller {
    Club *club;
    Imap *imap;
    gint64 next;      /* monotonic */
    gint64 reconnect; /* that pause in seconds, or 0 while IDLE is sound */
    bool has_listened, may_listen;
    json_t *junk_stored; /* so that a junk folder without news costs no write */
    atomic_bool stopping;
    Place place;     /* in the folder that is being read */
    Time horizon;    /* what is older is not even fetched */
    GError *refusal; /* in this poll, of a message that stops the clocks */
};

Poller *poller_new(Club *club)
{
    Poller poller = {club, servers_imap(club->settings)};
    if (!poller.imap)
        return NULL;
    poller.place.refused = g_hash_table_new(NULL, NULL);
    return g_memdup2(&poller, sizeof poller);
}

void poller_free(Poller *poller)
{
    imap_free(poller->imap);
    g_hash_table_unref(poller->place.refused);
    json_decref(poller->junk_stored);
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

static json_t *place_as_json(const Club *club, const Place *place)
{
    json_t *refused = json_array();
    g_autoptr(GList) uids = g_hash_table_get_keys(place->refused);
    for (const GList *uid = uids; uid; uid = uid->next)
        json_array_append_new(refused, json_integer(GPOINTER_TO_UINT(uid->data)));
    return json_pack("{s:o, s:I, s:I, s:I, s:o}", "mailbox", mailbox_name(club), "validity",
                     (json_int_t)place->validity, "last", (json_int_t)place->last, "first_look",
                     (json_int_t)place->first_look, "refused", refused);
}

static void store_place(WriteTx *tx, void *data)
{
    const Place *place = data;
    json_auto_t *json = place_as_json(tx->club, place);
    g_autofree char *text = json_dumps(json, JSON_COMPACT);
    club_mailbox_set_place(tx, place->junk, text);
}

/* A new or renumbered mailbox is read from its start, but only as far back as we would know a mail
 * that we have acted on, and as there can be replies at all. */
static bool find_place(Poller *poller, bool junk, guint32 validity, GError **error)
{
    g_auto(ReadTx) tx = read_begin(poller->club, 0);
    Time first_mail = 0;
    g_autofree char *text = query_mailbox_place(&tx, junk, &first_mail);
    json_auto_t *stored = text ? json_loads(text, 0, NULL) : NULL;
    json_auto_t *name = mailbox_name(poller->club);
    Place *place = &poller->place;
    g_hash_table_remove_all(place->refused);
    *place = (Place){junk, validity, 0, tx.now, place->refused};
    if (json_equal(json_object_get(stored, "mailbox"), name) &&
        field_int(stored, "validity") == validity) {
        place->last = (guint32)field_int(stored, "last");
        place->first_look = MIN(field_int(stored, "first_look"), tx.now);
        EACH_ITEM(uid, json_object_get(stored, "refused"))
            g_hash_table_add(place->refused, GUINT_TO_POINTER(json_integer_value(uid)));
    }
    first_mail = first_mail ? MIN(first_mail, place->first_look) : place->first_look;
    poller->horizon = MAX(place->first_look - BACKLOG_READ, first_mail - DAY);
    return read_end(&tx, error);
}

/* What the club did nothing with stays unread, for whoever else looks in this mailbox. */
static bool is_for_a_person(const char *outcome)
{
    static const char *const OUTCOMES[] = {"not-for-us", "stranger", "set-aside", NULL};
    return g_strv_contains(OUTCOMES, outcome);
}

/* These may be anybody's mail, such as a newsletter, or hold what only a person can answer. */
static bool was_only_noted(const char *outcome)
{
    static const char *const OUTCOMES[] = {"automatic", "delay",        "reaction", "nothing",
                                           "no-token",  "stray-bounce", "repeat",   NULL};
    return g_strv_contains(OUTCOMES, outcome);
}

/* This is for people and for room in the mailbox. We go by the UID, so a failure does no harm. */
static void put_away(Poller *poller, guint32 uid, const char *outcome)
{
    if (is_for_a_person(outcome))
        return;
    if (poller->club->settings->mail.imap_delete && !was_only_noted(outcome))
        imap_delete(poller->imap, uid, NULL);
    else
        imap_mark_seen(poller->imap, uid, NULL);
}

/* A mailbox in trouble may also say that a message is gone. If it is, the next poll won't list it.
 */
static bool concerns_one_message(const GError *failure)
{
    return g_error_matches(failure, MAIL_SERVER_ERROR, MAIL_SERVER_REFUSED) ||
           g_error_matches(failure, MAIL_SERVER_ERROR, MAIL_SERVER_MESSAGE_GONE);
}

static void keep_for_next_poll(Poller *poller, const ImapMessage *message, const GError *failure)
{
    g_hash_table_add(poller->place.refused, GUINT_TO_POINTER(message->uid));
    if (!poller->refusal &&
        (!message->received || message->received > club_now(poller->club) - HOLDS_CLOCKS))
        poller->refusal = g_error_copy(failure);
}

static bool fetch_and_act(Poller *poller, const ImapMessage *message, int fd, GError **error)
{
    g_autoptr(GError) failure = NULL;
    size_t most = message->size > INCOMING_MAX_MESSAGE ? INCOMING_MAX_KEPT : INCOMING_MAX_MESSAGE;
    bool whole = imap_fetch(poller->imap, message->uid, fd, most, &failure);
    if (!whole && concerns_one_message(failure)) {
        keep_for_next_poll(poller, message, failure);
        return true;
    }
    if (!whole && !g_error_matches(failure, MAIL_SERVER_ERROR, MAIL_SERVER_MESSAGE_TOO_BIG)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    bool old = message->received && message->received < poller->place.first_look - HOUR;
    Arrival arrival = {.at = message->received,
                       .needs_token = old || poller->place.junk,
                       .cut = !whole,
                       .also = store_place,
                       .data = &poller->place};
    const char *outcome = NULL;
    if (!inbox_take_file(poller->club, fd, &arrival, &outcome, error))
        return false;
    put_away(poller, message->uid, outcome);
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

static guint32 before_first_wanted(const Place *place)
{
    guint32 before = place->last;
    g_autoptr(GList) uids = g_hash_table_get_keys(place->refused);
    for (const GList *uid = uids; uid; uid = uid->next)
        before = MIN(before, GPOINTER_TO_UINT(uid->data) - 1);
    return before;
}

/* `unlisted` loses each UID that the mailbox still lists. */
static bool take_listed(Poller *poller, GHashTable *unlisted, GError **error)
{
    Place *place = &poller->place;
    for (guint32 after = before_first_wanted(place);;) {
        g_autoptr(GArray) messages = imap_list_after(poller->imap, after, error);
        if (!messages || !messages->len)
            return messages != NULL;
        for (guint i = 0; i < messages->len; i++) {
            const ImapMessage *message = &g_array_index(messages, ImapMessage, i);
            after = message->uid;
            g_hash_table_remove(unlisted, GUINT_TO_POINTER(after));
            if (!g_hash_table_remove(place->refused, GUINT_TO_POINTER(after)) &&
                after <= place->last)
                continue;
            place->last = MAX(place->last, after);
            if (!take_message(poller, message, error))
                return false;
        }
    }
}

/* Returns whether every listed message was tried. Only then may the place be stored as it is. */
static bool take_all(Poller *poller, ImapFolder folder, GError **error)
{
    ImapStatus status = {0};
    imap_use(poller->imap, folder);
    if (!imap_status(poller->imap, &status, error) ||
        !find_place(poller, folder == IMAP_JUNK, status.uid_validity, error))
        return false;
    g_autoptr(GHashTable) unlisted = g_hash_table_new(NULL, NULL);
    g_autoptr(GList) refused = g_hash_table_get_keys(poller->place.refused);
    for (const GList *uid = refused; uid; uid = uid->next)
        g_hash_table_add(unlisted, uid->data);
    if (!take_listed(poller, unlisted, error))
        return false;
    for (const GList *uid = refused; uid; uid = uid->next)
        if (g_hash_table_contains(unlisted, uid->data))
            g_hash_table_remove(poller->place.refused, uid->data);
    return true;
}

static bool take_junk(Poller *poller, GError **error)
{
    if (!take_all(poller, IMAP_JUNK, error))
        return false;
    json_auto_t *place = place_as_json(poller->club, &poller->place);
    if (json_equal(place, poller->junk_stored))
        return true;
    WriteTx tx = write_begin(poller->club, 0);
    store_place(&tx, &poller->place);
    if (!write_end(&tx, true, error))
        return false;
    json_decref(poller->junk_stored);
    poller->junk_stored = json_incref(place);
    return true;
}

/* Returns as take_all does for the main folder, which comes last so that it stays open for IDLE.
 * Trouble with the junk folder doesn't hold up the other. */
static bool take_both(Poller *poller, GError **error)
{
    bool has_junk = false;
    if (!imap_find_junk(poller->imap, &has_junk, error))
        return false;
    g_autoptr(GError) failure = NULL;
    if (has_junk && !take_junk(poller, &failure) && imap_login_refused(poller->imap)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    if (!poller->refusal)
        poller->refusal = g_steal_pointer(&failure);
    return take_all(poller, IMAP_MAIN, error);
}

static void record(Poller *poller, Time began, bool tried_all, const GError *failure)
{
    g_autofree char *trouble = failure ? words_for_error(&(Locale){LANGUAGE_EN}, failure) : NULL;
    WriteTx tx = write_begin(poller->club, 0);
    if (club_mailbox_set_trouble(&tx, trouble))
        log_event("mailbox: %s", trouble ? trouble : "it can be read again");
    if (tried_all)
        store_place(&tx, &poller->place);
    if (failure)
        club_mailbox_failed(&tx, began);
    else
        club_mailbox_polled(&tx, began);
    write_end(&tx, true, NULL);
}

static void poll_again_in(Poller *poller, gint64 seconds)
{
    poller->next = g_get_monotonic_time() + seconds * G_USEC_PER_SEC;
}

static gint64 next_reconnect(Poller *poller)
{
    poller->reconnect = CLAMP(poller->reconnect * 2, 1, LONGEST_RECONNECT);
    return MIN(poller->reconnect, poller->club->settings->mail.imap_every);
}

static void poll_now(Poller *poller)
{
    Time began = club_now(poller->club);
    g_autoptr(GError) failure = NULL;
    bool tried_all = take_both(poller, &failure);
    g_autoptr(GError) refusal = g_steal_pointer(&poller->refusal);
    if (!poller->stopping)
        record(poller, began, tried_all, failure ? failure : refusal);
    gint64 wait = poller->club->settings->mail.imap_every;
    if (failure && poller->has_listened)
        wait = next_reconnect(poller);
    if (imap_login_refused(poller->imap))
        wait = MAX(wait, AFTER_REFUSED_LOGIN);
    poller->may_listen = tried_all;
    poll_again_in(poller, wait);
}

bool poller_work(Poller *poller)
{
    if (g_get_monotonic_time() >= poller->next) {
        poll_now(poller);
        return poller->may_listen;
    }
    ImapWait heard = poller->may_listen ? imap_wait(poller->imap, LISTEN_MS) : IMAP_CANNOT_WAIT;
    poller->has_listened |= heard != IMAP_CANNOT_WAIT;
    if (heard == IMAP_LOST)
        poll_again_in(poller, next_reconnect(poller));
    if (heard == IMAP_NEWS)
        poller->next = poller->reconnect = 0;
    return heard == IMAP_NEWS || heard == IMAP_QUIET;
}
