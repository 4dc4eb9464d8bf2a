#include "daemon/mail/in/bounce_events.h"

#include <string.h>
#include <unistd.h>

#include "daemon/mail/in/inbox.h"
#include "daemon/mail/parse/text.h"
#include "engine/sha256.h"

enum { LONGEST_DIAGNOSTIC = 500 };

/* For an address that the provider no longer tries, because it bounced before. */
#define SUPPRESSED "5.1.1"

typedef struct {
    const json_t *event;
    const char *id; /* our Message-ID, or just its token */
    const char *status, *reason;
    bool permanent;
} Bounce;

static char *text_in(const json_t *object, const char *name)
{
    const char *text = field_text(object, name);
    return (char *)(text ? text : "");
}

static bool says(const json_t *object, const char *name, const char *value)
{
    return g_str_equal(text_in(object, name), value);
}

static bool take_bounce(Club *club, const Bounce *bounce, const char **outcome, GError **error)
{
    const char *id = bounce->id + (*bounce->id == '<');
    g_autofree char *token = g_ascii_strdown(id, (gssize)strcspn(id, "@"));
    g_autofree char *said = g_strjoin(" ", bounce->status, bounce->reason, NULL);
    g_autofree char *diagnostic = text_one_line(g_strstrip(said), LONGEST_DIAGNOSTIC);
    g_autofree char *json = json_dumps(bounce->event, JSON_COMPACT | JSON_SORT_KEYS);
    g_autofree char *identity = sha256_hex(json, strlen(json));
    g_autoptr(GBytes) kept = g_bytes_new(json, MIN(strlen(json), INCOMING_MAX_KEPT));
    Incoming incoming = {.kind = INCOMING_BOUNCE,
                         .from = "",
                         .subject = "",
                         .message_id = "",
                         .tokens = (char *[]){*token ? token : NULL, NULL},
                         .identity = identity,
                         .permanent = bounce->permanent,
                         .diagnostic = diagnostic,
                         .kept = kept};
    return inbox_take(club, &incoming, outcome, error);
}

/* After a temporary failure, Mailgun tries again by itself. */
static bool take_mailgun(Club *club, const json_t *posted, const char **outcome, GError **error)
{
    const json_t *seal = json_object_get(posted, "signature");
    Incoming signed_by = {.timestamp = text_in(seal, "timestamp"),
                          .token = text_in(seal, "token"),
                          .signature = text_in(seal, "signature")};
    if (!inbox_check_signature(club, &signed_by, error))
        return false;
    const json_t *event = json_object_get(posted, "event-data");
    if (!says(event, "event", "failed") || !says(event, "severity", "permanent"))
        return true;
    const json_t *status = json_object_get(event, "delivery-status");
    const json_t *headers = json_object_get(json_object_get(event, "message"), "headers");
    Bounce bounce = {event, text_in(headers, "message-id"),
                     says(event, "reason", "suppress-bounce") ? SUPPRESSED
                                                              : text_in(status, "enhanced-code"),
                     text_in(status, says(status, "message", "") ? "description" : "message"),
                     !says(event, "reason", "old")};
    return take_bounce(club, &bounce, outcome, error);
}

/* Postmark replaces the Message-ID, but hands back the header X-PM-Metadata-token. It also calls
 * delays and automatic replies bounces. */
static bool take_postmark(Club *club, const json_t *event, const char **outcome, GError **error)
{
    static const char *const HARD[] = {"HardBounce", "BadEmailAddress", NULL};
    static const char *const SOFT[] = {"SoftBounce", "DnsError", "Blocked", "DMARCPolicy", NULL};
    bool hard = g_strv_contains(HARD, text_in(event, "Type"));
    if (!says(event, "RecordType", "Bounce") ||
        !(hard || g_strv_contains(SOFT, text_in(event, "Type"))))
        return true;
    Bounce bounce = {event, text_in(json_object_get(event, "Metadata"), "token"),
                     text_in(event, "Details"), text_in(event, "Description"), hard};
    return take_bounce(club, &bounce, outcome, error);
}

static bool take_sendgrid(Club *club, const json_t *events, const char **outcome, GError **error)
{
    EACH_ITEM(event, events) {
        bool dead = says(event, "reason", "Bounced Address") || says(event, "reason", "Invalid");
        Bounce bounce = {event, text_in(event, "smtp-id"),
                         dead ? SUPPRESSED : text_in(event, "status"), text_in(event, "reason"),
                         !says(event, "type", "blocked")};
        if ((says(event, "event", "bounce") || says(event, "event", "dropped")) &&
            !take_bounce(club, &bounce, outcome, error))
            return false;
    }
    return true;
}

static size_t read_piece(void *buffer, size_t room, void *fd)
{
    return (size_t)read(*(int *)fd, buffer, room);
}

bool bounce_events_take(Club *club, int fd, const char **outcome, GError **error)
{
    lseek(fd, 0, SEEK_SET);
    json_auto_t *posted = json_load_callback(read_piece, &fd, 0, NULL);
    *outcome = "nothing";
    if (json_is_array(posted))
        return take_sendgrid(club, posted, outcome, error);
    if (json_is_object(json_object_get(posted, "event-data")))
        return take_mailgun(club, posted, outcome, error);
    if (field_text(posted, "RecordType") && !json_object_get(posted, "TextBody"))
        return take_postmark(club, posted, outcome, error);
    return refuse(error, REFUSED_UNREADABLE, "incoming.wrong_format", NULL);
}
