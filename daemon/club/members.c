#include "daemon/club/members.h"

#include "daemon/core/input.h"

static bool check_name(Act *act, const char *name, GError **error)
{
    if (!*name || g_utf8_strlen(name, -1) > LONGEST_NAME)
        return refuse(error, REFUSED_BY_RULES, "member.name_length", "{s:i}", "most", LONGEST_NAME);
    g_autoptr(Member) holder = db_member(act->db, db_name_holder(act->db, name));
    if (holder && holder->standing != STANDING_PAST)
        return refuse(error, REFUSED_BY_RULES, "member.name_taken", "{s:s}", "name", name);
    return true;
}

static bool check_address(const char *email, GError **error)
{
    return input_is_address(email) ||
           refuse(error, REFUSED_BY_RULES, "member.bad_address", "{s:s}", "address", email);
}

static bool check_language(const char *code, Language *language, GError **error)
{
    return language_find(code, language) ||
           refuse(error, REFUSED_BY_RULES, "member.bad_language", "{s:s}", "language", code);
}

static bool check_timezone(const char *name, GError **error)
{
    g_autoptr(GTimeZone) zone = name ? input_zone(name) : NULL;
    return !name || zone ||
           refuse(error, REFUSED_BY_RULES, "member.bad_timezone", "{s:s}", "zone", name);
}

Id club_member_add(Act *act, const Member *wanted, GError **error)
{
    g_autofree char *name = input_line(wanted->name);
    g_autofree char *email = input_line(wanted->email);
    Language language = act->club->settings->club.language;
    if (!act_needs_organiser(act, error) || !check_name(act, name, error) ||
        !check_address(email, error) || !check_timezone(wanted->timezone, error) ||
        (wanted->language && !check_language(wanted->language, &language, error)))
        return 0;

    Member member = *wanted;
    member.name = name;
    member.email = email;
    member.language = (char *)language_code(language);
    member.id = db_name_holder(act->db, name);
    if (!member.id)
        return db_member_add(act->db, &member, act->now);
    member.receipts = true;
    db_member_update(act->db, &member);
    return member.id;
}

Id club_member_find_or_add_past(Act *act, const char *name, GError **error)
{
    g_autofree char *tidy = input_line(name);
    if (!act_needs_organiser(act, error))
        return 0;
    Id holder = db_name_holder(act->db, tidy);
    if (holder || !check_name(act, tidy, error))
        return holder;
    Member member = {.name = tidy,
                     .email = "",
                     .language = (char *)language_code(act->club->settings->club.language),
                     .standing = STANDING_PAST};
    return db_member_add(act->db, &member, act->now);
}

bool club_member_prefer(Act *act, const char *language, const char *timezone, bool receipts,
                        GError **error)
{
    g_autoptr(Member) stored = db_member(act->db, act->member);
    if (!stored)
        return refuse(error, REFUSED_NOT_SIGNED_IN, "club.sign_in_first", NULL);
    Language chosen = LANGUAGE_EN;
    if (!check_language(language, &chosen, error) || !check_timezone(timezone, error))
        return false;

    Member member = *stored;
    member.language = (char *)language_code(chosen);
    member.timezone = (char *)timezone;
    member.receipts = receipts;
    db_member_update(act->db, &member);
    return true;
}
