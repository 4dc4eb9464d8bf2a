#include "daemon/setup/routes.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "daemon/club/sign_in.h"
#include "daemon/query/member.h"
#include "daemon/setup/answers.h"
#include "daemon/setup/hosts.h"
#include "daemon/setup/link.h"
#include "daemon/setup/trial.h"
#include "daemon/web/address.h"
#include "daemon/web/respond.h"

#define CLUB_PAGE "setup/club.html"
#define MAILBOX_PAGE "setup/mailbox.html"

/* A daemon has one club, and so one set-up. */
static struct {
    GMutex lock; /* held while a request is handled */
    json_t *answers;
    bool club_checked;
    Trial *trial;        /* of the present answers, unless it was cancelled */
    char tried_form[65]; /* the checksum of the form that began it */
} setup;

void setup_forget(void)
{
    g_clear_pointer(&setup.trial, trial_free);
    g_clear_pointer(&setup.answers, json_decref);
    setup.club_checked = false;
}

static bool is_unencrypted(const Request *request)
{
    bool by_https = g_strcmp0(request_header(request, "X-Forwarded-Proto"), "https") == 0 ||
                    (request_header(request, "X-Forwarded-For") &&
                     g_str_has_prefix(request->club->url, "https:"));
    return !by_https && !address_names_loopback(request_header(request, "Host"));
}

/* The password never goes back to a browser. */
static json_t *page_data(Request *request)
{
    json_t *shown = json_deep_copy(setup.answers);
    const char *password = field_text(shown, "password");
    bool has_password = password && *password;
    json_object_del(shown, "password");
    return json_pack("{s:o, s:b, s:o, s:b, s:o?, s:o}", "answers", shown, "has_password",
                     has_password, "start", json_sprintf("/setup/%s", request->values[0]),
                     "unencrypted", is_unencrypted(request), "trial",
                     setup.trial ? trial_progress(setup.trial) : NULL, "regions",
                     query_zones(field_text(setup.answers, "timezone")));
}

static bool show(Request *request, const char *template, const GError *refusal)
{
    return refusal ? respond_refused_page(request, refusal, template, page_data(request))
                   : respond_page(request, 200, template, page_data(request));
}

static bool go_to(Request *request, const char *step)
{
    return respond_redirect(request, "/setup/%s%s", request->values[0], step);
}

static void take(Request *request, const char *field, json_t *into, const char *name)
{
    g_autofree char *line = input_line(request_field(request, field));
    json_object_set_new(into, name, json_string(line));
}

/* A test says nothing of other answers than its own. */
static bool end_trial(GError **error)
{
    if (setup.trial && !trial_cancel(setup.trial))
        return refuse(error, REFUSED_TOO_LATE, "setup.still_testing", NULL);
    g_clear_pointer(&setup.trial, trial_free);
    return true;
}

static bool show_club(Request *request, GError **error)
{
    return show(request, CLUB_PAGE, NULL);
}

/* Hosts that were mended by hand stay, as long as the mailbox does. */
static bool find_hosts(const Club *club, GError **error)
{
    json_t *mailbox = json_object_get(setup.answers, "mailbox");
    if (json_equal(mailbox, json_object_get(setup.answers, "hosts_for")))
        return true;
    json_t *hosts = hosts_find(club->settings, json_string_value(mailbox), error);
    if (!hosts)
        return false;
    json_object_update_new(setup.answers, hosts);
    json_object_set(setup.answers, "hosts_for", mailbox);
    return true;
}

static bool take_club(Request *request, GError **error)
{
    static const char *const NAMES[] = {"club_name", "language", "timezone", "name",
                                        "email",     "website",  "url",      "mailbox"};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        take(request, NAMES[i], setup.answers, NAMES[i]);
    setup.club_checked = end_trial(error) &&
                         answers_check_club(request->club, setup.answers, error) &&
                         find_hosts(request->club, error);
    return setup.club_checked ? go_to(request, "/mailbox") : show(request, CLUB_PAGE, *error);
}

static bool show_mailbox(Request *request, GError **error)
{
    return setup.club_checked ? show(request, MAILBOX_PAGE, NULL) : go_to(request, "");
}

static void take_server(Request *request, const char *protocol)
{
    static const char *const NAMES[] = {"host", "port", "security", "user"};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *field = g_strconcat(protocol, "_", NAMES[i], NULL);
        take(request, field, json_object_get(setup.answers, protocol), NAMES[i]);
    }
}

static bool take_mailbox(Request *request, GError **error)
{
    if (!setup.club_checked)
        return go_to(request, "");
    /* A second tap on the button must not cancel the test that the first began. */
    g_autofree char *form = body_checksum(request->body);
    if (setup.trial && *request_field(request, "once") && g_str_equal(form, setup.tried_form))
        return go_to(request, "/test");
    take_server(request, "imap");
    take_server(request, "smtp");
    take(request, "daily_limit", setup.answers, "daily_limit");
    const char *password = request_field(request, "password");
    if (*password)
        json_object_set_new(setup.answers, "password",
                            json_stringn(password, strcspn(password, "\r\n")));
    Settings *settings = end_trial(error) && answers_check_mailbox(setup.answers, error)
                             ? answers_settings(request->club, setup.answers, error)
                             : NULL;
    if (!settings)
        return show(request, MAILBOX_PAGE, *error);
    g_strlcpy(setup.tried_form, form, sizeof setup.tried_form);
    setup.trial = trial_start(request->club, settings, field_text(setup.answers, "email"));
    return go_to(request, "/test");
}

static bool show_test(Request *request, GError **error)
{
    if (!setup.trial)
        return go_to(request, "/mailbox");
    json_auto_t *data = page_data(request);
    const json_t *trial = json_object_get(data, "trial");
    if (!field_flag(trial, "running") && !field_flag(trial, "works"))
        return go_to(request, "/mailbox");
    respond_page(request, 200, "setup/test.html", json_incref(data));
    if (field_flag(trial, "running"))
        respond_header(request, "Refresh", "2");
    return true;
}

/* Returns the organiser's session. */
static char *store_organiser(Request *request, GError **error)
{
    WriteTx tx = write_begin(request->club, 0);
    tx.member = answers_add_organiser(&tx, setup.answers, error);
    g_autofree char *link = tx.member ? club_sign_in_link(&tx) : NULL;
    g_autofree char *session = link ? club_sign_in(&tx, link, "set-up", error) : NULL;
    setup_link_spend(&tx);
    return write_end(&tx, session != NULL, error) ? g_steal_pointer(&session) : NULL;
}

static bool finish(Request *request, GError **error)
{
    json_auto_t *trial = setup.trial ? trial_progress(setup.trial) : NULL;
    if (!field_flag(trial, "works"))
        return go_to(request, "/test");
    g_autofree char *session =
        answers_write_settings(request->club, setup.answers, field_flag(trial, "plus"), error)
            ? store_organiser(request, error)
            : NULL;
    if (!session)
        return show(request, "setup/test.html", *error);
    show(request, "setup/done.html", NULL);
    respond_session(request, session);
    setup_forget();
    kill(getpid(), SETUP_SIGNAL);
    return true;
}

static bool with_link(Request *request, Handler handler, GError **error)
{
    request_end_read(request, NULL);
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&setup.lock);
    if (!setup_link_check(request_read(request), request->values[0], error))
        return false;
    if (!setup.answers)
        setup.answers = answers_at_first(request_read(request), request->locale.language);
    return request_end_read(request, error) && handler(request, error);
}

static bool club_step(Request *request, GError **error)
{
    return with_link(request, request->route->method == GET ? show_club : take_club, error);
}

static bool mailbox_step(Request *request, GError **error)
{
    return with_link(request, request->route->method == GET ? show_mailbox : take_mailbox, error);
}

static bool test_step(Request *request, GError **error)
{
    return with_link(request, request->route->method == GET ? show_test : finish, error);
}

const Route SETUP_ROUTES[] = {
    {GET, "/setup/*", NULL, FOR_ANYONE, .handler = club_step},
    {POST, "/setup/*", NULL, FOR_ANYONE, .handler = club_step},
    {GET, "/setup/*/mailbox", NULL, FOR_ANYONE, .handler = mailbox_step},
    {POST, "/setup/*/mailbox", NULL, FOR_ANYONE, .handler = mailbox_step},
    {GET, "/setup/*/test", NULL, FOR_ANYONE, .handler = test_step},
    {POST, "/setup/*/test", NULL, FOR_ANYONE, .handler = test_step},
    {0},
};
