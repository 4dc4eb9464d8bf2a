#include "engine/json_text.h"

#include <stdbool.h>

#include "engine/text.h"

static int add_piece(const char *piece, size_t size, void *out)
{
    text_add_part(out, piece, size);
    return 0;
}

char *json_text(const json_t *value, size_t flags)
{
    GString *out = g_string_sized_new(255);
    bool failed = json_dump_callback(value, add_piece, out, flags);
    return g_string_free(out, failed);
}
