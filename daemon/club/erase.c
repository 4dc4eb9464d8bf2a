#include "daemon/club/erase.h"

#include "daemon/base/input.h"
#include "daemon/club/advance.h"
#include "daemon/club/contest.h"
#include "daemon/club/ladder.h"
#include "daemon/club/leave.h"
#include "daemon/club/mail.h"
#include "daemon/club/members.h"
#include "daemon/club/rulings.h"
#include "daemon/model/member.h"
#include "db/erasure.h"
#include "db/game_list.h"
#include "db/journal.h"
#include "db/note.h"

static bool resign_for(WriteTx *tx, Id member, Id id, const char *reason, GError **error)
{
    g_autoptr(Game) game = game_load(tx->db, id, error);
    if (!game)
        return false;
    if (member != tx->member) {
        json_auto_t *deed = phrase("member.resigned_for", NULL);
        db_journal_add(tx->db, tx->member, deed, id, member, reason, tx->now);
    }
    return club_event(tx, game, STORED_RESIGN, game_seat_of(game, member), NULL, error);
}

static bool settle(WriteTx *tx, Id member, Settling how, const char *reason, GError **error)
{
    if (!club_contests_withdraw_member(tx, member, error))
        return false;
    json_auto_t *running = db_games_running(tx->db, member);
    EACH_ITEM(summary, running) {
        Id game = field_int(summary, "id");
        if (how == SETTLE_VOID ? !club_void_game(tx, game, reason, error)
                               : !resign_for(tx, member, game, reason, error))
            return false;
    }
    club_ladders_drop(tx, member);
    return true;
}

bool club_member_settle(WriteTx *tx, Id id, Settling games, const char *reason, GError **error)
{
    g_autofree char *line = organiser_reason(tx, reason, error);
    g_autoptr(Member) member = line ? club_member_in_care(tx, id, error) : NULL;
    if (!member || !settle(tx, id, games, line, error))
        return false;
    club_journal(tx, phrase("member.settled", NULL), id, line);
    return true;
}

/* Names are keys, in addresses and in records, so it is numbered and in the club's language. */
static char *free_alias(WriteTx *tx)
{
    Locale locale = member_locale(tx->club, NULL);
    for (int number = 1;; number++) {
        json_auto_t *words = phrase("member.former", "{s:i}", "count", number);
        g_autofree char *alias = words_say(&locale, words);
        if (!db_name_holder(tx->db, alias))
            return g_steal_pointer(&alias);
    }
}

static void forget(WriteTx *tx, Id id)
{
    g_autofree char *alias = free_alias(tx);
    club_forget_leave(tx, id);
    club_mail_erase(tx, id);
    db_erase_belongings(tx->db, id);
    db_erase_mentions(tx->db, id, alias);
    db_member_update(tx->db,
                     &(Member){.id = id,
                               .name = alias,
                               .email = "",
                               .language = (char *)language_code(tx->club->settings->club.language),
                               .standing = STANDING_ERASED});
    club_sweep_soon(tx);
}

static bool check_meant(WriteTx *tx, const Member *member, const char *typed_name, GError **error)
{
    g_autofree char *tidy = input_line(typed_name);
    return db_member_named(tx->db, tidy) == member->id ||
           refuse(error, REFUSED_BY_RULES, "member.type_name", "{s:s}", "name", member->name);
}

bool club_member_erase(WriteTx *tx, Id id, const char *typed_name, Settling games,
                       const char *reason, GError **error)
{
    bool own = id == tx->member;
    g_autofree char *line = own ? g_strdup("") : organiser_reason(tx, reason, error);
    g_autoptr(Member) member = line ? club_member_in_care(tx, id, error) : NULL;
    if (!member || !member_check_spare(tx->db, member, error) ||
        !check_meant(tx, member, typed_name, error) ||
        !settle(tx, id, own ? SETTLE_RESIGN : games, line, error))
        return false;
    club_journal(tx, phrase(own ? "member.left" : "member.erased", NULL), id, line);
    forget(tx, id);
    return true;
}

void club_sweep_soon(WriteTx *tx)
{
    g_autofree char *now = g_strdup_printf("%" G_GINT64_FORMAT, tx->now);
    db_note_set(tx->db, SWEEP_NOTE, now);
}
