#include "daemon/club/address.h"

#include "daemon/base/input.h"
#include "daemon/base/secret.h"
#include "daemon/club/members.h"
#include "daemon/club/notify.h"
#include "daemon/club/sign_in.h"

/* So that an account can't be used to flood a stranger's mailbox. */
enum { CHANGES_A_DAY = 5 };

static void move_to(WriteTx *tx, const Member *member, const char *email)
{
    club_revoke_mailed(tx, member->id);
    json_auto_t *data =
        json_pack("{s:s, s:b}", "address", email, "by_organiser", member->id != tx->member);
    club_notify(
        tx, &(Notification){member->id, "address-changed", .data = data, .address = member->email});
    Member moved = *member;
    moved.email = (char *)email;
    db_member_update(tx->db, &moved);
    club_notify_turns(tx, member->id, NULL, NULL);
}

bool club_address_ask(WriteTx *tx, const char *email, GError **error)
{
    g_autofree char *tidy = input_line(email);
    g_autoptr(Member) member = club_member_in_care(tx, tx->member, error);
    if (!member || !member_check_address(tidy, error))
        return false;
    if (g_str_equal(tidy, member->email))
        return refuse(error, REFUSED_BY_RULES, "member.same_address", NULL);
    if (db_credentials_since(tx->db, CREDENTIAL_ADDRESS, member->id, tx->now - DAY) >=
        CHANGES_A_DAY)
        return refuse(error, REFUSED_TOO_OFTEN, "member.too_many_mails", NULL);
    g_autofree char *secret = club_credential(tx, CREDENTIAL_ADDRESS, member->id, tidy, LINK_LIFE);
    club_notify(
        tx, &(Notification){member->id, "address-confirm", .link_secret = secret, .address = tidy});
    return true;
}

bool club_address_confirm(WriteTx *tx, const char *secret, GError **error)
{
    g_autofree char *hash = secret_hash(secret);
    g_autofree char *email =
        db_credential_label(tx->db, CREDENTIAL_ADDRESS, hash, tx->member, tx->now);
    if (!email)
        return refuse(error, REFUSED_FORBIDDEN, "member.address_link_spent", NULL);
    g_autoptr(Member) member = club_member_in_care(tx, tx->member, error);
    if (member)
        move_to(tx, member, email);
    return member != NULL;
}

/* Whoever reads the new address can sign in and see the member's hands. So the old address is told,
 * the journal says who did it, and the member's browsers stay signed in to put it right. */
bool club_address_correct(WriteTx *tx, Id id, const char *email, GError **error)
{
    g_autofree char *tidy = input_line(email);
    g_autoptr(Member) member =
        write_needs_organiser(tx, error) ? club_member_in_care(tx, id, error) : NULL;
    if (!member || !member_check_address(tidy, error))
        return false;
    if (g_str_equal(tidy, member->email))
        return true;
    move_to(tx, member, tidy);
    club_journal(tx, phrase("member.address_corrected", NULL), id, "");
    return club_member_welcome(tx, id, error);
}
