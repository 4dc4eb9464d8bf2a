/* Fast compression, by ISA-L. */
#pragma once

#include <glib.h>

typedef enum { DEFLATE_ZLIB, DEFLATE_GZIP } DeflateFormat;
typedef struct Deflater Deflater;

/* `name` is the file name in a gzip header, or NULL. */
Deflater *deflater_new(DeflateFormat format, const char *name);
void deflater_add(Deflater *deflater, const void *bytes, size_t size);

/* Frees the deflater. */
GBytes *deflater_end(Deflater *deflater);

/* The CRC-32 of gzip and PNG. */
guint32 deflate_crc(const void *bytes, size_t size);
