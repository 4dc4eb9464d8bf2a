/* The one step of a change of address that is no command: the answer from the new address. */
#pragma once

#include "daemon/store/write_tx.h"
#include "db/mail.h"

/* Whether the mail went to a new address, and asks for a yes from there. */
bool new_address_is_asked(const Mail *mail);

/* Acts on what was typed in reply to that mail, and on no command in it. Returns the outcome. */
const char *new_address_take_answer(WriteTx *tx, const Mail *answered, const char *typed,
                                    const json_t *thread);
