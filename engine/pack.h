/* json_pack, but quicker for a flat object. It is for the game page, which makes a hundred. */
#pragma once

#include <jansson.h>
#include <stdarg.h>

/* The format is jansson's. Keys are literals. */
json_t *pack(const char *format, ...);
json_t *pack_va(const char *format, va_list values);
