/* The API's answers as text. The bytes are those that jansson writes with ten digits to a real. It
 * is slower, since it checks each character's UTF-8 again, and each container for a loop. */
#pragma once

#include <jansson.h>

#include "engine/text.h"

/* `value` must not hold itself. */
void json_write(GString *out, const json_t *value);
