/* Answering a request. Each returns true, so that a handler can end with it, and takes over the
 * JSON or bytes that it is given. With NULL for those it returns false: the error is already set.
 */
#pragma once

#include "daemon/web/request.h"

/* The template also sees {club, me, signed_in, may_browse, csrf, once, key, language, path, done,
 * page_address, may_return, unseen_mail, version, template}, where `key` is "?key=…" for whoever
 * came by a mail's link, and `done` is that query value. */
bool respond_page(Request *request, unsigned status, const char *template, json_t *data);

/* The same page again after a form was refused, with the reason as `refusal`. */
bool respond_refused_page(Request *request, const GError *refusal, const char *template,
                          json_t *data);

bool respond_json(Request *request, unsigned status, json_t *json);
bool respond_bytes(Request *request, const char *type, GBytes *bytes);
bool respond_download(Request *request, const char *type, const char *file_name, GBytes *bytes);

/* A download from an open file, which it takes over. */
bool respond_download_file(Request *request, const char *type, const char *file_name, int file);

/* 303 to a path of ours. A mail's key goes along. */
bool respond_redirect(Request *request, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* JSON for programs, and a page for people. */
void respond_error(Request *request, const GError *error);

/* Adds to the response that was just made, in place of any header of that name. */
void respond_header(Request *request, const char *name, const char *value);

/* Signs the browser in; NULL signs it out. */
void respond_session(Request *request, const char *session);

unsigned refusal_status(const GError *error);

/* `wanted` if it is a path on this site, or else "/". */
const char *own_path(const char *wanted);
