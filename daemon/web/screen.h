/* For routes that serve a page and the JSON API alike: the same query, and the same deeds, whose
 * values come from a form's fields or from the members of a JSON body. */
#pragma once

#include "daemon/web/respond.h"

typedef struct {
    const char *template;
    json_t *(*query)(Request *request, GError **error);
    /* May be NULL. Adds what only the page needs, such as the choices in its forms. */
    void (*dress)(Request *request, json_t *data);
} Screen;

bool screen_show(Request *request, const Screen *screen, GError **error);

/* `given` is an object of texts. A JSON number is its digits, true is "1" and false is "". */
typedef bool (*Deed)(WriteTx *tx, Request *request, const json_t *given, GError **error);

typedef struct {
    Deed deed;
    const char
        *fields; /* the names that it reads, joined by spaces; a JSON body may hold no other */
    const Screen *screen; /* shown with the reason, and the fields as `typed`, if it is refused */
    const char *next; /* where a browser goes afterwards; "#" is the id in this request's path */
    const Screen *answer; /* whose query a program gets afterwards; with NULL, {"done": true} */
    unsigned status;      /* of that; 0 is 200 */
} Submission;

bool screen_submit(Request *request, const Submission *submission, GError **error);

/* The parts of that, for a handler that answers in a way of its own. */
json_t *screen_given(Request *request, const char *fields, GError **error);
bool screen_refuse(Request *request, const Screen *screen, const json_t *given, GError **error);

/* Answers with `data`, which it takes over, beside the screen's own. */
bool screen_show_with(Request *request, const Screen *screen, json_t *data, GError **error);

/* "" if it is absent. */
const char *given_text(const json_t *given, const char *name);

/* Has the browser save the response that was just made. */
bool respond_as_download(Request *request, const char *file_name);

/* Whether it is "1" or "true". */
bool given_flag(const json_t *given, const char *name);
