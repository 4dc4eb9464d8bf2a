/* Carrying out what a member typed in answer to one of our mails. */
#pragma once

#include "daemon/core/act.h"

/* `parts` is from heard_in_reply, and the actor is the answered mail's member. With a `refusal`,
 * that is the answer and nothing is done. With `other_member`, see
 * other_member.h. Owes whatever answer is due; returns the outcome. */
const char *reply_act(Act *act, const GPtrArray *parts, const json_t *thread,
                      const json_t *other_member, const GError *refusal);
