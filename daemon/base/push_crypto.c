#include "daemon/base/push_crypto.h"

#include <jansson.h>
#include <nettle/bignum.h>
#include <nettle/ecc-curve.h>
#include <nettle/ecdsa.h>
#include <nettle/gcm.h>
#include <nettle/hkdf.h>
#include <nettle/hmac.h>
#include <sodium.h>
#include <string.h>

enum { NUMBER_SIZE = 32, POINT_SIZE = 1 + 2 * NUMBER_SIZE, AUTH_SIZE = 16, SALT_SIZE = 16 };
enum { UNCOMPRESSED = 4, LAST_RECORD = 2, RECORD_SIZE = 4096 };

typedef struct ecc_point Point;
typedef struct ecc_scalar Scalar;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Point, ecc_point_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scalar, ecc_scalar_clear)

static Point new_point(void)
{
    Point point;
    ecc_point_init(&point, nettle_get_secp_256r1());
    return point;
}

static Scalar new_scalar(void)
{
    Scalar scalar;
    ecc_scalar_init(&scalar, nettle_get_secp_256r1());
    return scalar;
}

static void draw_random(void *unused, size_t size, uint8_t *bytes)
{
    if (sodium_init() < 0)
        g_error("libsodium can't start");
    randombytes_buf(bytes, size);
}

static char *encode(const void *bytes, size_t size)
{
    size_t room = sodium_base64_encoded_len(size, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    return sodium_bin2base64(g_malloc(room), room, bytes, size,
                             sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

/* Whether the text holds exactly `size` bytes. Some browsers add padding. */
static bool decode(const char *text, uint8_t *bytes, size_t size)
{
    size_t found = 0;
    return text &&
           sodium_base642bin(bytes, size, text, strlen(text), "=", &found, NULL,
                             sodium_base64_VARIANT_URLSAFE_NO_PADDING) == 0 &&
           found == size;
}

static bool read_scalar(const char *text, Scalar *scalar)
{
    uint8_t bytes[NUMBER_SIZE];
    if (!decode(text, bytes, sizeof bytes))
        return false;
    mpz_t number;
    nettle_mpz_init_set_str_256_u(number, sizeof bytes, bytes);
    bool in_range = ecc_scalar_set(scalar, number);
    mpz_clear(number);
    return in_range;
}

static bool read_point(const char *text, Point *point)
{
    uint8_t bytes[POINT_SIZE];
    if (!decode(text, bytes, sizeof bytes) || bytes[0] != UNCOMPRESSED)
        return false;
    mpz_t x, y;
    nettle_mpz_init_set_str_256_u(x, NUMBER_SIZE, bytes + 1);
    nettle_mpz_init_set_str_256_u(y, NUMBER_SIZE, bytes + 1 + NUMBER_SIZE);
    bool on_curve = ecc_point_set(point, x, y);
    mpz_clears(x, y, NULL);
    return on_curve;
}

static void write_point(const Point *point, uint8_t bytes[POINT_SIZE])
{
    mpz_t x, y;
    mpz_inits(x, y, NULL);
    ecc_point_get(point, x, y);
    bytes[0] = UNCOMPRESSED;
    nettle_mpz_get_str_256(NUMBER_SIZE, bytes + 1, x);
    nettle_mpz_get_str_256(NUMBER_SIZE, bytes + 1 + NUMBER_SIZE, y);
    mpz_clears(x, y, NULL);
}

static void write_public_key(const Scalar *key, uint8_t bytes[POINT_SIZE])
{
    g_auto(Point) point = new_point();
    ecc_point_mul_g(&point, key);
    write_point(&point, bytes);
}

char *push_private_key_new(void)
{
    g_auto(Scalar) key = new_scalar();
    for (;;) { /* about one draw in four billion is too large for the curve */
        uint8_t bytes[NUMBER_SIZE];
        draw_random(NULL, sizeof bytes, bytes);
        g_autofree char *text = encode(bytes, sizeof bytes);
        if (read_scalar(text, &key))
            return g_steal_pointer(&text);
    }
}

char *push_public_key(const char *private_key)
{
    g_auto(Scalar) key = new_scalar();
    if (!read_scalar(private_key, &key))
        return NULL;
    uint8_t bytes[POINT_SIZE];
    write_public_key(&key, bytes);
    return encode(bytes, sizeof bytes);
}

bool push_keys_are_valid(const char *p256dh, const char *auth)
{
    g_auto(Point) point = new_point();
    uint8_t secret[AUTH_SIZE];
    return read_point(p256dh, &point) && decode(auth, secret, sizeof secret);
}

static void mac_update(void *mac, size_t size, const uint8_t *bytes)
{
    hmac_sha256_update(mac, size, bytes);
}

static void mac_digest(void *mac, size_t size, uint8_t *digest)
{
    hmac_sha256_digest(mac, size, digest);
}

/* HKDF with SHA-256. */
static void derive(const uint8_t salt[SALT_SIZE], const uint8_t secret[NUMBER_SIZE],
                   const void *info, size_t info_size, uint8_t *result, size_t size)
{
    struct hmac_sha256_ctx mac;
    uint8_t key[SHA256_DIGEST_SIZE];
    hmac_sha256_set_key(&mac, SALT_SIZE, salt);
    hkdf_extract(&mac, mac_update, mac_digest, sizeof key, NUMBER_SIZE, secret, key);
    hmac_sha256_set_key(&mac, sizeof key, key);
    hkdf_expand(&mac, mac_update, mac_digest, sizeof key, info_size, info, size, result);
}

/* The secret that only we and the browser can work out. Each label includes its closing zero. */
static void agree(const Scalar *ours, const Point *theirs, const uint8_t auth[AUTH_SIZE],
                  uint8_t secret[NUMBER_SIZE])
{
    static const char LABEL[] = "WebPush: info";
    uint8_t info[sizeof LABEL + POINT_SIZE + POINT_SIZE], shared[POINT_SIZE];
    memcpy(info, LABEL, sizeof LABEL);
    write_point(theirs, info + sizeof LABEL);
    write_public_key(ours, info + sizeof LABEL + POINT_SIZE);
    g_auto(Point) product = new_point();
    ecc_point_mul(&product, ours, theirs);
    write_point(&product, shared);
    derive(auth, shared + 1, info, sizeof info, secret, NUMBER_SIZE);
}

static void append_record(GByteArray *body, const uint8_t salt[SALT_SIZE],
                          const uint8_t secret[NUMBER_SIZE], const char *text)
{
    static const char KEY[] = "Content-Encoding: aes128gcm", NONCE[] = "Content-Encoding: nonce";
    uint8_t key[AES128_KEY_SIZE], nonce[GCM_IV_SIZE], tag[GCM_DIGEST_SIZE];
    derive(salt, secret, KEY, sizeof KEY, key, sizeof key);
    derive(salt, secret, NONCE, sizeof NONCE, nonce, sizeof nonce);
    guint start = body->len;
    g_byte_array_append(body, (const uint8_t *)text, (guint)strlen(text));
    g_byte_array_append(body, &(uint8_t){LAST_RECORD}, 1);
    struct gcm_aes128_ctx cipher;
    gcm_aes128_set_key(&cipher, key);
    gcm_aes128_set_iv(&cipher, sizeof nonce, nonce);
    gcm_aes128_encrypt(&cipher, body->len - start, body->data + start, body->data + start);
    gcm_aes128_digest(&cipher, sizeof tag, tag);
    g_byte_array_append(body, tag, sizeof tag);
}

GBytes *push_encrypt_with(const char *private_key, const char *salt, const char *p256dh,
                          const char *auth, const char *text)
{
    g_auto(Scalar) ours = new_scalar();
    g_auto(Point) theirs = new_point();
    uint8_t salt_bytes[SALT_SIZE], auth_bytes[AUTH_SIZE], secret[NUMBER_SIZE], key[POINT_SIZE];
    if (strlen(text) > PUSH_LONGEST_TEXT || !read_scalar(private_key, &ours) ||
        !read_point(p256dh, &theirs) || !decode(salt, salt_bytes, sizeof salt_bytes) ||
        !decode(auth, auth_bytes, sizeof auth_bytes))
        return NULL;
    agree(&ours, &theirs, auth_bytes, secret);
    write_public_key(&ours, key);
    guint32 record_size = GUINT32_TO_BE(RECORD_SIZE);
    GByteArray *body = g_byte_array_new();
    g_byte_array_append(body, salt_bytes, sizeof salt_bytes);
    g_byte_array_append(body, (const uint8_t *)&record_size, sizeof record_size);
    g_byte_array_append(body, &(uint8_t){sizeof key}, 1);
    g_byte_array_append(body, key, sizeof key);
    append_record(body, salt_bytes, secret, text);
    return g_byte_array_free_to_bytes(body);
}

GBytes *push_encrypt(const char *p256dh, const char *auth, const char *text)
{
    uint8_t bytes[SALT_SIZE];
    draw_random(NULL, sizeof bytes, bytes);
    g_autofree char *salt = encode(bytes, sizeof bytes), *key = push_private_key_new();
    return push_encrypt_with(key, salt, p256dh, auth, text);
}

/* ES256: the two numbers of an ECDSA signature, one after the other. */
static char *sign(const Scalar *key, const char *text)
{
    uint8_t digest[crypto_hash_sha256_BYTES], bytes[2 * NUMBER_SIZE];
    crypto_hash_sha256(digest, (const uint8_t *)text, strlen(text));
    struct dsa_signature signature;
    dsa_signature_init(&signature);
    ecdsa_sign(key, NULL, draw_random, sizeof digest, digest, &signature);
    nettle_mpz_get_str_256(NUMBER_SIZE, bytes, signature.r);
    nettle_mpz_get_str_256(NUMBER_SIZE, bytes + NUMBER_SIZE, signature.s);
    dsa_signature_clear(&signature);
    return encode(bytes, sizeof bytes);
}

char *push_authorization(const char *private_key, const char *origin, const char *contact,
                         gint64 expires)
{
    static const char HEADER[] = "{\"typ\":\"JWT\",\"alg\":\"ES256\"}";
    g_auto(Scalar) key = new_scalar();
    json_auto_t *claims =
        json_pack("{s:s, s:I, s:s}", "aud", origin, "exp", (json_int_t)expires, "sub", contact);
    if (!claims || !read_scalar(private_key, &key))
        return NULL;
    g_autofree char *json = json_dumps(claims, JSON_COMPACT);
    g_autofree char *header = encode(HEADER, strlen(HEADER)), *payload = encode(json, strlen(json));
    g_autofree char *token = g_strconcat(header, ".", payload, NULL);
    g_autofree char *signature = sign(&key, token), *public_key = push_public_key(private_key);
    return g_strdup_printf("vapid t=%s.%s, k=%s", token, signature, public_key);
}
