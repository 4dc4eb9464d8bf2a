/* A member's mail settings, unsubscribing, and the organisers' view of the mail. */
#include "daemon/club/mail.h"
#include "daemon/query/mail.h"
#include "daemon/query/sign_in.h"
#include "daemon/web/api_times.h"
#include "daemon/web/respond.h"

static json_t *habits_page(Request *request)
{
    return json_pack("{s:o}", "mail", query_mail_preferences(request_read(request)));
}

static bool show_habits(Request *request, GError **error)
{
    if (request_is_from_program(request))
        return respond_json(request, 200, api_times(query_mail_preferences(request_read(request))));
    return respond_page(request, 200, "pages/account-mail.html", habits_page(request));
}

static bool save_form(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    bool saved =
        club_mail_choose(&tx, request_field(request, "habit"), *request_field(request, "receipts"),
                         *request_field(request, "confirm"), error);
    if (!write_end(&tx, saved, error))
        return respond_refused_page(request, *error, "pages/account-mail.html",
                                    habits_page(request));
    return respond_redirect(request, "/account/mail?done=saved");
}

static bool save_json(Request *request, GError **error)
{
    json_t *habit = NULL, *receipts = NULL, *confirm = NULL;
    if (!request_json_member(request, "habit", JSON_STRING, false, &habit, error) ||
        !request_json_member(request, "receipts", JSON_TRUE, false, &receipts, error) ||
        !request_json_member(request, "confirm", JSON_TRUE, false, &confirm, error))
        return false;
    WriteTx tx = request_write(request);
    MailPreferences was = db_mail_preferences(tx.db, tx.member);
    bool saved =
        club_mail_choose(&tx, habit ? json_string_value(habit) : mail_preference_name(was.frequency),
                         receipts ? json_is_true(receipts) : was.receipts,
                         confirm ? json_is_true(confirm) : was.confirm, error);
    return write_end(&tx, saved, error) && show_habits(request, error);
}

static bool resume_own(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    if (!write_end(&tx, club_mail_resume(&tx, db_mail_preferences(tx.db, tx.member).pause, error),
                   error))
        return false;
    return request_is_from_program(request)
               ? show_habits(request, error)
               : respond_redirect(request, "/account/mail?done=resumed");
}

static bool show_unsubscribe(Request *request, GError **error)
{
    ReadTx *tx = request_read(request);
    g_autoptr(Member) member = query_unsubscriber(tx, request->values[0], error);
    if (!member)
        return false;
    request->locale = member_locale(request->club, member);
    bool stopped = db_mail_preferences(tx->db, member->id).frequency == PREFER_NONE;
    return respond_page(request, 200, "pages/unsubscribe.html",
                        json_pack("{s:s, s:b}", "name", member->name, "stopped", stopped));
}

/* A mail provider posts this with no cookie, and must not be redirected (RFC 8058). */
static bool unsubscribe(Request *request, GError **error)
{
    g_autoptr(Member) member = query_unsubscriber(request_read(request), request->values[0], error);
    if (!member)
        return false;
    WriteTx tx = request_write(request);
    tx.member = member->id;
    club_set_mail_preference(&tx, PREFER_NONE);
    return write_end(&tx, true, error) && show_unsubscribe(request, error);
}

static bool show_desk(Request *request, GError **error)
{
    json_t *desk = query_mail_desk(request_read(request), error);
    if (!desk || request_is_from_program(request))
        return respond_json(request, 200, api_times(desk));
    EACH_ITEM(row, json_object_get(desk, "incoming")) {
        g_autofree char *code = g_strconcat("outcome.", field_text(row, "outcome"), NULL);
        json_object_set_new(row, "outcome", phrase(code, NULL));
    }
    return respond_page(request, 200, "pages/desk-mail.html", json_pack("{s:o}", "mail", desk));
}

static bool mend(Request *request, bool (*action)(WriteTx *, Id, GError **), const char *done,
                 GError **error)
{
    WriteTx tx = request_write(request);
    if (!write_end(&tx, action(&tx, request_id(request), error), error))
        return false;
    return request_is_from_program(request) ? show_desk(request, error)
                                            : respond_redirect(request, "/desk/mail?done=%s", done);
}

static bool retry(Request *request, GError **error)
{
    return mend(request, club_mail_retry, "retried", error);
}

static bool resume(Request *request, GError **error)
{
    return mend(request, club_mail_resume, "resumed", error);
}

const Route routes_mail[] = {
    {"GET", "/account/mail", FOR_MEMBERS, show_habits},
    {"POST", "/account/mail", FOR_MEMBERS, save_form},
    {"POST", "/account/mail/resume", FOR_MEMBERS, resume_own},
    {"GET", "/api/account/mail", FOR_MEMBERS, show_habits},
    {"POST", "/api/account/mail", FOR_MEMBERS, save_json},
    {"POST", "/api/account/mail/resume", FOR_MEMBERS, resume_own},
    {"GET", "/unsubscribe/*", FOR_ANYONE, show_unsubscribe},
    {"POST", "/unsubscribe/*", FOR_ANYONE, unsubscribe},
    {"GET", "/desk/mail", FOR_ORGANISERS, show_desk},
    {"POST", "/desk/mail/#/retry", FOR_ORGANISERS, retry},
    {"POST", "/desk/mail/pauses/#/resume", FOR_ORGANISERS, resume},
    {"GET", "/api/desk/mail", FOR_ORGANISERS, show_desk},
    {"POST", "/api/desk/mail/#/retry", FOR_ORGANISERS, retry},
    {"POST", "/api/desk/mail/pauses/#/resume", FOR_ORGANISERS, resume},
    {NULL},
};
