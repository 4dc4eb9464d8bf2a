#include "daemon/club/application.h"

#include <string.h>

#include "daemon/base/input.h"
#include "daemon/base/secret.h"
#include "daemon/club/desk.h"
#include "daemon/club/member.h"
#include "daemon/club/notify.h"
#include "daemon/model/club_rules.h"
#include "db/earlier_detail.h"
#include "db/timer.h"

/* These bound the mail that strangers can cause, to one mailbox and in all. */
enum { MOST_FROM_A_MAILBOX = 3, MOST_UNCONFIRMED = 30, MOST_WAITING = 50 };

/* Long enough for the mail that declines it to go out. */
enum { DECLINED_LIFE = 7 * DAY };

static bool check_open(WriteTx *tx, GError **error)
{
    return club_takes_applicants(tx->db) ||
           refuse(error, REFUSED_FORBIDDEN, "joining.closed", NULL);
}

/* Many hosts deliver a.nn+x@ to ann@. */
static char *mailbox_of(const char *email)
{
    GString *mailbox = g_string_new_len(email, (gssize)strcspn(email, "+@"));
    g_string_replace(mailbox, ".", "", 0);
    g_string_append(mailbox, strchr(email, '@'));
    return g_string_free(g_string_ascii_down(mailbox), false);
}

/* The mail holds no word that the asker chose, so it is of no use for spam. */
static void mail_link(WriteTx *tx, const char *email, const char *mailbox, const char *language,
                      bool again)
{
    g_autofree char *secret = secret_new(), *hash = secret_hash(secret);
    Id id = db_application_add(tx->db, email, mailbox, language, hash, tx->now);
    db_timer_set(tx->db, "applicant", id, tx->now + JOIN_LINK_LIFE);
    json_auto_t *data = json_pack("{s:s, s:b}", "language", language, "again", again);
    club_notify(tx, &(Notification){0, "join-confirm", .data = data, .link_secret = secret,
                                    .address = email});
}

static bool check_room(WriteTx *tx, ApplicationState state, int most, GError **error)
{
    return db_applications_count(tx->db, state) < most ||
           refuse(error, REFUSED_TOO_OFTEN, "joining.too_many", NULL);
}

static bool ask(WriteTx *tx, const char *email, const char *language, bool again, GError **error)
{
    g_autofree char *tidy = input_line(email);
    if (!check_open(tx, error) || !member_check_address(tidy, error))
        return false;
    if (!check_room(tx, APPLICATION_ASKED, MOST_UNCONFIRMED, error) ||
        !check_room(tx, APPLICATION_WAITING, MOST_WAITING, error))
        return false;
    g_autofree char *mailbox = mailbox_of(tidy);
    if (db_applications_from(tx->db, mailbox) < MOST_FROM_A_MAILBOX)
        mail_link(tx, tidy, mailbox, language, again);
    return true;
}

bool club_join_ask(WriteTx *tx, const char *email, Language language, GError **error)
{
    return ask(tx, email, language_code(language), false, error);
}

static void tell_organisers(WriteTx *tx)
{
    g_autoptr(GArray) organisers = db_organisers(tx->db);
    EACH_OF(Id, organiser, organisers)
        club_notify(tx, &(Notification){*organiser, "applicant", .important = true});
}

static bool apply(WriteTx *tx, const char *hash, const char *name, const char *note, GError **error)
{
    g_autofree char *tidy = input_line(name), *words = input_line(note);
    Id id = db_application_asked(tx->db, hash, tx->now - JOIN_LINK_LIFE);
    if (!id)
        return refuse(error, REFUSED_FORBIDDEN, "joining.link_spent", NULL);
    if (!check_open(tx, error) || !check_room(tx, APPLICATION_WAITING, MOST_WAITING, error) ||
        !member_check_name(tidy, error))
        return false;
    if (g_utf8_strlen(words, -1) > LONGEST_INTRODUCTION)
        return refuse(error, REFUSED_BY_RULES, "member.text_too_long", "{s:i}", "most",
                      LONGEST_INTRODUCTION);
    db_application_submit(tx->db, id, tidy, words, tx->now);
    db_timer_set(tx->db, "applicant", id, tx->now + APPLICATION_LIFE);
    tell_organisers(tx);
    return true;
}

bool club_join_apply(WriteTx *tx, const char *secret, const char *name, const char *note,
                     GError **error)
{
    g_autofree char *hash = secret_hash(secret);
    return apply(tx, hash, name, note, error);
}

bool club_join_reply(WriteTx *tx, const Mail *answered, const char *name, const char *note)
{
    const char *language = field_text(answered->data, "language");
    if (!db_application_asked(tx->db, answered->link_hash, tx->now - JOIN_LINK_LIFE))
        return false;
    if (!name || !apply(tx, answered->link_hash, name, note, NULL)) {
        ask(tx, answered->address, language, true, NULL);
        return false;
    }
    json_auto_t *data = json_pack("{s:s}", "language", language);
    club_notify(tx,
                &(Notification){0, "join-received", .data = data, .address = answered->address});
    return true;
}

static Application *waiting_application(WriteTx *tx, Id id, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return NULL;
    Application *application = db_application_waiting(tx->db, id);
    if (!application)
        refuse(error, REFUSED_TOO_LATE, "joining.decided", NULL);
    return application;
}

/* Leaves nothing of an application. */
static void forget_application(WriteTx *tx, Id id)
{
    db_timer_set(tx->db, "applicant", id, 0);
    db_application_remove(tx->db, id);
    club_sweep_soon(tx);
}

static void forget_applications_from(WriteTx *tx, const Member *member, const char *email)
{
    if (!strchr(email, '@'))
        return;
    g_autofree char *mailbox = mailbox_of(email);
    g_autoptr(GArray) applications = db_applications_of(tx->db, mailbox, member->id, member->name);
    EACH_OF(Id, application, applications)
        forget_application(tx, *application);
}

void club_join_forget_member(WriteTx *tx, Id id)
{
    g_autoptr(Member) member = db_member(tx->db, id);
    if (!member)
        return;
    forget_applications_from(tx, member, member->email);
    json_auto_t *earlier = db_earlier_details(tx->db, id);
    EACH_ITEM(detail, earlier)
        if (g_str_equal(field_text(detail, "kind"), "address"))
            forget_applications_from(tx, member, field_text(detail, "text"));
}

Id club_join_approve(WriteTx *tx, Id id, const char *name, GError **error)
{
    g_autoptr(Application) application = waiting_application(tx, id, error);
    if (!application)
        return 0;
    Member wanted = {.name = (char *)(name ? name : application->name),
                     .email = application->email,
                     .language = application->language};
    Id member = club_member_add(tx, &wanted, error);
    if (!member || !club_member_welcome(tx, member, error))
        return 0;
    forget_application(tx, id);
    club_journal(tx, phrase("joining.approved", NULL), member, "");
    return member;
}

bool club_join_decline(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Application) application = waiting_application(tx, id, error);
    if (!application)
        return false;
    db_application_decline(tx->db, id);
    db_timer_set(tx->db, "applicant", id, tx->now + DECLINED_LIFE);
    json_auto_t *data = json_pack("{s:s}", "language", application->language);
    club_notify(tx,
                &(Notification){0, "join-declined", .data = data, .address = application->email});
    club_journal(tx, phrase("joining.declined", NULL), 0, "");
    return true;
}

bool club_applicant_timer(WriteTx *tx, Id applicant, GError **error)
{
    forget_application(tx, applicant);
    return true;
}
