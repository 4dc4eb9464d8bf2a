/* What a route's queries and handlers get. Text from here is valid UTF-8 and lives as long as the
 * request. */
#pragma once

#include "daemon/base/input.h"
#include "daemon/model/member.h"
#include "daemon/query/game.h"
#include "daemon/store/read_tx.h"
#include "daemon/store/write_tx.h"
#include "daemon/web/body.h"
#include "daemon/web/route.h"

typedef enum { PROOF_NONE, PROOF_SESSION, PROOF_TOKEN, PROOF_KEY } Proof;

struct Request {
    Club *club;
    struct Traffic *traffic;
    struct MHD_Connection *connection;
    const char *method;
    char *path; /* percent-encoded, without the query */
    const Route *route;
    GStrv values; /* what the route's "#" and "*" took */
    Body *body;

    Member *member; /* who asks, or NULL */
    Proof proof;
    char *secret; /* the session, token or key that proves it */
    Locale locale;

    ReadTx tx;
    bool reading;
    Params params;
    GStringChunk *texts;
    GError *refusal; /* once set, this is what the request is answered with */
    unsigned status;
    struct MHD_Response *response;
    guint64 file_size; /* if the response is a file from the disk */
};

Request *request_new(Club *club, struct MHD_Connection *connection, const char *method,
                     const char *path);
void request_free(Request *request);

/* The asker's read transaction, begun on first use. It ends with request_write, or with the
 * request. */
ReadTx *request_read(Request *request);
bool request_end_read(Request *request, GError **error);

/* Begins a write transaction as the asker. An action is given one by the dispatcher. */
WriteTx request_write(Request *request);

/* What the action made, or else the number that the route's first "#" took. */
Id request_id(const Request *request);

/* The game with that id, as the asker sees it. */
GameView *request_game(Request *request, GError **error);

/* NULL if absent. */
const char *request_header(const Request *request, const char *name);
const char *request_cookie(const Request *request, const char *name);
const char *request_query(Request *request, const char *name);

/* Where to come back to: the path and, for a GET, its query without a mail's `key` and `done`. */
const char *request_address(Request *request);

/* A form's field, or "". */
const char *request_field(Request *request, const char *name);

/* Every value of a field that may be repeated, as a list of strings. */
json_t *request_fields(Request *request, const char *name);

/* Whether errors are answered in JSON. */
bool request_is_from_program(const Request *request);

/* Whether the route names this as its `form`. */
bool request_is_form(const Request *request, const char *form);

/* The route's path with its holes, which is safe to log. */
const char *request_pattern(const Request *request);

/* An object with those of `names`, and `before`, that the query gives a value. */
json_t *request_filters(Request *request, const char *const *names);

/* This path with the same filters and another `before`, or null if that is NULL. */
json_t *request_next_page(const Request *request, const json_t *filters, const char *before);
