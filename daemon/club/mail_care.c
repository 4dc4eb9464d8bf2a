#include "daemon/club/mail_care.h"

#include "daemon/club/owe.h"
#include "daemon/club/sign_in.h"
#include "daemon/core/secret.h"
#include "db/mail_queue.h"
#include "db/member.h"
#include "db/timer.h"

void club_mail_habit(Act *act, Habit habit)
{
    MailHabits habits = db_mail_habits(act->db, act->member);
    Habit before = habits.habit;
    habits.habit = habit;
    db_mail_habits_set(act->db, act->member, &habits);
    if (habit == before)
        return;
    db_timer_set(act->db, "digest", act->member, 0);
    db_mail_release(act->db, act->member, habit == HABIT_NONE ? MAIL_DROPPED : MAIL_OWED, act->now);
    club_owe_turns(act, act->member, NULL, NULL);
}

bool club_mail_choose(Act *act, const char *habit, bool receipts, bool confirm, GError **error)
{
    if (habit_named(habit) == HABITS)
        return refuse(error, REFUSED_BY_RULES, "post.bad_habit", NULL);
    MailHabits habits = db_mail_habits(act->db, act->member);
    habits.receipts = receipts;
    habits.confirm = confirm;
    db_mail_habits_set(act->db, act->member, &habits);
    club_mail_habit(act, habit_named(habit));
    return true;
}

void club_mail_pause(Act *act, const Mail *mail, const char *why)
{
    g_autoptr(Member) member = db_member(act->db, mail->member);
    /* The member may have a new address by now. */
    if (!member || mail->address ||
        (mail->sent_to && g_ascii_strcasecmp(mail->sent_to, member->email) != 0))
        return;
    Id pause = db_pause_add(act->db, member->email, why, act->now);
    if (!pause)
        return;
    json_auto_t *data = json_pack("{s:I}", "pause", (json_int_t)pause);
    json_auto_t *organisers = db_mail_keepers(act->db);
    EACH_ITEM(row, organisers)
        club_owe(act, &(Owed){field_int(row, "id"), "bounced", .data = data, .important = true});
}

bool club_mail_resume(Act *act, Id id, GError **error)
{
    json_auto_t *pause = db_pause(act->db, id);
    if (!pause)
        return true;
    if (db_mail_habits(act->db, act->member).pause != id && !act_needs_organiser(act, error))
        return false;
    db_pause_remove(act->db, id);
    EACH_ITEM(member, json_object_get(pause, "members"))
        club_owe_turns(act, field_int(member, "id"), NULL, NULL);
    return true;
}

static bool may_refresh(Act *act, Id member, Time every)
{
    MailHabits habits = db_mail_habits(act->db, member);
    if (ABS(act->now - habits.refreshed) < every)
        return false;
    habits.refreshed = act->now;
    db_mail_habits_set(act->db, member, &habits);
    return true;
}

/* An address may both bounce and answer, so its turns are not mailed again each time. */
void club_mail_heard_from(Act *act)
{
    Id pause = db_mail_habits(act->db, act->member).pause;
    if (pause && may_refresh(act, act->member, DAY))
        club_mail_resume(act, pause, NULL);
    else if (pause)
        db_pause_remove(act->db, pause);
}

bool club_mail_refresh(Act *act, const char *address, const json_t *answers)
{
    json_auto_t *members = db_members_at_address(act->db, address);
    json_auto_t *data = json_pack("{s:b}", "fresh", true);
    int turns = 0;
    Id idle = 0;
    EACH_ITEM(row, members) {
        if (!may_refresh(act, field_int(row, "id"), HOUR))
            continue;
        idle = idle ? idle : field_int(row, "id");
        turns += club_owe_turns(act, field_int(row, "id"), data, answers);
    }
    if (idle && !turns)
        club_owe(act, &(Owed){idle, "games", .data = data, .answers = answers});
    return json_array_size(members) > 0;
}

/* Takes over `secret`. */
static void set_link(Act *act, Id mail, char *secret)
{
    g_autofree char *hash = secret_hash(secret);
    db_mail_set_link(act->db, mail, secret, hash);
    g_free(secret);
}

void club_mail_new_links(Act *act, const Mail *mail)
{
    set_link(act, mail->id,
             mail_is(mail, "welcome")
                 ? club_credential(act, CREDENTIAL_LINK, mail->member, "", WELCOME_LIFE)
                 : secret_new());
    json_auto_t *enclosed = db_mail_enclosed(act->db, mail->id);
    EACH_ITEM(row, enclosed)
        set_link(act, field_int(row, "id"), secret_new());
}

static bool retry_failed(Act *act, const Mail *mail, GError **error)
{
    if (mail->urgency == URGENCY_ALWAYS)
        return refuse(error, REFUSED_BY_RULES, "post.ask_anew", NULL);
    Id pause = db_mail_habits(act->db, mail->member).pause;
    if (pause && mail_is(mail, "turn"))
        return club_mail_resume(act, pause, error); /* which mails that turn */
    club_mail_new_links(act, mail);
    db_mail_renew(act->db, mail->id, act->now);
    return club_mail_resume(act, pause, error);
}

bool club_mail_retry(Act *act, Id id, GError **error)
{
    if (!act_needs_organiser(act, error))
        return false;
    g_autoptr(Mail) mail = db_mail(act->db, id);
    if (!mail)
        return refuse(error, REFUSED_NOT_FOUND, "post.not_found", NULL);
    if (mail->state == MAIL_OWED)
        db_mail_tried(act->db, id, MAIL_OWED, act->now, NULL, NULL);
    return mail->state != MAIL_FAILED || retry_failed(act, mail, error);
}

void club_mail_erase(Act *act, Id member)
{
    db_timer_set(act->db, "digest", member, 0);
    db_mail_erase(act->db, member);
}
