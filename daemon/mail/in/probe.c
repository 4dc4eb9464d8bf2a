#include "daemon/mail/in/probe.h"

#include "db/note.h"

static char *note_for(const char *token)
{
    return g_strconcat("probe ", token, NULL);
}

void probe_set(WriteTx *tx, const char *token, const char *news)
{
    g_autofree char *name = note_for(token);
    db_note_set(tx->db, name, news);
}

char *probe_news(Db *db, const char *token)
{
    g_autofree char *name = note_for(token);
    return db_note(db, name);
}

bool probe_notice(WriteTx *tx, const Incoming *incoming)
{
    for (char **token = incoming->tokens; *token; token++) {
        g_autofree char *known = probe_news(tx->db, *token);
        if (!known)
            continue;
        g_autofree char *bounced = g_strdup_printf("It bounced (%s).", incoming->diagnostic);
        if (incoming->kind != INCOMING_DELAY)
            probe_set(tx, *token, incoming->kind == INCOMING_BOUNCE ? bounced : PROBE_ARRIVED);
        return true;
    }
    return false;
}
