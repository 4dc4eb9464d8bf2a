#include "daemon/club/erase.h"

#include "daemon/club/advance.h"
#include "daemon/club/events.h"
#include "daemon/club/ladders.h"
#include "daemon/club/leave.h"
#include "daemon/club/mail_care.h"
#include "daemon/club/members.h"
#include "daemon/club/rulings.h"
#include "daemon/core/input.h"
#include "daemon/core/member.h"
#include "db/erasure.h"
#include "db/game_list.h"
#include "db/journal.h"
#include "db/note.h"

static bool resign_for(Act *act, Id member, Id id, const char *reason, GError **error)
{
    g_autoptr(Game) game = game_load(act->db, id, error);
    if (!game)
        return false;
    if (member != act->member) {
        json_auto_t *deed = phrase("member.resigned_for", NULL);
        db_journal_add(act->db, act->member, deed, id, member, reason, act->now);
    }
    return club_event(act, game, STORED_RESIGN, game_seat_of(game, member), NULL, error);
}

static bool settle(Act *act, Id member, Settling how, const char *reason, GError **error)
{
    if (!club_events_withdraw_member(act, member, error))
        return false;
    json_auto_t *running = db_games_running(act->db, member);
    EACH_ITEM(summary, running) {
        Id game = field_int(summary, "id");
        if (how == SETTLE_VOID ? !club_void_game(act, game, reason, error)
                               : !resign_for(act, member, game, reason, error))
            return false;
    }
    club_ladders_drop(act, member);
    return true;
}

bool club_member_settle(Act *act, Id id, Settling games, const char *reason, GError **error)
{
    g_autofree char *line = organiser_reason(act, reason, error);
    g_autoptr(Member) member = line ? club_member_in_care(act, id, error) : NULL;
    if (!member || !settle(act, id, games, line, error))
        return false;
    club_journal(act, phrase("member.settled", NULL), id, line);
    return true;
}

/* Names are keys, in addresses and in records, so it is numbered and in the club's language. */
static char *free_alias(Act *act)
{
    Locale locale = member_locale(act->club, NULL);
    for (int number = 1;; number++) {
        json_auto_t *words = phrase("member.former", "{s:i}", "count", number);
        g_autofree char *alias = words_say(&locale, words);
        if (!db_name_holder(act->db, alias))
            return g_steal_pointer(&alias);
    }
}

static void forget(Act *act, Id id)
{
    g_autofree char *alias = free_alias(act);
    club_forget_leave(act, id);
    club_mail_erase(act, id);
    db_erase_belongings(act->db, id);
    db_erase_mentions(act->db, id, alias);
    db_member_update(
        act->db, &(Member){.id = id,
                           .name = alias,
                           .email = "",
                           .language = (char *)language_code(act->club->settings->club.language),
                           .standing = STANDING_ERASED});
    club_sweep_soon(act);
}

static bool check_meant(Act *act, const Member *member, const char *typed_name, GError **error)
{
    g_autofree char *tidy = input_line(typed_name);
    return db_member_named(act->db, tidy) == member->id ||
           refuse(error, REFUSED_BY_RULES, "member.type_name", "{s:s}", "name", member->name);
}

bool club_member_erase(Act *act, Id id, const char *typed_name, Settling games, const char *reason,
                       GError **error)
{
    bool own = id == act->member;
    g_autofree char *line = own ? g_strdup("") : organiser_reason(act, reason, error);
    g_autoptr(Member) member = line ? club_member_in_care(act, id, error) : NULL;
    if (!member || !member_check_spare(act->db, member, error) ||
        !check_meant(act, member, typed_name, error) ||
        !settle(act, id, own ? SETTLE_RESIGN : games, line, error))
        return false;
    club_journal(act, phrase(own ? "member.left" : "member.erased", NULL), id, line);
    forget(act, id);
    return true;
}

void club_sweep_soon(Act *act)
{
    g_autofree char *now = g_strdup_printf("%" G_GINT64_FORMAT, act->now);
    db_note_set(act->db, SWEEP_NOTE, now);
}
