/* The questions that our mails ask outside a game or an invitation, and the answers to them.
 *
 * A mail may have been forwarded, and From may be forged, so a change waits for a yes to a fresh
 * mail to the member's stored address. That mail, of the kind "question", keeps in its data either
 * `call`: {command, values} or {lines}, which can be answered once and within a week, or choose.h's
 * `choice`, or new_mail.h's `sender`. */
#pragma once

#include "daemon/mail/in/answer.h"

/* Runs the call, or for a change, asks for a yes. Returns the outcome. */
const char *question_run_call(const Reply *reply, const CommandCall *call);

/* Asks for a yes to commands that would run at once if they had come with a token. */
const char *question_ask_about_lines(const Reply *reply, const char *lines);

/* The mail itself or, if it asks again, the one that first asked. */
Id question_first_asked_in(const Mail *mail);

/* Whether the mail asks one of these questions, or a MailQuestion. */
bool question_is_asked(const Mail *mail);

/* Acts on a yes, a no or a choice. Returns the outcome, or NULL if the reply holds none. */
const char *question_take_answer(const Reply *reply);

/* For a reply without a clear answer. Returns the outcome. */
const char *question_ask_again(const Reply *reply);

/* The row of `options`, [{name}], that the reply names by its number or its name, or NULL. */
json_t *question_option_chosen(const ParsedReply *parsed, const json_t *options);

/* "Great, thanks" may only acknowledge a mail that the member did not ask for. */
bool question_only_thanks(const Reply *reply);

/* For a change that was resolved elsewhere: asks the question, or without one acts at once. */
const char *question_run_values(const Reply *reply, const MailCommand *command, json_t *values,
                                json_t *question);
