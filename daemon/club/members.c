#include "daemon/club/members.h"

#include <string.h>

#include "daemon/base/input.h"
#include "daemon/club/bots.h"
#include "daemon/club/notify.h"
#include "daemon/club/sign_in.h"
#include "db/journal.h"

void club_journal(WriteTx *tx, json_t *deed, Id member, const char *reason)
{
    db_journal_add(tx->db, tx->member, deed, 0, member, reason, tx->now);
    json_decref(deed);
}

/* A browser would take a name of dots, in a link to its member, for a step in the path. */
bool member_check_name(const char *name, GError **error)
{
    return (name[strspn(name, ".")] && g_utf8_strlen(name, -1) <= LONGEST_NAME) ||
           refuse(error, REFUSED_BY_RULES, "member.name_length", "{s:i}", "most", LONGEST_NAME);
}

bool member_check_address(const char *email, GError **error)
{
    return input_is_address(email) ||
           refuse(error, REFUSED_BY_RULES, "member.bad_address", "{s:s}", "address", email);
}

bool member_check_spare(Db *db, const Member *member, GError **error)
{
    json_auto_t *organisers = db_organisers(db);
    return !member->organiser || json_array_size(organisers) > 1 ||
           refuse(error, REFUSED_BY_RULES, "member.last_organiser", "{s:s}", "name", member->name);
}

static bool refuse_taken(const char *name, GError **error)
{
    return refuse(error, REFUSED_BY_RULES, "member.name_taken", "{s:s}", "name", name);
}

static bool check_language(const char *code, Language *language, GError **error)
{
    return !code || language_find(code, language) ||
           refuse(error, REFUSED_BY_RULES, "member.bad_language", "{s:s}", "language", code);
}

static bool check_timezone(const char *name, GError **error)
{
    g_autoptr(GTimeZone) zone = name ? input_zone(name) : NULL;
    return !name || zone ||
           refuse(error, REFUSED_BY_RULES, "member.bad_timezone", "{s:s}", "zone", name);
}

static Id store_newcomer(WriteTx *tx, Member *member, GError **error)
{
    club_bot_gives_way(tx, member->name);
    g_autoptr(Member) holder = db_member(tx->db, db_name_holder(tx->db, member->name));
    if (!holder)
        return db_member_add(tx->db, member, tx->now);
    if (holder->standing != STANDING_PAST)
        return refuse_taken(member->name, error);
    member->id = holder->id;
    db_member_update(tx->db, member);
    return member->id;
}

Id club_member_add(WriteTx *tx, const Member *wanted, GError **error)
{
    g_autofree char *name = input_line(wanted->name);
    g_autofree char *email = input_line(wanted->email);
    Language language = tx->club->settings->club.language;
    if (!write_needs_organiser(tx, error) || !member_check_name(name, error) ||
        !member_check_address(email, error) || !check_timezone(wanted->timezone, error) ||
        !check_language(wanted->language, &language, error))
        return 0;

    Member member = *wanted;
    member.name = name;
    member.email = email;
    member.language = (char *)language_code(language);
    return store_newcomer(tx, &member, error);
}

Id club_member_invite(WriteTx *tx, const Member *wanted, GError **error)
{
    Id id = club_member_add(tx, wanted, error);
    if (!id || !club_member_welcome(tx, id, error))
        return 0;
    club_journal(tx,
                 phrase(wanted->organiser ? "member.invited_organiser" : "member.invited", NULL),
                 id, "");
    return id;
}

Id club_member_find_or_add_past(WriteTx *tx, const char *name, GError **error)
{
    g_autofree char *tidy = input_line(name);
    if (!write_needs_organiser(tx, error))
        return 0;
    Id bot = club_bot_spelled(tx, tidy);
    if (bot)
        return bot;
    club_bot_gives_way(tx, tidy);
    Id holder = db_name_holder(tx->db, tidy);
    if (holder || !member_check_name(tidy, error))
        return holder;
    Member member = {.name = tidy,
                     .email = "",
                     .language = (char *)language_code(tx->club->settings->club.language),
                     .standing = STANDING_PAST};
    return db_member_add(tx->db, &member, tx->now);
}

Member *club_member_in_care(WriteTx *tx, Id id, GError **error)
{
    if (id != tx->member && !write_needs_organiser(tx, error))
        return NULL;
    g_autoptr(Member) member = db_member(tx->db, id);
    if (member && member->standing == STANDING_ACTIVE && !member->bot)
        return g_steal_pointer(&member);
    refuse(error, REFUSED_NOT_FOUND, "member.gone", NULL);
    return NULL;
}

bool club_member_rename(WriteTx *tx, Id id, const char *name, GError **error)
{
    g_autofree char *tidy = input_line(name);
    g_autoptr(Member) member = club_member_in_care(tx, id, error);
    if (!member || !member_check_name(tidy, error))
        return false;
    club_bot_gives_way(tx, tidy);
    Id holder = db_name_holder(tx->db, tidy);
    if (holder && holder != id)
        return refuse_taken(tidy, error);
    if (id != tx->member && !g_str_equal(tidy, member->name))
        club_journal(tx, phrase("member.renamed", NULL), id, "");
    Member renamed = *member;
    renamed.name = tidy;
    db_member_update(tx->db, &renamed);
    return true;
}

bool club_member_prefer(WriteTx *tx, const char *language, const char *timezone, GError **error)
{
    g_autoptr(Member) stored = club_member_in_care(tx, tx->member, error);
    Language chosen = LANGUAGE_EN;
    const char *zone = timezone && *timezone ? timezone : NULL;
    if (!stored || !check_language(language, &chosen, error) || !check_timezone(zone, error))
        return false;

    Member member = *stored;
    if (language)
        member.language = (char *)language_code(chosen);
    if (timezone)
        member.timezone = (char *)zone;
    db_member_update(tx->db, &member);
    return true;
}

bool club_member_appoint(WriteTx *tx, Id id, bool organiser, GError **error)
{
    g_autoptr(Member) member =
        write_needs_organiser(tx, error) ? club_member_in_care(tx, id, error) : NULL;
    if (!member || (!organiser && !member_check_spare(tx->db, member, error)))
        return false;
    if (member->organiser == organiser)
        return true;
    member->organiser = organiser;
    db_member_update(tx->db, member);
    club_journal(tx, phrase(organiser ? "member.appointed" : "member.dismissed", NULL), id, "");
    json_auto_t *data = json_pack("{s:b}", "organiser", organiser);
    if (id != tx->member)
        club_notify(tx, &(Notification){id, "organiser", .data = data, .important = true});
    return true;
}

bool club_member_welcome(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Member) member =
        write_needs_organiser(tx, error) ? club_member_in_care(tx, id, error) : NULL;
    return member && (club_mail_link(tx, id, "welcome", NULL, WELCOME_LIFE) ||
                      refuse(error, REFUSED_TOO_OFTEN, "member.too_many_mails", NULL));
}
