#include "daemon/base/push_service.h"

#include <curl/curl.h>
#include <string.h>
#include <sys/socket.h>

#include "daemon/base/libcurl.h"
#include "daemon/base/push_crypto.h"

enum { TIMEOUT = 10, KEPT_FOR = 3 * 24 * 3600, TOKEN_LIFE = 12 * 3600 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CURLU, curl_url_cleanup)

static bool is_known_host(const char *host)
{
    static const char *const HOSTS[] = {"fcm.googleapis.com", "android.googleapis.com",
                                        "jmt17.google.com",   "updates.push.services.mozilla.com",
                                        "?*.push.apple.com",  "?*.notify.windows.com"};
    if (host[strspn(host, "abcdefghijklmnopqrstuvwxyz0123456789.-")])
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(HOSTS); i++)
        if (g_pattern_match_simple(HOSTS[i], host))
            return true;
    return false;
}

static bool names_loopback(const char *host)
{
    g_autoptr(GInetAddress) address = g_inet_address_new_from_string(host);
    return address ? g_inet_address_get_is_loopback(address)
                   : g_str_equal(host, "localhost") || g_str_equal(host, "[::1]");
}

/* In lower case, or NULL if the address has no such part. */
static char *url_part(CURLU *url, CURLUPart part, unsigned flags)
{
    char *text = NULL;
    curl_url_get(url, part, &text, flags);
    char *lower = text ? g_ascii_strdown(text, -1) : NULL;
    curl_free(text);
    return lower;
}

static CURLU *parse(const char *endpoint)
{
    if (strlen(endpoint) > PUSH_LONGEST_ENDPOINT)
        return NULL;
    for (const char *letter = endpoint; *letter; letter++)
        if (!g_ascii_isgraph(*letter))
            return NULL;
    g_autoptr(CURLU) url = curl_url();
    return curl_url_set(url, CURLUPART_URL, endpoint, CURLU_DISALLOW_USER) == CURLUE_OK
               ? g_steal_pointer(&url)
               : NULL;
}

static PushReach reach_of(CURLU *url, char *const *extra_hosts)
{
    if (!url)
        return REACH_NOTHING;
    g_autofree char *scheme = url_part(url, CURLUPART_SCHEME, 0);
    g_autofree char *host = url_part(url, CURLUPART_HOST, 0);
    g_autofree char *port = url_part(url, CURLUPART_PORT, CURLU_DEFAULT_PORT);
    if (!scheme || !host || !port)
        return REACH_NOTHING;
    g_autofree char *place = g_strconcat(host, ":", port, NULL);
    bool named = extra_hosts && g_strv_contains((const char *const *)extra_hosts, place);
    if (g_str_equal(scheme, "http"))
        return named && names_loopback(host) ? REACH_LOOPBACK : REACH_NOTHING;
    if (!g_str_equal(scheme, "https"))
        return REACH_NOTHING;
    if (named)
        return REACH_ANY;
    return g_str_equal(port, "443") && is_known_host(host) ? REACH_PUBLIC : REACH_NOTHING;
}

PushReach push_reach(const char *endpoint, char *const *extra_hosts)
{
    g_autoptr(CURLU) url = parse(endpoint);
    return reach_of(url, extra_hosts);
}

static bool is_within(GInetAddress *address, const char *range)
{
    g_autoptr(GInetAddressMask) mask = g_inet_address_mask_new_from_string(range, NULL);
    return g_inet_address_mask_matches(mask, address);
}

static bool is_public(GInetAddress *address)
{
    static const char *const RESERVED[] = {
        "0.0.0.0/8",     "10.0.0.0/8",      "100.64.0.0/10",  "127.0.0.0/8",    "169.254.0.0/16",
        "172.16.0.0/12", "192.0.0.0/24",    "192.0.2.0/24",   "192.88.99.0/24", "192.168.0.0/16",
        "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24", "224.0.0.0/3",    "2001::/23",
        "2001:db8::/32", "2002::/16",       "3fff::/20"};
    enum { IPV4_OFFSET = 12 };
    /* A machine with only IPv6 reaches an IPv4 address through this prefix (NAT64). */
    g_autoptr(GInetAddress) inner =
        is_within(address, "64:ff9b::/96")
            ? g_inet_address_new_from_bytes(g_inet_address_to_bytes(address) + IPV4_OFFSET,
                                            G_SOCKET_FAMILY_IPV4)
            : NULL;
    GInetAddress *target = inner ? inner : address;
    for (size_t i = 0; i < G_N_ELEMENTS(RESERVED); i++)
        if (is_within(target, RESERVED[i]))
            return false;
    return g_inet_address_get_family(target) == G_SOCKET_FAMILY_IPV4 ||
           is_within(target, "2000::/3");
}

bool push_may_connect(PushReach reach, GInetAddress *address)
{
    return reach == REACH_ANY || (reach == REACH_PUBLIC && is_public(address)) ||
           (reach == REACH_LOOPBACK && g_inet_address_get_is_loopback(address));
}

/* This sees the very address that is connected to, so a name can't change after the check. */
static curl_socket_t open_socket(void *reach, curlsocktype purpose, struct curl_sockaddr *to)
{
    g_autoptr(GSocketAddress) place = g_socket_address_new_from_native(&to->addr, to->addrlen);
    if (!G_IS_INET_SOCKET_ADDRESS(place) ||
        !push_may_connect(*(PushReach *)reach,
                          g_inet_socket_address_get_address(G_INET_SOCKET_ADDRESS(place))))
        return CURL_SOCKET_BAD;
    return socket(to->family, to->socktype | SOCK_CLOEXEC, to->protocol);
}

static size_t discard(char *bytes, size_t size, size_t count, void *unused)
{
    return size * count;
}

static int is_stopped(void *stop, curl_off_t to_get, curl_off_t got, curl_off_t to_send,
                      curl_off_t sent)
{
    return atomic_load((atomic_bool *)stop);
}

static char *origin_of(CURLU *url)
{
    g_autofree char *scheme = url_part(url, CURLUPART_SCHEME, 0);
    g_autofree char *host = url_part(url, CURLUPART_HOST, 0);
    g_autofree char *port = url_part(url, CURLUPART_PORT, CURLU_NO_DEFAULT_PORT);
    return g_strconcat(scheme, "://", host, port ? ":" : NULL, port, NULL);
}

static struct curl_slist *headers_for(const PushRequest *request, const char *authorization)
{
    g_autofree char *text =
        g_strdup_printf("Authorization: %s\nTTL: %d\nTopic: %s\nUrgency: high\n"
                        "Content-Encoding: aes128gcm\nContent-Type: application/octet-stream",
                        authorization, KEPT_FOR, request->topic);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    struct curl_slist *headers = NULL;
    for (char **line = lines; *line; line++)
        headers = curl_slist_append(headers, *line);
    return headers;
}

/* libcurl follows no redirect unless it is told to. */
static CURLcode transfer(const PushRequest *request, CURLU *url, PushReach reach,
                         const char *authorization, long *status)
{
    CURL *curl = curl_easy_init();
    g_assert(curl);
    struct curl_slist *headers = headers_for(request, authorization);
    curl_easy_setopt(curl, CURLOPT_CURLU, url);
    curl_easy_setopt(curl, CURLOPT_PROXY, ""); /* whatever the environment says */
    curl_easy_setopt(curl, CURLOPT_OPENSOCKETFUNCTION, open_socket);
    curl_easy_setopt(curl, CURLOPT_OPENSOCKETDATA, &reach);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, g_bytes_get_data(request->body, NULL));
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, (long)g_bytes_get_size(request->body));
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, discard);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)TIMEOUT);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, is_stopped);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, request->stop);
    CURLcode code = curl_easy_perform(curl);
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, status);
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);
    return code;
}

static PushResult result_of(long status)
{
    if (status / 100 == 2)
        return PUSH_ACCEPTED;
    if (status == 404 || status == 410)
        return PUSH_GONE;
    return !status || status == 408 || status == 429 || status >= 500 ? PUSH_LATER : PUSH_REFUSED;
}

PushResult push_post(const PushRequest *request, char **outcome)
{
    g_autoptr(CURLU) url = parse(request->endpoint);
    PushReach reach = reach_of(url, request->extra_hosts);
    if (reach == REACH_NOTHING) {
        *outcome = g_strdup("its host is neither known nor in push.extra_hosts");
        return PUSH_REFUSED;
    }
    g_autofree char *origin = origin_of(url);
    g_autofree char *authorization =
        push_authorization(request->private_key, origin, request->contact,
                           g_get_real_time() / G_USEC_PER_SEC + TOKEN_LIFE);
    if (!authorization || !request->body) {
        *outcome = g_strdup("a stored key is damaged");
        return PUSH_REFUSED;
    }
    long status = 0;
    libcurl_start();
    CURLcode code = transfer(request, url, reach, authorization, &status);
    *outcome = status ? g_strdup_printf("%s answered %ld", origin, status)
                      : g_strdup_printf("%s: %s", origin, curl_easy_strerror(code));
    return result_of(status);
}
