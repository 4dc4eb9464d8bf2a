/* Carrying out what a member typed in answer to one of our mails. */
#pragma once

#include "daemon/mail/in/answer.h"

/* `parts` is from parse_reply_parts, and the actor is the answered mail's member. With a `refusal`,
 * that is the answer and nothing is done. With `other_member`, see
 * other_member.h. Queues whatever answer is due; returns the outcome. */
const char *reply_act(WriteTx *tx, const GPtrArray *parts, const json_t *thread,
                      const json_t *other_member, const GError *refusal);

/* Runs each command without an intent, once. These work in answer to any mail. An outcome that the
 * reply has already stays. */
void reply_run_commands(Reply *reply);
