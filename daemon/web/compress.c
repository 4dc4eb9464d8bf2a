#include "daemon/web/compress.h"

#include <gio/gio.h>
#include <sodium.h>

/* A smaller body fits in one packet anyway. Higher levels take much longer and save little. */
enum { SMALLEST = 1024, LEVEL = 3, MOST_PADDING = 100 };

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
static void pad(GZlibCompressor *gzip)
{
    g_autofree char *name = g_strnfill(1 + randombytes_uniform(MOST_PADDING), 'x');
    g_autoptr(GFileInfo) file = g_file_info_new();
    g_file_info_set_name(file, name);
    g_zlib_compressor_set_file_info(gzip, file);
}

GBytes *compress_answer(const Request *request, unsigned status, const void *body, size_t size)
{
    if (size < SMALLEST || !accepts_gzip(request) || size_may_tell_a_secret(request, status))
        return NULL;
    g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, LEVEL);
    if (request->member)
        pad(gzip);
    g_autofree void *packed = g_malloc(size); /* what doesn't fit is not worth sending */
    gsize read = 0, written = 0;
    if (g_converter_convert(G_CONVERTER(gzip), body, size, packed, size, G_CONVERTER_INPUT_AT_END,
                            &read, &written, NULL) != G_CONVERTER_FINISHED)
        return NULL;
    return g_bytes_new(packed, written);
}
