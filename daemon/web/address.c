#include "daemon/web/address.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <string.h>

#include "daemon/web/request.h"

static GInetSocketAddress *parse(const char *text, guint16 default_port)
{
    /* GLib refuses port 0, which for us picks a free one. */
    g_autofree char *bare = g_str_has_suffix(text, ":0") ? g_strndup(text, strlen(text) - 2) : NULL;
    g_autoptr(GSocketConnectable) parts =
        g_network_address_parse(bare ? bare : text, bare ? 0 : default_port, NULL);
    if (!parts)
        return NULL;
    const char *host = g_network_address_get_hostname(G_NETWORK_ADDRESS(parts));
    return (GInetSocketAddress *)g_inet_socket_address_new_from_string(
        g_ascii_strcasecmp(host, "localhost") == 0 ? "127.0.0.1" : host,
        g_network_address_get_port(G_NETWORK_ADDRESS(parts)));
}

GInetSocketAddress *address_parse(const char *text, GError **error)
{
    GInetSocketAddress *address = parse(text, 8080);
    if (!address)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    "--listen takes an IP address and a port, such as 127.0.0.1:8080, not '%s'",
                    text);
    return address;
}

char *address_url(GInetAddress *address, guint port)
{
    g_autofree char *host = g_inet_address_to_string(address);
    return g_uri_join(G_URI_FLAGS_NONE, "http", NULL, host, (int)port, "", NULL, NULL);
}

GInetAddress *address_reachable(GInetAddress *listening)
{
    if (!g_inet_address_get_is_any(listening))
        return g_object_ref(listening);
    struct ifaddrs *all = NULL;
    GInetAddress *found = NULL;
    if (getifaddrs(&all) != 0)
        all = NULL;
    for (const struct ifaddrs *each = all; each && !found; each = each->ifa_next)
        if (each->ifa_addr && each->ifa_addr->sa_family == AF_INET &&
            (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING)
            found = g_inet_address_new_from_bytes(
                (const guint8 *)&((const struct sockaddr_in *)each->ifa_addr)->sin_addr,
                G_SOCKET_FAMILY_IPV4);
    freeifaddrs(all);
    return found ? found : g_inet_address_new_loopback(G_SOCKET_FAMILY_IPV4);
}

bool address_names_loopback(const char *host)
{
    g_autoptr(GInetSocketAddress) address = host ? parse(host, 80) : NULL;
    return address && g_inet_address_get_is_loopback(g_inet_socket_address_get_address(address));
}

/* Returns whether it is a loopback address. An IPv4 client of an IPv6 socket is named as IPv4. */
static bool name_peer(const struct sockaddr *peer, char name[INET6_ADDRSTRLEN])
{
    const unsigned char *four = (const void *)&((const struct sockaddr_in *)peer)->sin_addr;
    if (peer->sa_family == AF_INET6) {
        const struct in6_addr *six = &((const struct sockaddr_in6 *)peer)->sin6_addr;
        if (!IN6_IS_ADDR_V4MAPPED(six)) {
            inet_ntop(AF_INET6, six, name, INET6_ADDRSTRLEN);
            return IN6_IS_ADDR_LOOPBACK(six);
        }
        four = six->s6_addr + sizeof *six - sizeof(struct in_addr);
    }
    inet_ntop(AF_INET, four, name, INET6_ADDRSTRLEN);
    return four[0] == IN_LOOPBACKNET;
}

char *address_of_client(const Request *request)
{
    char peer[INET6_ADDRSTRLEN];
    bool local =
        name_peer(MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
                      ->client_addr,
                  peer);
    const char *forwarded = local ? request_header(request, "X-Forwarded-For") : NULL;
    if (!forwarded)
        return g_strdup(peer);

    const char *comma = strrchr(forwarded, ',');
    g_autofree char *last = g_strstrip(g_strdup(comma ? comma + 1 : forwarded));
    g_autoptr(GInetAddress) client = g_inet_address_new_from_string(last);
    return client ? g_inet_address_to_string(client) : g_strdup(peer);
}
