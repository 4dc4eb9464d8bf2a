/* A reply to a result mail that asked the organiser's question. */
#pragma once

#include "daemon/mail/in/answer.h"

/* Stores the lines that answer the question, and returns the outcome, or NULL if there are none.
 * `has_commands` says whether other lines are still to be carried out. */
const char *reply_take_feedback(const Reply *reply, bool *has_commands);
