#include "daemon/setup/link.h"

#include <string.h>

#include "daemon/base/secret.h"
#include "daemon/web/address.h"
#include "db/member.h"
#include "db/note.h"

/* Each holds {hash, expires}. */
static const char *const NOTES[SETUP_LINK_KINDS] = {"daemon's set-up link", "set-up link"};

static bool is_allowed(Db *db, SetupLinkKind kind)
{
    g_autoptr(GArray) organisers = db_organisers(db);
    return kind == LINK_FROM_COMMAND || !organisers->len;
}

static char *store_link(WriteTx *tx, SetupLinkKind kind)
{
    char *secret = secret_new();
    g_autofree char *hash = secret_hash(secret);
    json_auto_t *link = json_pack("{s:s, s:I}", "hash", hash, "expires", (json_int_t)tx->now + DAY);
    g_autofree char *text = json_dumps(link, JSON_COMPACT);
    db_note_set(tx->db, NOTES[kind], text);
    return secret;
}

static const char *advice(const char *url)
{
    if (!g_str_has_prefix(url, "http://"))
        return "";
    if (address_names_loopback(url + strlen("http://")))
        return "It opens only on this machine. For another computer on your home network, start\n"
               "the daemon with --listen 0.0.0.0:8080 (the package: LISTEN in /etc/default/turnpost).\n";
    return "The mailbox's password that you type there crosses the network unencrypted.\n"
           "Use it only on a network that you trust, such as your own at home.\n";
}

static char *describe(const char *url, const char *listening, const char *secret)
{
    GString *lines = g_string_new("To set up the club, open this link within a day:\n");
    g_string_append_printf(lines, "%s/setup/%s\n%s", url, secret, advice(url));
    if (listening && !g_str_equal(listening, url))
        g_string_append_printf(lines,
                               "If that address doesn't reach the club yet:\n%s/setup/%s\n%s",
                               listening, secret, advice(listening));
    return g_string_free(lines, false);
}

static bool is_wanted(Club *club, SetupLinkKind kind)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    return is_allowed(tx.db, kind);
}

char *setup_link_offer(Club *club, SetupLinkKind kind, GError **error)
{
    if (!is_wanted(club, kind))
        return g_strdup("");
    WriteTx tx = write_begin(club, 0);
    g_autofree char *secret = store_link(&tx, kind);
    g_autofree char *listening = db_note(tx.db, "listening");
    return write_end(&tx, true, error) ? describe(club->url, listening, secret) : NULL;
}

bool setup_link_check(ReadTx *tx, const char *secret, GError **error)
{
    g_autofree char *hash = secret_hash(secret);
    for (SetupLinkKind kind = 0; kind < SETUP_LINK_KINDS; kind++) {
        g_autofree char *text = db_note(tx->db, NOTES[kind]);
        json_auto_t *link = text ? json_loads(text, 0, NULL) : NULL;
        if (secret_equal(hash, field_text(link, "hash")) && tx->now < field_int(link, "expires") &&
            is_allowed(tx->db, kind))
            return true;
    }
    return refuse(error, REFUSED_FORBIDDEN, "setup.link_spent", NULL);
}

void setup_link_spend(WriteTx *tx)
{
    for (SetupLinkKind kind = 0; kind < SETUP_LINK_KINDS; kind++)
        db_note_set(tx->db, NOTES[kind], NULL);
}
