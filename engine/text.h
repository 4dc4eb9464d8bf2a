/* Appending to a GString, for where that is done thousands of times. */
#pragma once

#include <glib.h>
#include <string.h>

#include "engine/digits.h"

/* Once inlined, a literal's length is known and copying it takes no call. */
#define HOT static inline __attribute__((always_inline))

/* Makes the text `length` longer, and returns where those bytes are to be written. */
HOT char *text_grow(GString *out, size_t length)
{
    size_t start = out->len;
    if (G_UNLIKELY(start + length >= out->allocated_len))
        return g_string_set_size(out, start + length)->str + start;
    char *room = out->str + start;
    out->len = start + length;
    room[length] = '\0';
    return room;
}

HOT void text_add_part(GString *out, const char *text, size_t length)
{
    memcpy(text_grow(out, length), text, length);
}

HOT void text_add(GString *out, const char *text)
{
    text_add_part(out, text, strlen(text));
}

static inline void text_add_integer(GString *out, gint64 number)
{
    if (number < 0 || number > 999) {
        char room[DIGITS_ROOM];
        text_add(out, digits_of(number, room));
        return;
    }
    unsigned small = (unsigned)number, length = 1 + (small > 9) + (small > 99);
    char *room = text_grow(out, length);
    /* With fewer than three digits, the later ones overwrite the earlier. */
    room[0] = (char)('0' + small / 100);
    room[length > 2] = (char)('0' + small / 10 % 10);
    room[length - 1] = (char)('0' + small % 10);
}
