#include "daemon/base/secret.h"

#include <sodium.h>
#include <string.h>

enum { SECRET_LETTERS = 24, HASH_BYTES = 20, SEED_BYTES = 32, CODE_LETTERS = 10 };

static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyz234567";

static char *hex(const unsigned char *bytes, size_t size)
{
    return sodium_bin2hex(g_malloc(2 * size + 1), 2 * size + 1, bytes, size);
}

static void hash(const char *text, unsigned char out[HASH_BYTES])
{
    crypto_generichash(out, HASH_BYTES, (const unsigned char *)text, strlen(text), NULL, 0);
}

char *secret_new(void)
{
    unsigned char bytes[SECRET_LETTERS];
    randombytes_buf(bytes, sizeof bytes);
    char *secret = g_malloc0(SECRET_LETTERS + 1);
    for (int i = 0; i < SECRET_LETTERS; i++)
        secret[i] = LETTERS[bytes[i] % 32];
    return secret;
}

char *secret_hash(const char *secret)
{
    unsigned char bytes[HASH_BYTES];
    hash(secret, bytes);
    return hex(bytes, sizeof bytes);
}

char *secret_code(const char *secret)
{
    static const char CROCKFORD[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    /* The secret's own hash is stored, so the code must not follow from that. */
    g_autofree char *text = g_strconcat("code ", secret, NULL);
    unsigned char bytes[HASH_BYTES];
    hash(text, bytes);
    GString *code = g_string_new(NULL);
    for (int i = 0; i < CODE_LETTERS; i++)
        g_string_append_c(code, CROCKFORD[bytes[i] % 32]);
    return g_string_free(g_string_insert_c(code, CODE_LETTERS / 2, ' '), false);
}

char *secret_code_hash(const char *typed)
{
    g_autoptr(GString) code = g_string_new(NULL);
    for (const char *at = typed; *at; at++)
        if (g_ascii_isalnum(*at))
            g_string_append_c(code, g_ascii_toupper(*at));
    g_strdelimit(code->str, "O", '0');
    g_strdelimit(code->str, "IL", '1');
    return secret_hash(code->str);
}

bool secret_equal(const char *a, const char *b)
{
    if (!a || !b)
        return false;
    unsigned char first[HASH_BYTES], second[HASH_BYTES];
    hash(a, first);
    hash(b, second);
    return sodium_memcmp(first, second, HASH_BYTES) == 0;
}

char *secret_sign(const char *key, const char *text)
{
    crypto_auth_hmacsha256_state state;
    unsigned char bytes[crypto_auth_hmacsha256_BYTES];
    crypto_auth_hmacsha256_init(&state, (const unsigned char *)key, strlen(key));
    crypto_auth_hmacsha256_update(&state, (const unsigned char *)text, strlen(text));
    crypto_auth_hmacsha256_final(&state, bytes);
    return hex(bytes, sizeof bytes);
}

char *secret_seed(void)
{
    unsigned char bytes[SEED_BYTES];
    randombytes_buf(bytes, sizeof bytes);
    return hex(bytes, sizeof bytes);
}

enum { NONCE = crypto_secretbox_NONCEBYTES, SEAL_BYTES = NONCE + crypto_secretbox_MACBYTES };

static void box_key(const char *password, unsigned char key[crypto_secretbox_KEYBYTES])
{
    crypto_generichash(key, crypto_secretbox_KEYBYTES, (const unsigned char *)password,
                       strlen(password), NULL, 0);
}

char *secret_seal(const char *password, const char *text)
{
    unsigned char key[crypto_secretbox_KEYBYTES];
    box_key(password, key);
    size_t length = strlen(text);
    g_autofree unsigned char *box = g_malloc(SEAL_BYTES + length);
    randombytes_buf(box, NONCE);
    crypto_secretbox_easy(box + NONCE, (const unsigned char *)text, length, box, key);
    return g_base64_encode(box, SEAL_BYTES + length);
}

char *secret_unseal(const char *password, const char *sealed)
{
    unsigned char key[crypto_secretbox_KEYBYTES];
    box_key(password, key);
    gsize size = 0;
    g_autofree unsigned char *box = g_base64_decode(sealed, &size);
    if (size < SEAL_BYTES)
        return NULL;
    g_autofree char *text = g_malloc0(size - SEAL_BYTES + 1);
    if (crypto_secretbox_open_easy((unsigned char *)text, box + NONCE, size - NONCE, box, key) != 0)
        return NULL;
    return g_steal_pointer(&text);
}
