/* Filters in a query, and the address of the next page. */
#pragma once

#include "daemon/web/request.h"

/* An object with those of `names`, and `before`, that the query gives a value. */
json_t *request_filters(Request *request, const char *const *names);

/* This path with the same filters and another `before`, or null if that is NULL. */
json_t *request_next_page(const Request *request, const json_t *filters, const char *before);
