/* What a reply does in its game: a move, chat, resigning, agreeing, asking for the table. */
#pragma once

#include "daemon/mail/in/answer.h"

/* Returns the outcome, or NULL if the reply holds nothing of the kind. */
const char *reply_in_game(Reply *reply);

/* Answers a reply that held nothing at all, if its mail asked a question that is still open. */
const char *reply_in_game_unclear(const Reply *reply);

/* Only the chat, for a reply whose other lines are no move. NULL if it has none. */
const char *reply_chat_in_game(Reply *reply);
