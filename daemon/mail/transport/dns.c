#include "daemon/mail/transport/dns.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <resolv.h>

static bool parse_server(const char *server, struct sockaddr_in *address)
{
    g_auto(GStrv) parts = g_strsplit(server, ":", 2);
    guint64 port = NS_DEFAULTPORT;
    if (!parts[0] ||
        (parts[1] && !g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXUINT16, &port, NULL)))
        return false;
    *address = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons((guint16)port)};
    return inet_pton(AF_INET, parts[0], &address->sin_addr) == 1;
}

bool dns_is_server(const char *server)
{
    struct sockaddr_in address;
    return parse_server(server, &address);
}

/* A record is a row of pieces, each behind a byte with its length. */
static char *joined(const guchar *pieces, size_t size)
{
    GString *text = g_string_new(NULL);
    for (size_t at = 0; at < size && at + pieces[at] < size; at += pieces[at] + 1)
        g_string_append_len(text, (const char *)pieces + at + 1, pieces[at]);
    return g_string_free(text, FALSE);
}

/* A record is a preference and then a name. */
static char *mail_host(const ns_msg *message, const ns_rr *record)
{
    char name[NS_MAXDNAME];
    bool read = ns_rr_rdlen(*record) > NS_INT16SZ &&
                dn_expand(ns_msg_base(*message), ns_msg_end(*message),
                          ns_rr_rdata(*record) + NS_INT16SZ, name, sizeof name) >= 0;
    return g_strdup(read ? name : "");
}

static GStrv texts_in(const guchar *answer, int size, ns_type type)
{
    ns_msg message;
    if (ns_initparse(answer, size, &message) < 0)
        return NULL;
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    for (int i = 0; i < ns_msg_count(message, ns_s_an); i++) {
        ns_rr record;
        if (ns_parserr(&message, ns_s_an, i, &record) < 0 || ns_rr_type(record) != type)
            continue;
        g_autofree char *text = type == ns_t_mx ? mail_host(&message, &record)
                                                : joined(ns_rr_rdata(record), ns_rr_rdlen(record));
        g_strv_builder_add(texts, text);
    }
    return g_strv_builder_end(texts);
}

static GStrv look_up(const char *server, const char *name, ns_type type)
{
    struct __res_state resolver = {0};
    struct sockaddr_in address;
    if ((server && !parse_server(server, &address)) || res_ninit(&resolver) < 0)
        return NULL;
    if (server) {
        resolver.nsaddr_list[0] = address;
        resolver.nscount = 1;
    }
    g_autofree guchar *answer = g_malloc(NS_MAXMSG);
    int size = res_nquery(&resolver, name, ns_c_in, type, answer, NS_MAXMSG);
    bool has_none = resolver.res_h_errno == HOST_NOT_FOUND || resolver.res_h_errno == NO_DATA;
    res_nclose(&resolver);
    if (size < 0)
        return has_none ? g_new0(char *, 1) : NULL;
    return texts_in(answer, MIN(size, NS_MAXMSG), type);
}

GStrv dns_text_records(const char *server, const char *name)
{
    return look_up(server, name, ns_t_txt);
}

GStrv dns_mail_hosts(const char *server, const char *domain)
{
    return look_up(server, domain, ns_t_mx);
}
