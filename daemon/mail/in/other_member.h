/* A reply that carries one member's token and comes from another member's address, as when an
 * opponent in Cc answers to all. It does nothing until the token's owner says yes. The question
 * keeps what would be done in its data: `move`, and `held`: {name, text, lines}. */
#pragma once

#include "daemon/mail/in/answer.h"

/* Asks the owner about the reply, if it asks for anything. Changes nothing else. */
const char *other_member_ask(const Reply *reply);

/* If `heard` is the owner's yes to such a question: the text to carry out in its place. Else NULL.
 */
char *other_member_confirmed(const ParsedReply *parsed);

/* Answers the owner's no to such a question about an invitation, which must not decline that.
 * Returns the outcome, or NULL for any other reply. */
const char *other_member_declined(const Reply *reply);
