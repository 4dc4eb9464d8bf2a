/* What a queued mail says, in its member's language and as of its own turn.
 *
 * The template mails/KIND.html sees the mail's data, and {club: {name, url}, me: {name}, language,
 * link (to its game or invitation, with its key), key, link_secret, as_text, to_member, enclosed
 * (in a digest), invitation (query_invitation), game (game_view_for_page), chat, sketch, table and
 * hand ({cid, width, height}), commands (command_help)}. */
#pragma once

#include "daemon/model/member.h"
#include "daemon/store/read_tx.h"
#include "db/mail.h"

typedef struct {
    Member *member;
    char *subject, *text;
    GString *html;
    GArray *files; /* of LetterFile */
} Draft;

/* The transaction's asker is the mail's member. */
Draft *draft_write(ReadTx *tx, const Mail *mail, GError **error);

/* Only its text part, or NULL. `language` is a code, or NULL for the member's own. */
char *draft_text(ReadTx *tx, const Mail *mail, const char *language);

void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

/* A draft with its headers: who it is from, where replies go, and which thread it is in. */

/* The whole message. Making it again gives the same Message-ID. */
GBytes *draft_to_mime(const Club *club, const Mail *mail, const Draft *draft);
