#include "daemon/web/compress.h"

#include <sodium.h>

#include "daemon/base/deflate.h"

/* A smaller body fits in one packet anyway. */
enum { SMALLEST = 1024, MOST_PADDING = 100 };

bool compress_suits(const char *type)
{
    return g_str_has_prefix(type, "text/") || g_str_has_suffix(type, "json") ||
           g_str_has_suffix(type, "+xml");
}

/* "gzip;q=0" refuses it. */
static bool accepts_gzip(const Request *request)
{
    const char *header = request_header(request, "Accept-Encoding");
    g_autofree char *lower = g_ascii_strdown(header ? header : "", -1);
    g_auto(GStrv) codings = g_strsplit(lower, ",", 20);
    for (char **coding = codings; *coding; coding++) {
        const char *name = g_strstrip(*coding), *weight = strstr(name, "q=");
        if (g_str_has_prefix(name, "gzip") && strcspn(name, "; ") == strlen("gzip"))
            return !weight || g_ascii_strtod(weight + strlen("q="), NULL) > 0;
    }
    return false;
}

/* Browsers send Sec-Fetch-Site over HTTPS only, and plain HTTP hides nothing from a listener. */
static bool may_be_from_another_site(const Request *request)
{
    const char *site = request_header(request, "Sec-Fetch-Site");
    if (!site)
        return g_str_has_prefix(request->club->url, "https:");
    return !g_str_equal(site, "same-origin") && !g_str_equal(site, "none");
}

/* A page repeats parts of its request. If another site chooses those, the compressed size tells a
 * listener whether they match a secret on the page (the BREACH attack). Only a cookie makes a
 * browser fetch secrets for a site that doesn't know them. */
static bool size_may_tell_a_secret(const Request *request, unsigned status)
{
    if (request->proof != PROOF_SESSION || !may_be_from_another_site(request))
        return false;
    return status != MHD_HTTP_OK || !g_str_equal(request->method, "GET") ||
           MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, NULL, NULL) > 0;
}

/* Other members' text, such as chat, also stands beside secrets. A file name of random length in
 * the gzip header makes one size say little about it. */
static char *padding(void)
{
    return g_strnfill(1 + randombytes_uniform(MOST_PADDING), 'x');
}

GBytes *compress_answer(const Request *request, unsigned status, const void *body, size_t size)
{
    if (size < SMALLEST || !accepts_gzip(request) || size_may_tell_a_secret(request, status))
        return NULL;
    g_autofree char *name = request->member ? padding() : NULL;
    Deflater *gzip = deflater_new(DEFLATE_GZIP, name);
    deflater_add(gzip, body, size);
    g_autoptr(GBytes) packed = deflater_end(gzip);
    return g_bytes_get_size(packed) < size ? g_steal_pointer(&packed) : NULL;
}
