/* The route table. Each file in routes/ is one subject: NAME.c defines `const Route routes_NAME[]`,
 * ended by {0}. One row serves a page or form and its twin in the JSON API; dispatch.c runs it. */
#pragma once

#include "daemon/web/params.h"

typedef enum { GET = 1, POST } Method;

/* Who gets past the gate. Actions and queries still decide what that asker may do. */
typedef enum {
    FOR_ANYONE,
    FOR_READERS, /* members, and visitors too if the club is public */
    FOR_MEMBERS,
    FOR_ORGANISERS,
    FOR_WEBHOOKS, /* those who give inbound.secret; the body is spooled to a file */
    FOR_DEMO,     /* anyone who reaches `turnpost demo` by a loopback name */
} Audience;

/* Whether the key from a mail's link stands in for signing in, for the id in the page's path. */
typedef enum { KEY_NONE, KEY_FOR_GAME, KEY_FOR_INVITATION } KeyUse;

/* Changes the club. It doesn't know whether a form or a program asked. */
typedef bool (*Action)(WriteTx *tx, Params *params, GError **error);

/* Returns what is shown, or NULL and a refusal. */
typedef json_t *(*Query)(Request *request, GError **error);

/* Returns false to leave the answer to its error. */
typedef bool (*Handler)(Request *request, GError **error);

typedef struct {
    const char *template;
    Query query; /* NULL if the template needs no data */
    /* May be NULL. Adds what only the page needs, such as the choices in its forms. */
    void (*decorate)(Request *request, json_t *data);
} Page;

typedef struct {
    Method method;
    /* Either may be NULL. A segment "#" takes a number and "*" any text. */
    const char *path, *api;
    Audience audience;
    KeyUse key;

    /* Reading the request. */
    const Field *fields; /* set by FIELDS or LOOSE_FIELDS */
    bool loose;
    /* These run after the fields are read and before the transaction. They complete the params
     * where a form is laid out differently from the JSON, or where a body is a file. */
    Handler read_form, read_api;
    const char *preview_button; /* a form sent with this field only shows its page again */
    bool (*needs_preview)(Request *request); /* and so does one for which this is true */
    gsize body_limit;                        /* 0 is BODY_LIMIT */

    Action action;

    /* Answering a person. A GET shows the page. A refused form shows it again, with the reason as
     * `refusal` and the fields as `typed`; without a page it gets the error page. */
    const Page *page;
    const char *form; /* for a page with several forms: which of them posts here */
    const char *then; /* where a form goes next; the first "#" is request_id */
    Handler respond;  /* in place of `then`, where that depends on what happened */

    /* Answering a program. Without `answer` it gets the page's query, with times in ISO 8601. */
    Query answer;
    unsigned status; /* 0 is 200 */

    /* Does everything itself: for files, pictures, webhooks and cookies. */
    Handler handler;
} Route;

#define FIELDS(...) .fields = ((const Field[]){__VA_ARGS__, {0}})

/* JSON is read as a form is: every value as text, and the action refuses what is missing. A name
 * that is not among the fields is refused. */
#define LOOSE_FIELDS(...) FIELDS(__VA_ARGS__), .loose = true
#define NO_FIELDS .fields = ((const Field[]){{0}}), .loose = true

enum { BODY_LIMIT = 64 * 1024 };

/* Every table in routes/, ended by NULL. */
extern const Route *const ROUTE_TABLES[];

/* Searches those tables and then `more`, which may be NULL. `path` is still percent-encoded.
 * `values` gets what "#" and "*" took, decoded. If there is no route, `allowed`, which starts as
 * NULL, gets the methods that this path does have. */
const Route *route_find(const Route *more, const char *method, const char *path, GStrv *values,
                        const char **allowed);

const char *route_method(const Route *route);

/* Whether a path is one for programs, which send a token and get JSON. */
bool path_is_for_programs(const char *path);

/* The OpenAPI document: templates/schema/openapi.json, completed from the tables. */
json_t *route_openapi(void);
