/* Sending text with gzip. docs/developers/pages.md explains what is left uncompressed, and why. */
#pragma once

#include "daemon/web/request.h"

/* Whether an answer of this type may be compressed, and so varies with Accept-Encoding. */
bool compress_suits(const char *type);

/* The body as gzip, or NULL if it is to be sent as it is. */
GBytes *compress_answer(const Request *request, unsigned status, const void *body, size_t size);
