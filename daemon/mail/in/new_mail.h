/* A mail that answers none of ours. Its From may be forged, so it changes nothing by itself, and it
 * is answered only at a member's stored address, or at a stranger's who asks to join. */
#pragma once

#include "daemon/mail/in/answer.h"
#include "daemon/mail/parse/incoming.h"

/* Its subject and what was typed in it, as the reply to a mail that stands for none. */
ParsedReply *new_mail_read(const Incoming *incoming);

/* Returns the outcome. */
const char *new_mail_act(WriteTx *tx, const char *from, ParsedReply *parsed, const json_t *thread);

/* Acts on the answer to "which member are you?". Returns the outcome, or NULL if it holds none. */
const char *new_mail_take_sender(const Reply *reply);

/* Takes the name in a stranger's reply to the mail that `join` brought. Returns the outcome. */
const char *new_mail_apply(WriteTx *tx, const Mail *answered, const char *typed);
