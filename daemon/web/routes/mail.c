/* A member's mail settings, unsubscribing, the organisers' view of the mail, and mail that a server
 * or provider posts to us. */
#include "daemon/club/mail.h"
#include "daemon/mail/in/bounce_events.h"
#include "daemon/mail/in/inbox.h"
#include "daemon/query/mail.h"
#include "daemon/query/sign_in.h"
#include "daemon/view/mail_trouble.h"
#include "daemon/web/dispatch.h"

static json_t *preferences_page(Request *request, GError **error)
{
    json_t *preferences = query_mail_preferences(request_read(request));
    mail_troubles_to_phrases(preferences);
    return answer_as("mail", preferences);
}

static json_t *preferences_answer(Request *request, GError **error)
{
    return answer_with_iso_times(query_mail_preferences(request_read(request)));
}

/* A program may leave the preference out to keep it, but a form must choose one. */
static bool read_preference(Request *request, GError **error)
{
    params_set(&request->params, "habit", json_string(request_field(request, "habit")));
    return true;
}

static bool save_preferences(WriteTx *tx, Params *params, GError **error)
{
    MailPreferences was = club_mail_preferences(tx);
    const char *habit = params_optional(params, "habit");
    club_mail_want_offers(tx, params_flag(params, "offers", was.offers));
    club_mail_want_monthly(tx, params_flag(params, "monthly", was.monthly));
    return club_mail_choose(tx, habit ? habit : mail_preference_name(was.frequency),
                            params_flag(params, "receipts", was.receipts),
                            params_flag(params, "confirm", was.confirm), error);
}

static bool resume_own(WriteTx *tx, Params *params, GError **error)
{
    return club_mail_resume(tx, club_mail_preferences(tx).pause, error);
}

/* The link in a monthly mail stops only that mail. Its key, checked already, starts with the id. */
static bool is_monthly_link(Request *request)
{
    g_autoptr(Mail) mail =
        query_mail(request_read(request), g_ascii_strtoll(request->values[0], NULL, 10));
    return mail && mail_is(mail, "monthly");
}

static json_t *unsubscribe_page(Request *request, GError **error)
{
    ReadTx *tx = request_read(request);
    g_autoptr(Member) member = query_unsubscriber(tx, request->values[0], error);
    if (!member)
        return NULL;
    request->locale = member_locale(request->club, member);
    bool monthly = is_monthly_link(request);
    return json_pack("{s:s, s:b, s:b}", "name", member->name, "monthly", monthly, "stopped",
                     (monthly ? query_monthly_is_stopped : query_mail_is_stopped)(tx, member->id));
}

static bool find_unsubscriber(Request *request, GError **error)
{
    g_autoptr(Member) member = query_unsubscriber(request_read(request), request->values[0], error);
    if (!member)
        return false;
    params_set(&request->params, "member", json_integer(member->id));
    params_set(&request->params, "monthly", json_boolean(is_monthly_link(request)));
    return true;
}

static bool unsubscribe(WriteTx *tx, Params *params, GError **error)
{
    tx->member = field_int(params->values, "member");
    if (params_flag(params, "monthly", false))
        club_mail_want_monthly(tx, false);
    else
        club_set_mail_preference(tx, PREFER_NONE);
    return true;
}

/* Replaces that field of each row with the phrase "PREFIX.VALUE". */
static void put_in_words(json_t *rows, const char *field, const char *prefix)
{
    EACH_ITEM(row, rows) {
        g_autofree char *code = g_strjoin(".", prefix, field_text(row, field), NULL);
        json_object_set_new(row, field, phrase(code, NULL));
    }
}

static json_t *desk_page(Request *request, GError **error)
{
    json_t *desk = query_mail_desk(request_read(request), error);
    put_in_words(json_object_get(desk, "incoming"), "outcome", "outcome");
    put_in_words(json_object_get(desk, "waiting"), "kind", "mail_kind");
    put_in_words(json_object_get(desk, "failures"), "kind", "mail_kind");
    mail_troubles_to_phrases(desk);
    return answer_as("mail", desk);
}

static json_t *desk_answer(Request *request, GError **error)
{
    return answer_with_iso_times(query_mail_desk(request_read(request), error));
}

static bool retry(WriteTx *tx, Params *params, GError **error)
{
    return club_mail_retry(tx, params->id, error);
}

static bool resume(WriteTx *tx, Params *params, GError **error)
{
    return club_mail_resume(tx, params->id, error);
}

static bool take(Request *request, IncomingFormat format, GError **error)
{
    Arrival arrival = {format, request_header(request, "Content-Type"), club_now(request->club)};
    const char *outcome = NULL;
    request_end_read(request, NULL);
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

static bool take_bounces(Request *request, GError **error)
{
    const char *outcome = NULL;
    request_end_read(request, NULL);
    return bounce_events_take(request->club, body_file(request->body), &outcome, error) &&
           respond_json(request, 200, json_pack("{s:s}", "outcome", outcome));
}

static const Page PREFERENCES = {"pages/account-mail.html", preferences_page};
static const Page UNSUBSCRIBE = {"pages/unsubscribe.html", unsubscribe_page};
static const Page DESK = {"pages/desk-mail.html", desk_page};

const Route routes_mail[] = {
    {GET, "/account/mail", "/api/account/mail", FOR_MEMBERS, .page = &PREFERENCES,
     .answer = preferences_answer},
    {POST, "/account/mail", "/api/account/mail", FOR_MEMBERS,
     FIELDS({"habit", FIELD_TEXT}, {"receipts", FIELD_FLAG}, {"confirm", FIELD_FLAG},
            {"offers", FIELD_FLAG}, {"monthly", FIELD_FLAG}),
     .read_form = read_preference, .action = save_preferences, .page = &PREFERENCES,
     .then = "/account/mail?done=saved", .answer = preferences_answer},
    {POST, "/account/mail/resume", "/api/account/mail/resume", FOR_MEMBERS, .action = resume_own,
     .then = "/account/mail?done=resumed", .answer = preferences_answer},
    {GET, "/unsubscribe/*", NULL, FOR_ANYONE, .page = &UNSUBSCRIBE},
    /* A mail provider posts this with no cookie, and must not be redirected (RFC 8058). */
    {POST, "/unsubscribe/*", NULL, FOR_ANYONE, .read_form = find_unsubscriber,
     .action = unsubscribe, .page = &UNSUBSCRIBE},
    {GET, "/desk/mail", "/api/desk/mail", FOR_ORGANISERS, .page = &DESK, .answer = desk_answer},
    {POST, "/desk/mail/#/retry", "/api/desk/mail/#/retry", FOR_ORGANISERS, .action = retry,
     .then = "/desk/mail?done=retried", .answer = desk_answer},
    {POST, "/desk/mail/pauses/#/resume", "/api/desk/mail/pauses/#/resume", FOR_ORGANISERS,
     .action = resume, .then = "/desk/mail?done=resumed", .answer = desk_answer},
    {POST, NULL, "/inbound/raw", FOR_WEBHOOKS, .body_limit = INCOMING_MAX_MESSAGE,
     .handler = take_raw},
    {POST, NULL, "/inbound/mailgun", FOR_WEBHOOKS, .body_limit = INCOMING_MAX_WEBHOOK,
     .handler = take_mailgun},
    {POST, NULL, "/inbound/mailgun/mime", FOR_WEBHOOKS, .body_limit = INCOMING_MAX_WEBHOOK,
     .handler = take_mailgun},
    {POST, NULL, "/inbound/postmark", FOR_WEBHOOKS, .body_limit = INCOMING_MAX_WEBHOOK,
     .handler = take_postmark},
    {POST, NULL, "/inbound/sendgrid", FOR_WEBHOOKS, .body_limit = INCOMING_MAX_WEBHOOK,
     .handler = take_sendgrid},
    {POST, NULL, "/inbound/bounces", FOR_WEBHOOKS, .body_limit = BOUNCE_EVENTS_MAX,
     .handler = take_bounces},
    {0},
};
