/* Sorting the lines that a member typed in a reply into commands, chat and the rest. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    bool accept, decline;
    GPtrArray *chat; /* what followed each "say" */
    GString *rest;   /* the other lines, where a move may be */
} Orders;

Orders *orders_read(const char *typed);
void orders_free(Orders *orders);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Orders, orders_free)
