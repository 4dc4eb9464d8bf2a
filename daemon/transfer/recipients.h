/* Addresses as they are copied from a mail's To line. */
#pragma once

#include <jansson.h>

/* [{line, name, email}] for a text such as `"Vos, Ineke" <iv@example.org>; Daan <dm@example.org>`.
 * NULL unless all of the text has that form, and at least one address is in angle brackets. */
json_t *recipients_read(const char *text);
