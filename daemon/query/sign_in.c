#include "daemon/query/sign_in.h"

#include "daemon/base/secret.h"

Id query_credential(ReadTx *tx, CredentialKind kind, const char *secret)
{
    g_autofree char *hash = secret_hash(secret);
    return db_credential_member(tx->db, kind, hash, tx->now);
}

char *mail_key(const Mail *mail)
{
    return g_strdup_printf("%" G_GINT64_FORMAT "-%s", mail->id,
                           mail->link_secret ? mail->link_secret : "");
}

Mail *query_mail_key(ReadTx *tx, const char *key)
{
    char *dash = NULL;
    g_autoptr(Mail) mail = db_mail(tx->db, g_ascii_strtoll(key, &dash, 10));
    if (!mail || *dash != '-' || tx->now > mail->created + KEY_LIFE)
        return NULL;
    g_autofree char *hash = secret_hash(dash + 1);
    return secret_equal(hash, mail->link_hash) ? g_steal_pointer(&mail) : NULL;
}

char *mail_unsubscribe_key(const Mail *mail)
{
    g_autofree char *text = g_strconcat("unsubscribe ", mail->token, NULL);
    g_autofree char *hash = secret_hash(text);
    return g_strdup_printf("%" G_GINT64_FORMAT "-%s", mail->id, hash);
}

Member *query_unsubscriber(ReadTx *tx, const char *key, GError **error)
{
    g_autoptr(Mail) mail = db_mail(tx->db, g_ascii_strtoll(key, NULL, 10));
    g_autofree char *expected = mail && !mail->address ? mail_unsubscribe_key(mail) : NULL;
    Member *member =
        expected && secret_equal(key, expected) ? db_member(tx->db, mail->member) : NULL;
    if (!member)
        refuse(error, REFUSED_NOT_FOUND, "post.old_link", NULL);
    return member;
}

Member *query_member(ReadTx *tx, Id id)
{
    return db_member(tx->db, id);
}
