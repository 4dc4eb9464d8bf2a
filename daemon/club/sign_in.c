#include "daemon/club/sign_in.h"

#include "daemon/club/owe.h"
#include "daemon/core/secret.h"
#include "db/credential.h"
#include "db/member.h"

/* So that the form can't be used to flood a member's mailbox. */
enum { LINKS_AN_HOUR = 5 };

static char *issue(Act *act, CredentialKind kind, Id member, const char *label, Time life)
{
    char *secret = secret_new();
    g_autofree char *hash = secret_hash(secret);
    db_credential_add(act->db, kind, hash, member, label, act->now, act->now + life);
    return secret;
}

void club_mail_sign_in(Act *act, const char *email, const char *next)
{
    json_auto_t *members = db_members_at_address(act->db, email);
    json_auto_t *data = json_pack("{s:s?}", "next", next);
    EACH_ITEM(row, members) {
        Id member = field_int(row, "id");
        if (db_credentials_since(act->db, CREDENTIAL_LINK, member, act->now - HOUR) >=
            LINKS_AN_HOUR)
            continue;
        g_autofree char *link = issue(act, CREDENTIAL_LINK, member, "", LINK_LIFE);
        club_owe(act, &(Owed){member, "sign-in", .data = data, .link_secret = link});
    }
}

char *club_sign_in_link(Act *act)
{
    return issue(act, CREDENTIAL_LINK, act->member, "", LINK_LIFE);
}

char *club_api_token(Act *act, const char *label)
{
    return issue(act, CREDENTIAL_API, act->member, label, API_TOKEN_LIFE);
}

char *club_session(Act *act, const char *label)
{
    return issue(act, CREDENTIAL_SESSION, act->member, label, SESSION_LIFE);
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
    return issue(act, CREDENTIAL_SESSION, member, label, SESSION_LIFE);
}

void club_sign_out(Act *act, const char *session)
{
    g_autofree char *hash = secret_hash(session);
    db_credential_remove(act->db, hash);
}
