/* A request's body as it comes in: a form, text in memory, or a file. */
#pragma once

#include <microhttpd.h>

#include "engine/refusal.h"

typedef struct Body Body;

Body *body_as_text(gsize limit);
/* Falls back to text if the content type is not a form's. */
Body *body_as_form(struct MHD_Connection *connection, gsize limit);
/* Takes over `file`; if that is -1, the body can't be stored. */
Body *body_as_file(int file, gsize limit);
void body_free(Body *body);

bool body_add(Body *body, const char *data, gsize size, GError **error);
bool body_finish(Body *body, GError **error);

const GString *body_content(const Body *body);
/* The bytes of the field's value number `index`, from 0, or NULL. An upload is a field too. */
const GString *body_field(const Body *body, const char *name, gsize index);
/* What the browser called that upload, in any bytes, or "". */
const char *body_file_name(const Body *body, const char *name, gsize index);
/* Of its text, or of a form's fields, whichever boundary the browser put between them. */
char *body_checksum(const Body *body);
/* Wound back to its start. */
int body_file(const Body *body);

bool refuse_body_size(gsize limit, GError **error);
