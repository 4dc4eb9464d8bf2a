/* Carrying out what a member typed in answer to one of our mails. */
#pragma once

#include "daemon/core/act.h"
#include "daemon/mail/read/incoming.h"
#include "db/mail.h"

/* The actor is the answered mail's member. Owes whatever answer is due; returns the outcome. */
const char *reply_act(Act *act, const Incoming *incoming, const Mail *answered, const char *typed);
