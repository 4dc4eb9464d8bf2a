/* Mail that a server or provider posts to us. */
#include "daemon/mail/in/inbox.h"
#include "daemon/web/respond.h"

static bool take(Request *request, IncomingFormat format, GError **error)
{
    Arrival arrival = {format, request_header(request, "Content-Type"), club_now(request->club)};
    const char *outcome = NULL;
    read_end(&request->tx, NULL);
    return inbox_take_file(request->club, body_file(request->body), &arrival, &outcome, error) &&
           respond_json(request, 200, json_pack("{s:s}", "outcome", outcome));
}

static bool take_raw(Request *request, GError **error)
{
    return take(request, INCOMING_RAW, error);
}

static bool take_mailgun(Request *request, GError **error)
{
    return take(request, INCOMING_MAILGUN, error);
}

static bool take_postmark(Request *request, GError **error)
{
    return take(request, INCOMING_POSTMARK, error);
}

static bool take_sendgrid(Request *request, GError **error)
{
    return take(request, INCOMING_SENDGRID, error);
}

const Route routes_inbound[] = {
    {"POST", "/inbound/raw", FOR_WEBHOOKS, take_raw, .body_limit = INCOMING_MAX_MESSAGE},
    {"POST", "/inbound/mailgun", FOR_WEBHOOKS, take_mailgun, .body_limit = INCOMING_MAX_WEBHOOK},
    {"POST", "/inbound/mailgun/mime", FOR_WEBHOOKS, take_mailgun,
     .body_limit = INCOMING_MAX_WEBHOOK},
    {"POST", "/inbound/postmark", FOR_WEBHOOKS, take_postmark, .body_limit = INCOMING_MAX_WEBHOOK},
    {"POST", "/inbound/sendgrid", FOR_WEBHOOKS, take_sendgrid, .body_limit = INCOMING_MAX_WEBHOOK},
    {NULL},
};
