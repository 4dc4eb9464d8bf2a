/* Random tokens and their hashes. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* 120 random bits as 24 of a-z and 2-7, which survive a mail server's change of letter case. */
char *secret_new(void);

/* In hex. A secret is random, so a fast hash is enough. */
char *secret_hash(const char *secret);

/* A code to type, which follows from the secret: 50 bits in Crockford's base 32, as "7KQ2M XD94B".
 */
char *secret_code(const char *secret);

/* The hash of a code as it was typed: in any case, with any spaces or dashes, and with the letters
 * O, I and L for the digits that they look like. */
char *secret_code_hash(const char *typed);

/* Takes as long wherever they differ. NULL equals nothing. */
bool secret_equal(const char *a, const char *b);

/* HMAC-SHA256, in hex. */
char *secret_sign(const char *key, const char *text);

/* A game's seed: 32 random bytes in hex. */
char *secret_seed(void);

/* Encrypts and authenticates a text, and returns it in base 64. The password must be a random
 * secret, since only a fast hash is taken of it. */
char *secret_seal(const char *password, const char *text);

/* NULL unless it was sealed with this password. */
char *secret_unseal(const char *password, const char *sealed);
