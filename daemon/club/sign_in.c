#include "daemon/club/sign_in.h"

#include "daemon/club/owe.h"
#include "daemon/core/input.h"
#include "daemon/core/secret.h"
#include "db/erasure.h"
#include "db/member.h"
#include "db/note.h"

/* So that the form can't be used to flood a member's mailbox. */
enum { LINKS_AN_HOUR = 5 };

enum { MOST_TOKENS = 50, LONGEST_TOKEN_LABEL = 100 };

char *club_credential(Act *act, CredentialKind kind, Id member, const char *label, Time life)
{
    char *secret = secret_new();
    g_autofree char *hash = secret_hash(secret);
    db_credential_add(act->db, kind, hash, member, label, act->now, act->now + life);
    return secret;
}

bool club_mail_link(Act *act, Id member, const char *kind, const json_t *data, Time life)
{
    if (db_credentials_since(act->db, CREDENTIAL_LINK, member, act->now - HOUR) >= LINKS_AN_HOUR)
        return false;
    g_autofree char *link = club_credential(act, CREDENTIAL_LINK, member, "", life);
    club_owe(act, &(Owed){member, kind, .data = data, .link_secret = link, .important = true});
    return true;
}

void club_mail_sign_in(Act *act, const char *email, const char *next)
{
    json_auto_t *members = db_members_at_address(act->db, email);
    json_auto_t *data = json_pack("{s:s?}", "next", next);
    EACH_ITEM(row, members)
        club_mail_link(act, field_int(row, "id"), "sign-in", data, LINK_LIFE);
    /* A stranger's address must wait for the disk too, or the time taken would give it away. */
    g_autofree char *filler = secret_new();
    db_note_set(act->db, "probe", filler);
}

char *club_sign_in_link(Act *act)
{
    return club_credential(act, CREDENTIAL_LINK, act->member, "", LINK_LIFE);
}

char *club_api_token(Act *act, const char *label)
{
    return club_credential(act, CREDENTIAL_API, act->member, label, API_TOKEN_LIFE);
}

char *club_session(Act *act, const char *label)
{
    return club_credential(act, CREDENTIAL_SESSION, act->member, label, SESSION_LIFE);
}

char *club_sign_in(Act *act, const char *link, const char *label, GError **error)
{
    g_autofree char *hash = secret_hash(link);
    Id member = db_credential_member(act->db, CREDENTIAL_LINK, hash, act->now);
    if (!member) {
        refuse(error, REFUSED_FORBIDDEN, "club.link_spent", NULL);
        return NULL;
    }
    db_credential_remove(act->db, hash);
    db_member_signed_in(act->db, member, act->now);
    return club_credential(act, CREDENTIAL_SESSION, member, label, SESSION_LIFE);
}

void club_sign_out(Act *act, const char *session)
{
    g_autofree char *hash = secret_hash(session);
    db_credential_remove(act->db, hash);
}

char *club_own_api_token(Act *act, const char *label, GError **error)
{
    g_autofree char *tidy = input_line(label);
    if (g_utf8_strlen(tidy, -1) > LONGEST_TOKEN_LABEL)
        refuse(error, REFUSED_BY_RULES, "member.text_too_long", "{s:i}", "most",
               LONGEST_TOKEN_LABEL);
    else if (db_credentials_since(act->db, CREDENTIAL_API, act->member,
                                  act->now - API_TOKEN_LIFE) >= MOST_TOKENS)
        refuse(error, REFUSED_BY_RULES, "member.too_many_tokens", "{s:i}", "most", MOST_TOKENS);
    else
        return club_api_token(act, tidy);
    return NULL;
}

void club_revoke(Act *act, Id credential)
{
    db_credential_revoke(act->db, act->member, credential);
}

void club_revoke_others(Act *act, const char *secret)
{
    g_autofree char *hash = secret_hash(secret);
    db_credentials_revoke_others(act->db, act->member, hash);
    club_revoke_mailed(act, act->member);
    club_owe_turns(act, act->member, NULL, NULL);
}

void club_revoke_mailed(Act *act, Id member)
{
    db_credentials_remove(act->db, CREDENTIAL_LINK, member);
    db_credentials_remove(act->db, CREDENTIAL_ADDRESS, member);
    db_erase_mail_keys(act->db, member);
}
