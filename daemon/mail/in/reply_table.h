/* A reply that gives the result of the writer's game at a club evening: "I won 120-98". */
#pragma once

#include "daemon/mail/in/answer.h"

/* Enters or asks about such a result, and returns the outcome. NULL if the reply has none, or if
 * its writer has no game at a table. The same words elsewhere are only talk, so they are no
 * command. */
const char *reply_take_table_result(const Reply *reply);

/* For a line of the command `result`, with its [{name, score}] and the game that it names or NULL.
 * If that is the writer's game at an evening, this fills `values` for reply_table_enter and returns
 * the question. Otherwise it returns NULL. */
json_t *reply_table_ask_about(const Reply *reply, const char *line, const json_t *seats,
                              const char *game, json_t *values);

/* The `act` of both. */
json_t *reply_table_enter(const Reply *reply, const json_t *values, GError **error);
