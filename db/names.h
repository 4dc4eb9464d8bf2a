/* Enums are stored by name; only for the files in db/. */
#pragma once

#include <glib.h>

/* 0 if it is not there. */
static inline int position_in(const char *const *names, int count, const char *name)
{
    for (int i = 0; i < count; i++)
        if (g_strcmp0(names[i], name) == 0)
            return i;
    return 0;
}

#define POSITION_IN(names, name) position_in(names, G_N_ELEMENTS(names), name)
