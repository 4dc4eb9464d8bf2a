#include "daemon/club/joining.h"

#include <string.h>

#include "daemon/club/erase.h"
#include "daemon/club/members.h"
#include "daemon/club/owe.h"
#include "daemon/core/club_rules.h"
#include "daemon/core/input.h"
#include "daemon/core/secret.h"
#include "db/timer.h"

/* These bound the mail that strangers can cause, to one mailbox and in all. */
enum { MOST_FROM_A_MAILBOX = 3, MOST_UNCONFIRMED = 30, MOST_WAITING = 50 };

/* Time enough for the mail that says no to go out. */
enum { DECLINED_LIFE = 7 * DAY };

static bool check_open(Act *act, GError **error)
{
    return club_takes_applicants(act->db) ||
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
static void mail_link(Act *act, const char *email, const char *mailbox, const char *language)
{
    g_autofree char *secret = secret_new(), *hash = secret_hash(secret);
    Id id = db_application_add(act->db, email, mailbox, language, hash, act->now);
    db_timer_set(act->db, "applicant", id, act->now + JOIN_LINK_LIFE);
    json_auto_t *data = json_pack("{s:s}", "language", language);
    club_owe(act,
             &(Owed){0, "join-confirm", .data = data, .link_secret = secret, .address = email});
}

static bool check_room(Act *act, const char *state, int most, GError **error)
{
    return db_applications_count(act->db, state) < most ||
           refuse(error, REFUSED_TOO_OFTEN, "joining.too_many", NULL);
}

bool club_join_ask(Act *act, const char *email, Language language, GError **error)
{
    g_autofree char *tidy = input_line(email);
    if (!check_open(act, error) || !member_check_address(tidy, error))
        return false;
    if (!check_room(act, "asked", MOST_UNCONFIRMED, error) ||
        !check_room(act, "waiting", MOST_WAITING, error))
        return false;
    g_autofree char *mailbox = mailbox_of(tidy);
    if (db_applications_from(act->db, mailbox) < MOST_FROM_A_MAILBOX)
        mail_link(act, tidy, mailbox, language_code(language));
    return true;
}

static void tell_organisers(Act *act)
{
    json_auto_t *organisers = db_organisers(act->db);
    EACH_ITEM(organiser, organisers)
        club_owe(act, &(Owed){field_int(organiser, "id"), "applicant", .important = true});
}

bool club_join_apply(Act *act, const char *secret, const char *name, const char *note,
                     GError **error)
{
    g_autofree char *hash = secret_hash(secret), *tidy = input_line(name),
                    *words = input_line(note);
    Id id = db_application_asked(act->db, hash, act->now - JOIN_LINK_LIFE);
    if (!id)
        return refuse(error, REFUSED_FORBIDDEN, "joining.link_spent", NULL);
    if (!check_open(act, error) || !check_room(act, "waiting", MOST_WAITING, error) ||
        !member_check_name(tidy, error))
        return false;
    if (g_utf8_strlen(words, -1) > LONGEST_INTRODUCTION)
        return refuse(error, REFUSED_BY_RULES, "member.text_too_long", "{s:i}", "most",
                      LONGEST_INTRODUCTION);
    db_application_submit(act->db, id, tidy, words, act->now);
    db_timer_set(act->db, "applicant", id, act->now + APPLICATION_LIFE);
    tell_organisers(act);
    return true;
}

static json_t *waiting_application(Act *act, Id id, GError **error)
{
    if (!act_needs_organiser(act, error))
        return NULL;
    json_t *application = db_application_waiting(act->db, id);
    if (!application)
        refuse(error, REFUSED_TOO_LATE, "joining.decided", NULL);
    return application;
}

Id club_join_approve(Act *act, Id id, const char *name, GError **error)
{
    json_auto_t *application = waiting_application(act, id, error);
    if (!application)
        return 0;
    Member wanted = {.name = (char *)(name ? name : field_text(application, "name")),
                     .email = (char *)field_text(application, "email"),
                     .language = (char *)field_text(application, "language")};
    Id member = club_member_add(act, &wanted, error);
    if (!member || !club_member_welcome(act, member, error))
        return 0;
    club_join_forget(act, id);
    club_journal(act, phrase("joining.approved", NULL), member, "");
    return member;
}

bool club_join_decline(Act *act, Id id, GError **error)
{
    json_auto_t *application = waiting_application(act, id, error);
    if (!application)
        return false;
    db_application_decline(act->db, id);
    db_timer_set(act->db, "applicant", id, act->now + DECLINED_LIFE);
    json_auto_t *data = json_pack("{s:s}", "language", field_text(application, "language"));
    club_owe(act, &(Owed){0, "join-declined", .data = data,
                          .address = field_text(application, "email")});
    club_journal(act, phrase("joining.declined", NULL), 0, "");
    return true;
}

void club_join_forget(Act *act, Id id)
{
    db_timer_set(act->db, "applicant", id, 0);
    db_application_remove(act->db, id);
    club_sweep_soon(act);
}
