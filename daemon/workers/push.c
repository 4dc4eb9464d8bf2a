/* Posts the queued pushes, one at a time. */
#include "daemon/club/push.h"
#include "daemon/base/log.h"
#include "daemon/base/push_crypto.h"
#include "daemon/query/push.h"
#include "daemon/store/worker.h"

typedef struct {
    Club *club;
    bool has_key;
    gint64 resume_at; /* on the monotonic clock */
    atomic_bool stop;
} Pusher;

/* After a failure the worker rests, so that it doesn't keep a failing database busy. */
static bool store(Pusher *pusher, WriteTx *tx)
{
    enum { STORE_AGAIN_AFTER = 30 };
    if (write_end(tx, true, NULL))
        return true;
    pusher->resume_at = g_get_monotonic_time() + (gint64)STORE_AGAIN_AFTER * G_USEC_PER_SEC;
    return false;
}

static bool make_key(Pusher *pusher)
{
    WriteTx tx = write_begin(pusher->club, 0);
    club_push_make_key(&tx);
    return pusher->has_key = store(pusher, &tx);
}

static void *start(Club *club)
{
    Pusher *pusher = g_new0(Pusher, 1);
    pusher->club = club;
    make_key(pusher);
    return pusher;
}

/* Whom a push service can tell about trouble. Apple refuses a contact at localhost. */
static char *contact_of(const Settings *settings)
{
    const char *url = settings->club.url;
    return url && g_str_has_prefix(url, "https://")
               ? g_strdup(url)
               : g_strconcat("mailto:", settings->mail.from, NULL);
}

static PushResult post(Pusher *pusher, const json_t *push, const json_t *message, const char *key)
{
    const Settings *settings = pusher->club->settings;
    g_autofree char *text = json_dumps(message, JSON_COMPACT), *contact = contact_of(settings);
    g_autoptr(GBytes) body =
        push_encrypt(field_text(push, "p256dh"), field_text(push, "auth"), text);
    g_autofree char *outcome = NULL;
    PushResult result =
        push_post(&(PushRequest){field_text(push, "endpoint"), settings->push.extra_hosts, key,
                                 contact, field_text(message, "tag"), body, &pusher->stop},
                  &outcome);
    log_event("push (%s) to member %" G_GINT64_FORMAT ": %s", field_text(push, "kind"),
              (gint64)field_int(push, "member"), outcome);
    return result;
}

static bool try_push(Pusher *pusher, const json_t *push, const json_t *message, const char *key)
{
    WriteTx tx = write_begin(pusher->club, 0);
    club_push_begin_try(&tx, push);
    if (!store(pusher, &tx))
        return false;
    PushResult result = post(pusher, push, message, key);
    tx = write_begin(pusher->club, 0);
    club_push_end_try(&tx, push, result);
    return store(pusher, &tx);
}

static bool work(void *data)
{
    Pusher *pusher = data;
    if (g_get_monotonic_time() < pusher->resume_at || (!pusher->has_key && !make_key(pusher)))
        return false;
    ReadTx reading = read_begin(pusher->club, 0);
    json_auto_t *push = query_push_due(&reading);
    json_auto_t *message = push ? query_push_message(&reading, push) : NULL;
    g_autofree char *key = message ? query_push_key(&reading) : NULL;
    if (!read_end(&reading, NULL) || !push)
        return false;
    if (message)
        return try_push(pusher, push, message, key);
    WriteTx tx = write_begin(pusher->club, 0);
    club_push_drop(&tx, push);
    return store(pusher, &tx);
}

static void interrupt(void *data)
{
    Pusher *pusher = data;
    atomic_store(&pusher->stop, true);
}

const Worker worker_push = {start, work, interrupt, g_free};
