/* Random tokens and their hashes. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* 120 random bits as 24 of a-z and 2-7, which survive a mail server's change of letter case. */
char *secret_new(void);

/* In hex. A secret is random, so a fast hash is enough. */
char *secret_hash(const char *secret);

/* Takes as long wherever they differ. NULL equals nothing. */
bool secret_equal(const char *a, const char *b);

/* HMAC-SHA256, in hex. */
char *secret_sign(const char *key, const char *text);

/* A game's seed: 32 random bytes in hex. */
char *secret_seed(void);
