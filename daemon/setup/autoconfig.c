#include "daemon/setup/autoconfig.h"

#include <curl/curl.h>
#include <libxml/parser.h>
#include <libxml/xpath.h>

enum { PATIENCE_SECONDS = 3, LARGEST_FILE = 64 * 1024, MOST_REDIRECTS = 3 };

static const char *const USUAL_PLACES[] = {
    "https://autoconfig.{domain}/mail/config-v1.1.xml",
    "https://{domain}/.well-known/autoconfig/mail/config-v1.1.xml",
    "https://autoconfig.thunderbird.net/v1.1/{domain}",
    NULL,
};

static size_t collect(char *bytes, size_t one, size_t size, void *data)
{
    GString *file = g_string_append_len(data, bytes, (gssize)size);
    return file->len <= LARGEST_FILE ? size : 0;
}

/* The file says where the password goes, so a redirect may not leave HTTPS. */
static bool download(const char *url, GString *file)
{
    CURL *curl = curl_easy_init();
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, (long)MOST_REDIRECTS);
#if CURL_AT_LEAST_VERSION(7, 85, 0)
    curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, "https");
#else
    curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS, (long)CURLPROTO_HTTPS);
#endif
    curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)PATIENCE_SECONDS);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, file);
    bool done = curl_easy_perform(curl) == CURLE_OK;
    curl_easy_cleanup(curl);
    return done;
}

/* A value of the first server of that type that has TLS, or "". */
static char *server_value(xmlXPathContext *context, const char *type, const char *name)
{
    g_autofree char *path = g_strdup_printf(
        "normalize-space(/clientConfig/emailProvider/*[@type='%s']"
        "[normalize-space(socketType)='SSL' or normalize-space(socketType)='STARTTLS'][1]/%s)",
        type, name);
    xmlXPathObject *found = xmlXPathEvalExpression((const xmlChar *)path, context);
    char *value = g_strdup(found && found->stringval ? (const char *)found->stringval : "");
    xmlXPathFreeObject(found);
    return value;
}

static bool read_server(xmlXPathContext *context, const char *type, json_t *row)
{
    g_autofree char *host = server_value(context, type, "hostname");
    g_autofree char *port = server_value(context, type, "port");
    g_autofree char *security = server_value(context, type, "socketType");
    g_autofree char *user = server_value(context, type, "username");
    g_autofree char *user_key = g_strconcat(type, "_user", NULL);
    json_object_set_new(
        row, type,
        json_sprintf("%s%s://%s:%s", type, g_str_equal(security, "SSL") ? "s" : "", host, port));
    if (*user)
        json_object_set_new(row, user_key, json_string(user));
    return *host && *port;
}

static json_t *read_file(const GString *file)
{
    xmlDoc *document = xmlReadMemory(file->str, (int)file->len, NULL, NULL,
                                     XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    if (!document)
        return NULL;
    xmlXPathContext *context = xmlXPathNewContext(document);
    json_auto_t *row = json_object();
    bool whole = read_server(context, "imap", row) && read_server(context, "smtp", row);
    xmlXPathFreeContext(context);
    xmlFreeDoc(document);
    return whole ? json_incref(row) : NULL;
}

json_t *autoconfig_find(const Settings *settings, const char *domain)
{
    const char *const own_place[] = {settings->mail.autoconfig, NULL};
    json_t *row = NULL;
    for (const char *const *place = *own_place ? own_place : USUAL_PLACES; *place && !row;
         place++) {
        g_autoptr(GString) url = g_string_new(*place);
        g_autoptr(GString) file = g_string_new(NULL);
        g_string_replace(url, "{domain}", domain, 0);
        row = download(url->str, file) ? read_file(file) : NULL;
    }
    return row;
}
