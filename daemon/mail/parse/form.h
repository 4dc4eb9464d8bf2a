/* The fields of a posted form, urlencoded or multipart, left in their file until asked for.
 * (libmicrohttpd's form reader works only on a live connection.) */
#pragma once

#include <stdbool.h>

#include "daemon/mail/parse/mime.h"

typedef struct {
    char *name;
    char *type;          /* its Content-Type, or NULL */
    GMimeStream *stream; /* its value */
} FormField;

/* The form's FormFields; none if `body` is no form. NULL and "try later" if the disk is full. */
GPtrArray *form_read(GMimeStream *body, const char *content_type, GError **error);

/* Names are told apart by case: Mailgun posts both "From" and "from". NULL if missing. */
FormField *form_find(GPtrArray *form, const char *name);

/* The start of a value as UTF-8, or NULL if `field` is. `charset` may be NULL. */
char *form_text(const FormField *field, const char *charset);
