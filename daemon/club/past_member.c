#include "daemon/club/past_member.h"

#include "daemon/base/input.h"
#include "daemon/club/bot.h"
#include "daemon/club/desk.h"
#include "daemon/club/mail.h"
#include "daemon/club/member.h"
#include "daemon/club/result.h"
#include "db/import.h"
#include "db/past_member.h"
#include "db/personal_data.h"

static Member *past_member(WriteTx *tx, Id id, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return NULL;
    g_autoptr(Member) member = db_member(tx->db, id);
    if (member && member->standing == STANDING_PAST)
        return g_steal_pointer(&member);
    refuse(error, REFUSED_NOT_FOUND, "past.gone", NULL);
    return NULL;
}

bool club_past_member_rename(WriteTx *tx, Id id, const char *name, GError **error)
{
    g_autofree char *tidy = input_line(name);
    g_autoptr(Member) member = past_member(tx, id, error);
    if (!member || !member_check_name(tidy, error))
        return false;
    club_bot_gives_way(tx, tidy);
    Id holder = db_name_holder(tx->db, tidy);
    if (holder && holder != id)
        return refuse(error, REFUSED_BY_RULES, "past.name_taken", "{s:s}", "name", tidy);
    if (!g_str_equal(tidy, member->name))
        club_journal(tx, phrase("member.renamed", NULL), id, "");
    Member renamed = *member;
    renamed.name = tidy;
    db_member_update(tx->db, &renamed);
    return true;
}

static Id find_heir(Db *db, const Member *past, const char *name, GError **error)
{
    g_autofree char *tidy = input_line(name);
    g_autoptr(Member) heir = db_member(db, db_name_holder(db, tidy));
    if (!heir || heir->bot || heir->standing == STANDING_ERASED || heir->id == past->id)
        return refuse(error, REFUSED_BY_RULES, "past.choose_member", NULL);
    if (db_result_between(db, past->id, heir->id))
        return refuse(error, REFUSED_BY_RULES, "past.opponents", "{s:s, s:s}", "name", past->name,
                      "other", heir->name);
    return heir->id;
}

static void each_result(WriteTx *tx, GArray *ids, void (*visit)(WriteTx *, const Result *))
{
    EACH_OF(Id, id, ids) {
        Result result;
        if (db_result(tx->db, *id, &result))
            visit(tx, &result);
    }
}

bool club_past_member_merge(WriteTx *tx, Id id, const char *into, GError **error)
{
    g_autoptr(Member) member = past_member(tx, id, error);
    Id heir = member ? find_heir(tx->db, member, into, error) : 0;
    if (!heir)
        return false;
    g_autoptr(GArray) results = db_past_member_results(tx->db, id);
    each_result(tx, results, club_unfile_result);
    club_mail_erase(tx, id);
    db_former_names_move(tx->db, id, heir);
    db_past_member_merge(tx->db, id, heir);
    each_result(tx, results, club_file_result);
    club_ratings_replay(tx);
    club_journal(tx, phrase("past.merged", "{s:i}", "count", (int)results->len), heir, "");
    return true;
}

bool club_past_member_erase(WriteTx *tx, Id id, const char *typed_name, GError **error)
{
    g_autofree char *tidy = input_line(typed_name);
    g_autoptr(Member) member = past_member(tx, id, error);
    if (!member)
        return false;
    if (db_name_holder(tx->db, tidy) != id)
        return refuse(error, REFUSED_BY_RULES, "member.type_name", "{s:s}", "name", member->name);
    club_journal(tx, phrase("member.erased", NULL), id, "");
    db_erase_reasons(tx->db, id);
    club_member_forget(tx, id);
    return true;
}
