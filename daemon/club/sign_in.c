#include "daemon/club/sign_in.h"

#include "daemon/base/input.h"
#include "daemon/base/secret.h"
#include "daemon/club/notify.h"
#include "db/member.h"
#include "db/note.h"
#include "db/personal_data.h"

/* So that the form can't be used to flood a member's mailbox. */
enum { LINKS_AN_HOUR = 5 };

enum { WRONG_CODES_AN_HOUR = 10 };

enum { MOST_TOKENS = 50, LONGEST_TOKEN_LABEL = 100 };

char *club_credential(WriteTx *tx, CredentialKind kind, Id member, const char *label, Time life)
{
    char *secret = secret_new();
    g_autofree char *hash = secret_hash(secret);
    db_credential_add(tx->db, kind, hash, member, label, tx->now, tx->now + life);
    return secret;
}

static void add_code(WriteTx *tx, const char *link)
{
    g_autofree char *hash = secret_hash(link), *code = secret_code(link);
    g_autofree char *code_hash = secret_code_hash(code);
    db_credential_set_code(tx->db, hash, code_hash);
}

/* For an unknown address too, so that the time taken doesn't show who is a member. */
static void write_anyway(WriteTx *tx)
{
    g_autofree char *filler = secret_new();
    db_note_set(tx->db, "probe", filler);
}

bool club_mail_link(WriteTx *tx, Id member, const char *kind, const json_t *data, Time life)
{
    if (db_credentials_since(tx->db, CREDENTIAL_LINK, member, tx->now - HOUR) >= LINKS_AN_HOUR)
        return false;
    g_autofree char *link = club_credential(tx, CREDENTIAL_LINK, member, "", life);
    if (g_str_equal(kind, "sign-in"))
        add_code(tx, link);
    club_notify(
        tx, &(Notification){member, kind, .data = data, .link_secret = link, .important = true});
    return true;
}

void club_mail_sign_in(WriteTx *tx, const char *email, const char *next)
{
    json_auto_t *members = db_members_at_address(tx->db, email);
    json_auto_t *data = json_pack("{s:s?}", "next", next);
    EACH_ITEM(row, members)
        club_mail_link(tx, field_int(row, "id"), "sign-in", data, LINK_LIFE);
    write_anyway(tx);
}

char *club_sign_in_link(WriteTx *tx)
{
    return club_credential(tx, CREDENTIAL_LINK, tx->member, "", LINK_LIFE);
}

char *club_api_token(WriteTx *tx, const char *label)
{
    return club_credential(tx, CREDENTIAL_API, tx->member, label, API_TOKEN_LIFE);
}

char *club_session(WriteTx *tx, const char *label)
{
    return club_credential(tx, CREDENTIAL_SESSION, tx->member, label, SESSION_LIFE);
}

static char *begin_session(WriteTx *tx, Id member, const char *label)
{
    db_member_signed_in(tx->db, member, tx->now);
    return club_credential(tx, CREDENTIAL_SESSION, member, label, SESSION_LIFE);
}

char *club_sign_in(WriteTx *tx, const char *link, const char *label, GError **error)
{
    g_autofree char *hash = secret_hash(link);
    Id member = db_credential_member(tx->db, CREDENTIAL_LINK, hash, tx->now);
    if (!member) {
        refuse(error, REFUSED_FORBIDDEN, "club.link_spent", NULL);
        return NULL;
    }
    db_credential_remove(tx->db, hash);
    return begin_session(tx, member, label);
}

char *club_sign_in_by_code(WriteTx *tx, const char *email, const char *code, const char *label)
{
    g_autofree char *hash = secret_code_hash(code);
    json_auto_t *members = db_members_at_address(tx->db, email);
    EACH_ITEM(row, members) {
        Id member = field_int(row, "id");
        if (db_wrong_codes(tx->db, member, tx->now - HOUR) < WRONG_CODES_AN_HOUR &&
            db_credential_take_code(tx->db, member, hash, tx->now - CODE_LIFE))
            return begin_session(tx, member, label);
    }
    EACH_ITEM(row, members)
        db_wrong_code_add(tx->db, field_int(row, "id"), tx->now - HOUR, tx->now);
    write_anyway(tx);
    return NULL;
}

void club_sign_out(WriteTx *tx, const char *session)
{
    g_autofree char *hash = secret_hash(session);
    db_credential_remove(tx->db, hash);
}

char *club_own_api_token(WriteTx *tx, const char *label, GError **error)
{
    g_autofree char *tidy = input_line(label);
    if (g_utf8_strlen(tidy, -1) > LONGEST_TOKEN_LABEL)
        refuse(error, REFUSED_BY_RULES, "member.text_too_long", "{s:i}", "most",
               LONGEST_TOKEN_LABEL);
    else if (db_credentials_since(tx->db, CREDENTIAL_API, tx->member, tx->now - API_TOKEN_LIFE) >=
             MOST_TOKENS)
        refuse(error, REFUSED_BY_RULES, "member.too_many_tokens", "{s:i}", "most", MOST_TOKENS);
    else
        return club_api_token(tx, tidy);
    return NULL;
}

void club_revoke(WriteTx *tx, Id credential)
{
    db_credential_revoke(tx->db, tx->member, credential);
}

void club_revoke_others(WriteTx *tx, const char *secret)
{
    g_autofree char *hash = secret_hash(secret);
    db_credentials_revoke_others(tx->db, tx->member, hash);
    club_revoke_mailed(tx, tx->member);
    club_notify_turns(tx, tx->member, NULL, NULL);
}

void club_revoke_mailed(WriteTx *tx, Id member)
{
    db_credentials_remove(tx->db, CREDENTIAL_LINK, member);
    db_credentials_remove(tx->db, CREDENTIAL_ADDRESS, member);
    db_erase_mail_keys(tx->db, member);
}
