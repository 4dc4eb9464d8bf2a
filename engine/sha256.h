/* SHA-256, for seeds, records and the identity of a mail. */
#pragma once

#include <glib.h>
#include <sodium.h>

/* In lower-case hex. */
static inline char *sha256_hex(const void *bytes, size_t size)
{
    unsigned char hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, bytes, size);
    return sodium_bin2hex(g_malloc(2 * sizeof hash + 1), 2 * sizeof hash + 1, hash, sizeof hash);
}
