/* What a route's handler gets. Text from here is valid UTF-8 and lives as long as the request. */
#pragma once

#include "daemon/base/input.h"
#include "daemon/model/member.h"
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
    json_t *json;
    GStringChunk *texts;
    GError *refusal; /* found before the body came, and answered after it */
    unsigned status;
    struct MHD_Response *response;
};

Request *request_new(Club *club, struct MHD_Connection *connection, const char *method,
                     const char *path);
void request_free(Request *request);

/* The asker's reading, begun on first use. It ends with request_write, or with the request. */
ReadTx *request_read(Request *request);

/* Begins an act as the asker. */
WriteTx request_write(Request *request);

/* The number that the route's first "#" took. */
Id request_id(const Request *request);

/* NULL if absent. */
const char *request_header(const Request *request, const char *name);
const char *request_cookie(const Request *request, const char *name);
const char *request_query(Request *request, const char *name);

/* A form's field, or "". */
const char *request_field(Request *request, const char *name);

/* Every value of a field that may be repeated, as a list of strings. */
json_t *request_fields(Request *request, const char *name);

/* The body as a JSON object, which the request keeps. An empty body is an empty object. */
json_t *request_json(Request *request, GError **error);

/* A member of that object, which must be of this type. Without `required` it may be absent or
 * null: then `*value` is NULL. */
bool request_json_member(Request *request, const char *name, json_type type, bool required,
                         json_t **value, GError **error);

/* Whether errors are answered in JSON. */
bool request_is_from_program(const Request *request);
