#include "daemon/web/gate.h"

#include <string.h>

#include "daemon/base/secret.h"
#include "daemon/query/game.h"
#include "daemon/query/sign_in.h"
#include "daemon/web/address.h"

/* What follows the scheme in the Authorization header, or NULL. */
static const char *authorization(const Request *request, const char *scheme)
{
    const char *header = request_header(request, "Authorization");
    size_t length = strlen(scheme);
    if (!header || g_ascii_strncasecmp(header, scheme, length) != 0 || header[length] != ' ')
        return NULL;
    return header + length + strspn(header + length, " ");
}

static void become(Request *request, Id member, Proof proof, const char *secret)
{
    g_clear_pointer(&request->member, member_free);
    g_free(request->secret);
    request->member = member ? query_member(request_read(request), member) : NULL;
    request->proof = request->member ? proof : PROOF_NONE;
    request->secret = request->member ? g_strdup(secret) : NULL;
}

static void try_credential(Request *request, CredentialKind kind, Proof proof, const char *secret)
{
    if (secret)
        become(request, query_credential(request_read(request), kind, secret), proof, secret);
}

/* On a shared tablet the link may be another member's than the session: the link decides. */
static void try_key(Request *request)
{
    const char *key = request->route && request->route->key && !request_is_from_program(request)
                          ? request_query(request, "key")
                          : NULL;
    g_autoptr(Mail) mail = key ? query_mail_key(request_read(request), key) : NULL;
    if (!mail || (request->member && request->member->id == mail->member))
        return;
    Id opens = request->route->key == KEY_FOR_GAME ? mail->game : mail->invitation;
    if (opens && opens == request_id(request))
        become(request, mail->member, PROOF_KEY, key);
}

static void follow_browser_language(Request *request)
{
    const char *chosen = request_cookie(request, LANGUAGE_COOKIE);
    const char *wanted = chosen ? chosen : request_header(request, "Accept-Language");
    g_auto(GStrv) tags = g_strsplit_set(wanted ? wanted : "", ", ", 20);
    for (char **tag = tags; *tag; tag++) {
        (*tag)[strcspn(*tag, "-;")] = '\0';
        if (language_find(*tag, &request->locale.language))
            return;
    }
}

void gate_identify(Request *request)
{
    const char *token = authorization(request, "Bearer");
    if (token)
        try_credential(request, CREDENTIAL_API, PROOF_TOKEN, token);
    else if (!request_is_from_program(request)) /* a cookie there would need a form token */
        try_credential(request, CREDENTIAL_SESSION, PROOF_SESSION,
                       request_cookie(request, SESSION_COOKIE));
    try_key(request);
    request->locale = member_locale(request->club, request->member);
    if (!request->member)
        follow_browser_language(request);
}

static bool gives_webhook_secret(const Request *request)
{
    const char *encoded = authorization(request, "Basic");
    gsize size = 0;
    g_autofree guchar *decoded = g_base64_decode(encoded ? encoded : "", &size);
    g_autofree char *pair = g_strndup((const char *)decoded, size);
    const char *colon = pair ? strchr(pair, ':') : NULL;
    return colon && secret_equal(colon + 1, request->club->settings->inbound.secret);
}

/* Another site could otherwise reach the demo under a name of its own that points at loopback. */
static bool is_local_demo(const Request *request)
{
    return request->club->demo && address_names_loopback(request_header(request, "Host"));
}

bool gate_admit(Request *request, GError **error)
{
    Audience audience = request->route->audience;
    if (audience == FOR_WEBHOOKS)
        return gives_webhook_secret(request) ||
               refuse(error, REFUSED_NOT_SIGNED_IN, "web.webhook_secret", NULL);
    if (audience == FOR_DEMO)
        return is_local_demo(request) || refuse(error, REFUSED_NOT_FOUND, "web.not_found", NULL);
    if (audience == FOR_ANYONE)
        return true;
    if (!request->member) {
        bool open = audience == FOR_READERS && request->club->settings->club.public &&
                    !authorization(request, "Bearer");
        return open ||
               refuse(error, REFUSED_NOT_SIGNED_IN,
                      request_is_from_program(request) ? "web.token_needed" : "club.sign_in_first",
                      NULL);
    }
    return audience != FOR_ORGANISERS || request->member->organiser ||
           refuse(error, REFUSED_FORBIDDEN, "club.organisers_only", NULL);
}

char *gate_form_token(const Request *request)
{
    if (request->proof != PROOF_SESSION)
        return NULL;
    g_autofree char *text = g_strconcat("form ", request->secret, NULL);
    return secret_hash(text);
}

bool gate_check_form(Request *request, GError **error)
{
    if (request->route->method != POST || request_is_from_program(request))
        return true;
    /* This also guards the forms that have no session yet, such as signing in. */
    bool foreign = g_strcmp0(request_header(request, "Sec-Fetch-Site"), "cross-site") == 0;
    bool by_session = request->proof == PROOF_SESSION && request->route->audience != FOR_ANYONE &&
                      request->route->audience != FOR_DEMO;
    g_autofree char *token = gate_form_token(request);
    if (!foreign && (!by_session || secret_equal(request_field(request, "csrf"), token)))
        return true;
    return refuse(error, REFUSED_FORBIDDEN, "web.stale_form", NULL);
}
