/* Finding what a member means by a first name or a near spelling. */
#pragma once

#include "daemon/mail/in/answer.h"

/* The rows of `options`, [{name}], that fit `typed` best: those of exactly that name, or else with
 * all its words, or else with a near spelling of each. All of them fit an empty text. */
json_t *choose_fitting(const char *typed, const json_t *options);

/* [{number, id, name}], for a mail that asks which. */
json_t *choose_numbered(const json_t *rows);

/* The id of the one row of `options`, [{id, name}], that `typed` means. Otherwise it returns 0 and
 * a refusal for answer_refusal. If several fit, that asks which, and the member's answer runs the
 * call again, when this returns their choice. If none fits, the refusal is the phrase `none` with
 * the hole {name}. */
Id choose_one(const CommandCall *call, const char *typed, const json_t *options, const char *none,
              GError **error);

/* The same among the club's people. The actor is meant only if nobody else fits. */
Id choose_member(const Reply *reply, const CommandCall *call, const char *typed, GError **error);

/* The same among these people, [{id, name}]. */
Id choose_person(const Reply *reply, const CommandCall *call, const char *typed,
                 const json_t *people, GError **error);
