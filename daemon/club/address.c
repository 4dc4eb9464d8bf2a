#include "daemon/club/address.h"

#include "daemon/club/members.h"
#include "daemon/club/owe.h"
#include "daemon/club/sign_in.h"
#include "daemon/core/input.h"
#include "daemon/core/secret.h"

/* So that an account can't be used to flood a stranger's mailbox. */
enum { CHANGES_A_DAY = 5 };

static void move_to(Act *act, const Member *member, const char *email)
{
    club_revoke_mailed(act, member->id);
    json_auto_t *data =
        json_pack("{s:s, s:b}", "address", email, "by_organiser", member->id != act->member);
    club_owe(act, &(Owed){member->id, "address-changed", .data = data, .address = member->email});
    Member moved = *member;
    moved.email = (char *)email;
    db_member_update(act->db, &moved);
    club_owe_turns(act, member->id, NULL, NULL);
}

bool club_address_ask(Act *act, const char *email, GError **error)
{
    g_autofree char *tidy = input_line(email);
    g_autoptr(Member) member = club_member_in_care(act, act->member, error);
    if (!member || !member_check_address(tidy, error))
        return false;
    if (g_str_equal(tidy, member->email))
        return refuse(error, REFUSED_BY_RULES, "member.same_address", NULL);
    if (db_credentials_since(act->db, CREDENTIAL_ADDRESS, member->id, act->now - DAY) >=
        CHANGES_A_DAY)
        return refuse(error, REFUSED_TOO_OFTEN, "member.too_many_mails", NULL);
    g_autofree char *secret = club_credential(act, CREDENTIAL_ADDRESS, member->id, tidy, LINK_LIFE);
    club_owe(act, &(Owed){member->id, "address-confirm", .link_secret = secret, .address = tidy});
    return true;
}

bool club_address_confirm(Act *act, const char *secret, GError **error)
{
    g_autofree char *hash = secret_hash(secret);
    g_autofree char *email =
        db_credential_label(act->db, CREDENTIAL_ADDRESS, hash, act->member, act->now);
    if (!email)
        return refuse(error, REFUSED_FORBIDDEN, "member.address_link_spent", NULL);
    g_autoptr(Member) member = club_member_in_care(act, act->member, error);
    if (member)
        move_to(act, member, email);
    return member != NULL;
}

/* Whoever reads the new address can sign in and see the member's hands. So the old address is told,
 * the journal says who did it, and the member's browsers stay signed in to put it right. */
bool club_address_correct(Act *act, Id id, const char *email, GError **error)
{
    g_autofree char *tidy = input_line(email);
    g_autoptr(Member) member =
        act_needs_organiser(act, error) ? club_member_in_care(act, id, error) : NULL;
    if (!member || !member_check_address(tidy, error))
        return false;
    if (g_str_equal(tidy, member->email))
        return true;
    move_to(act, member, tidy);
    club_journal(act, phrase("member.address_corrected", NULL), id, "");
    return club_member_welcome(act, id, error);
}
