/* The cryptography of Web Push: a message is encrypted for one browser (RFC 8291), and the sender
 * signs a token for the push service (RFC 8292). Keys are on P-256, and written in base64url. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { PUSH_LONGEST_TEXT = 3993 };

char *push_private_key_new(void);

/* NULL if that is no private key. */
char *push_public_key(const char *private_key);

/* Whether `p256dh` is a point on the curve and `auth` has 16 bytes. Either may be NULL. */
bool push_keys_are_valid(const char *p256dh, const char *auth);

/* The body of a push, or NULL if a key is invalid or the text is too long. */
GBytes *push_encrypt(const char *p256dh, const char *auth, const char *text);

/* The step of push_encrypt that follows drawing a key and a salt. Never use either twice. */
GBytes *push_encrypt_with(const char *private_key, const char *salt, const char *p256dh,
                          const char *auth, const char *text);

/* The value of the Authorization header, or NULL if that is no private key. `origin` is the push
 * service's, and `contact` a mailto: or https: address of the sender. */
char *push_authorization(const char *private_key, const char *origin, const char *contact,
                         gint64 expires);
