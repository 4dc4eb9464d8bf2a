/* Runs a row of the route table: reads the params, runs the action in one write transaction, and
 * answers a person with a page or a redirect, and a program with JSON. */
#pragma once

#include "daemon/web/respond.h"

/* For a request that has passed the gate. Returns false to leave the answer to its error. */
bool dispatch(Request *request, GError **error);

/* For a handler that chooses between pages. */
bool dispatch_page(Request *request, const Page *page, GError **error);
bool dispatch_refused_page(Request *request, const Page *page, const GError *refusal);

/* Answers that several subjects give: {"done": true}, and the game that request_id names. */
json_t *answer_done(Request *request, GError **error);
json_t *answer_game(Request *request, GError **error);

/* {name: value}, or NULL if `value` is. Takes it over. */
json_t *answer_as(const char *name, json_t *value);

/* Queries give times as seconds, for the templates to word. This rewrites them as ISO 8601 in
 * `json`, which may be NULL, and returns it. */
json_t *answer_with_iso_times(json_t *json);
