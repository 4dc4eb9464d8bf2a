#include "daemon/web/repeat.h"

#include <string.h>

#include "daemon/base/secret.h"
#include "daemon/club/request_key.h"
#include "daemon/query/request_key.h"
#include "daemon/web/confirmation.h"

enum { LONGEST_KEY = 255 };

typedef struct {
    Id member;
    char *hash;     /* finds the stored row */
    char *password; /* signs the request, and encrypts what is kept of its answer */
} Key;

static void key_free(Key *key)
{
    g_free(key->hash);
    g_free(key->password);
    g_free(key);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Key, key_free)

static const char *key_text(Request *request)
{
    if (request_is_from_program(request))
        return request_header(request, "Idempotency-Key");
    const char *field = request_field(request, "once");
    return *field ? field : NULL;
}

static bool check_key(Request *request, GError **error)
{
    const char *text = key_text(request);
    return !text || (*text && strlen(text) <= LONGEST_KEY) ||
           refuse(error, REFUSED_UNREADABLE, "repeat.bad_key", "{s:i}", "most", LONGEST_KEY);
}

/* NULL without one. The forms of a page share a key, so there it counts for one path only. On a
 * route for anyone it is nobody's, since signing in changes the asker between two taps. */
static Key *key_of(Request *request)
{
    const char *text = key_text(request);
    if (!text)
        return NULL;
    Audience audience = request->route->audience;
    bool owned = request->member && audience != FOR_ANYONE && audience != FOR_DEMO;
    Id member = owned ? request->member->id : 0;
    g_autofree char *whole =
        g_strdup_printf("%" G_GINT64_FORMAT " %s %s", member,
                        request_is_from_program(request) ? "api" : request->path, text);
    Key key = {member, secret_hash(whole), secret_sign(owned ? request->secret : "", whole)};
    return g_memdup2(&key, sizeof key);
}

static enum MHD_Result add_argument(void *text, enum MHD_ValueKind kind, const char *name,
                                    const char *value)
{
    g_string_append_printf(text, " %s=%s", name, value ? value : "");
    return MHD_YES;
}

static char *sign_request(Request *request, const Key *key)
{
    g_autofree char *body = body_checksum(request->body);
    g_autoptr(GString) text = g_string_new(body);
    g_string_append(text, request->path);
    MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, add_argument, text);
    return secret_sign(key->password, text->str);
}

static char *seal(const Key *key, const json_t *json)
{
    g_autofree char *text = json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY);
    return text ? secret_seal(key->password, text) : NULL;
}

static json_t *unseal(const Key *key, const char *sealed)
{
    g_autofree char *text = sealed ? secret_unseal(key->password, sealed) : NULL;
    return text ? json_loads(text, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL) : NULL;
}

/* A repeat brings the request's own fields again, so only the other values are kept. */
static void remember(WriteTx *tx, const Key *key, char *signature, const Params *params,
                     const json_t *sent)
{
    json_auto_t *added = json_object();
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(params->values, name, value)
        if (!json_equal(value, json_object_get(sent, name)))
            json_object_set(added, name, value);
    g_autofree char *outcome = seal(key, added);
    club_request_key_add(tx, key->hash, key->member,
                         &(KeyedRequest){signature, params->made, outcome});
}

static bool recall(Request *request, const Key *key, const char *signature,
                   const KeyedRequest *first, GError **error)
{
    bool program = request_is_from_program(request);
    if (!secret_equal(signature, first->request))
        return refuse(error, REFUSED_BY_RULES, program ? "repeat.key_used" : "repeat.form_changed",
                      NULL);
    json_auto_t *outcome = unseal(key, first->outcome);
    if (!outcome)
        return refuse(error, REFUSED_TOO_LATE, "repeat.answer_gone", NULL);
    json_object_update(request->params.values, outcome);
    request->params.made = first->made;
    return true;
}

static bool end(WriteTx *tx, Params *params, bool done, GError **error)
{
    if (write_end(tx, done && !params->dry_run, error) || (done && !*error))
        return true;
    params->made = 0;
    return false;
}

static bool run_with_key(Request *request, const Key *key, Handler prepare, Action action,
                         GError **error)
{
    Params *params = &request->params;
    json_auto_t *sent = json_deep_copy(params->values);
    g_autofree char *signature = sign_request(request, key);
    /* This may fail only because the first request has been carried out, so its refusal waits. */
    g_autoptr(GError) unprepared = NULL;
    bool prepared = !prepare || prepare(request, &unprepared);

    WriteTx tx = request_write(request);
    g_autoptr(KeyedRequest) first = club_request_key(&tx, key->hash);
    if (first)
        return end(&tx, params, recall(request, key, signature, first, error), error);
    if (unprepared)
        g_propagate_error(error, g_steal_pointer(&unprepared));
    bool done = prepared && confirmation_run(action, &tx, params, error);
    if (done && !params->dry_run)
        remember(&tx, key, signature, params, sent);
    return end(&tx, params, done, error);
}

bool repeat_run_once(Request *request, Handler prepare, Action action, GError **error)
{
    if (!check_key(request, error))
        return false;
    g_autoptr(Key) key = key_of(request);
    if (key)
        return run_with_key(request, key, prepare, action, error);
    if (prepare && !prepare(request, error))
        return false;
    WriteTx tx = request_write(request);
    return end(&tx, &request->params, confirmation_run(action, &tx, &request->params, error),
               error);
}

/* An answer is made after its action's commit, so keeping it takes a second one. If that fails, or
 * the daemon stops before it, a repeat's answer is made from the club as it is then. */
json_t *repeat_answer(Request *request, Query answer, GError **error)
{
    g_autoptr(Key) key = key_of(request);
    if (!key)
        return answer(request, error);
    g_autoptr(KeyedRequest) first = query_request_key(request_read(request), key->hash);
    json_auto_t *json = first ? unseal(key, first->answer) : NULL;
    if (json)
        return json_incref(json);
    json = answer(request, error);
    if (!json || !request_end_read(request, error))
        return NULL;
    if (first && !request->params.dry_run) {
        g_autofree char *sealed = seal(key, json);
        WriteTx tx = request_write(request);
        club_request_key_answer(&tx, key->hash, sealed);
        write_end(&tx, true, NULL);
    }
    return json_incref(json);
}
