#include "daemon/mail/transport/connection.h"

#include <string.h>
#include <sys/socket.h>

#include "daemon/base/libcurl.h"

enum {
    DEFAULT_TIMEOUT = 60,
    TIMEOUTS_IN_A_TRANSFER = 5,
    LONGEST_REPLY = 4096,
    LONGEST_QUOTE = 300
};

static const char *keep(Connection *connection, const char *text)
{
    return text && *text ? g_string_chunk_insert(connection->strings, text) : NULL;
}

void connection_init(Connection *connection, MailProtocol protocol, const MailServer *server)
{
    libcurl_start();
    g_autofree char *address = mail_server_address(server);
    *connection = (Connection){
        .protocol = protocol, .strings = g_string_chunk_new(256), .reply = g_string_new(NULL)};
    connection->address = keep(connection, address);
    connection->server = (MailServer){
        .url = keep(connection, server->url),
        .user = keep(connection, server->user),
        .password = keep(connection, server->password),
        .ca_file = keep(connection, server->ca_file),
        .timeout = server->timeout > 0 ? server->timeout : DEFAULT_TIMEOUT,
    };
}

void connection_clear(Connection *connection)
{
    connection_close(connection);
    g_string_chunk_free(connection->strings);
    g_string_free(connection->reply, TRUE);
}

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static void hear_reply(Connection *connection, const char *line)
{
    connection->offers_oauth |= strcasestr(line, "OAUTH") && matches("XOAUTH2|OAUTHBEARER", line);
    /* SMTP answers DATA twice: with 354 for "go ahead", and then with its verdict on the mail. */
    if (!g_str_has_prefix(line, "354") && connection->reply->len < LONGEST_REPLY)
        g_string_append(connection->reply, line);
}

static void hear_command(Connection *connection, const char *line)
{
    if (g_str_equal(line, "QUIT\r\n") || g_str_has_suffix(line, " LOGOUT\r\n")) {
        /* The answer to a goodbye must not hide the refusal before it. */
        curl_easy_setopt(connection->curl, CURLOPT_VERBOSE, 0L);
        return;
    }
    connection->login_tried |=
        g_str_has_prefix(line, "AUTH ") ||
        (connection->protocol == MAIL_IMAP && matches("^\\w+ (AUTHENTICATE|LOGIN) ", line));
    g_string_truncate(connection->reply, 0);
    if (connection->on_command)
        connection->on_command(line, connection->data);
}

/* Only libcurl's debug hook learns which command failed. */
static int overhear(CURL *curl, curl_infotype type, char *bytes, size_t size, void *connection)
{
    if (type != CURLINFO_HEADER_IN && type != CURLINFO_HEADER_OUT)
        return 0;
    g_autofree char *line = g_strndup(bytes, size);
    (type == CURLINFO_HEADER_IN ? hear_reply : hear_command)(connection, line);
    return 0;
}

/* libcurl asks at least once a second. */
static int is_aborted(void *data, curl_off_t to_get, curl_off_t got, curl_off_t to_send,
                      curl_off_t sent)
{
    const Connection *connection = data;
    return connection->aborted;
}

static void set_security(CURL *curl, const MailServer *server)
{
    MailTls tls = mail_server_tls(server);
    curl_easy_setopt(curl, CURLOPT_USE_SSL, (long)(tls.required ? CURLUSESSL_ALL : CURLUSESSL_TRY));
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, tls.verified ? 1L : 0L);
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYHOST, tls.verified ? 2L : 0L);
    curl_easy_setopt(curl, CURLOPT_PROXY, ""); /* whatever the environment says */
    if (server->ca_file || !tls.verified) {
        curl_easy_setopt(curl, CURLOPT_CAINFO, server->ca_file);
        curl_easy_setopt(curl, CURLOPT_CAPATH, NULL);
    }
    if (server->user) {
        curl_easy_setopt(curl, CURLOPT_USERNAME, server->user);
        curl_easy_setopt(curl, CURLOPT_PASSWORD, server->password ? server->password : "");
    }
}

static void set_patience(CURL *curl, Connection *connection)
{
    long timeout = connection->server.timeout;
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, timeout);
    curl_easy_setopt(curl, CURLOPT_SERVER_RESPONSE_TIMEOUT, timeout);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, timeout * TIMEOUTS_IN_A_TRANSFER);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, is_aborted);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, connection);
}

bool connection_prepare(Connection *connection, GError **error)
{
    if (!mail_server_check_url(connection->protocol, connection->server.url, error))
        return false;
    if (connection->aborted)
        return connection_fail(connection, CURLE_ABORTED_BY_CALLBACK, error);
    if (connection->curl)
        return true;
    CURL *curl = connection->curl = curl_easy_init();
    g_assert(curl);
    curl_easy_setopt(curl, CURLOPT_URL, connection->server.url);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, connection->curl_error);
    curl_easy_setopt(curl, CURLOPT_DEBUGFUNCTION, overhear);
    curl_easy_setopt(curl, CURLOPT_DEBUGDATA, connection);
    set_security(curl, &connection->server);
    set_patience(curl, connection);
    return true;
}

void connection_close(Connection *connection)
{
    if (!connection->curl)
        return;
    /* Otherwise libcurl waits for a hung server to answer its goodbye, and can't be aborted. */
    curl_socket_t socket = CURL_SOCKET_BAD;
    curl_easy_getinfo(connection->curl, CURLINFO_ACTIVESOCKET, &socket);
    if (socket != CURL_SOCKET_BAD)
        shutdown(socket, SHUT_RD);
    g_clear_pointer(&connection->curl, curl_easy_cleanup);
}

char *connection_quote(const Connection *connection, const char *said)
{
    g_autoptr(GString) text = g_string_new(said);
    if (connection->server.password)
        g_string_replace(text, connection->server.password, "***", 0);
    g_string_replace(text, "\r\n", " ", 0);
    g_string_truncate(text, LONGEST_QUOTE);
    for (char *at = text->str; *at; at++)
        if (g_ascii_iscntrl(*at))
            *at = ' ';
    return g_strstrip(g_utf8_make_valid(text->str, -1));
}

typedef struct {
    CURLcode code;
    MailCause kind;
    const char *cause, *way_out; /* SETTING stands for mail.smtp or mail.imap */
} Fault;

/* The last row is for all other codes. */
static const Fault FAULTS[] = {
    {CURLE_COULDNT_RESOLVE_HOST, CAUSE_UNKNOWN_HOST, "can't be found",
     "Check the host's name in SETTING."},
    {CURLE_COULDNT_CONNECT, CAUSE_PORT_BLOCKED, "can't be reached",
     "Check that it is running, the port in SETTING, and any firewall."},
    {CURLE_OPERATION_TIMEDOUT, CAUSE_PORT_BLOCKED, "didn't answer in time",
     "If this lasts, check any firewall, and whether the port in SETTING needs smtps or imaps."},
    {CURLE_USE_SSL_FAILED, CAUSE_NO_TLS, "offers no TLS",
     "Switch on its STARTTLS, or put its smtps or imaps port in SETTING."},
    {CURLE_SSL_CONNECT_ERROR, CAUSE_NO_TLS, "didn't start TLS",
     "Check SETTING: ports 25, 587 and 143 need smtp or imap, without an s."},
    {CURLE_PEER_FAILED_VERIFICATION, CAUSE_CERTIFICATE, "has a certificate that can't be trusted",
     "Put the name on the certificate in SETTING, renew it, or name its signer in mail.ca_file."},
    {CURLE_SSL_CACERT_BADFILE, CAUSE_OTHER, "can't be verified",
     "Check that mail.ca_file names a readable file of PEM certificates."},
    {CURLE_LOGIN_DENIED, CAUSE_PASSWORD, "refused the login",
     "Check SETTING_user and SETTING_password; some providers want an app password."},
    {CURLE_LOGIN_DENIED, CAUSE_APP_PASSWORD, "refused the login",
     "Make an app password at the provider, and put that in SETTING_password."},
    {CURLE_LOGIN_DENIED, CAUSE_OAUTH_ONLY, "allows only OAuth",
     "No password will work. Put a mailbox at another provider in SETTING."},
    {CURLE_LOGIN_DENIED, CAUSE_LOGIN_LATER, "can't check a login just now",
     "If this lasts, ask the provider."},
    {CURLE_ABORTED_BY_CALLBACK, CAUSE_OTHER, "was left because turnpost is stopping",
     "The next start will try again."},
    {CURLE_OK, CAUSE_OTHER, "broke off", "If this lasts, check SETTING and the server's log."},
};

/* Microsoft offers LOGIN, and says only afterwards that passwords are switched off. */
static MailCause why_refused(const Connection *connection)
{
    const char *said = connection->reply->str;
    if ((connection->offers_oauth && !connection->login_tried) ||
        matches("(basic |SmtpClient)authentication is disabled|BasicAuthBlocked", said))
        return CAUSE_OAUTH_ONLY;
    if (matches("\\bapp(lication)?[- ](specific )?password", said))
        return CAUSE_APP_PASSWORD;
    return matches("^4\\d\\d[ -]|\\[UNAVAILABLE\\]", said) ? CAUSE_LOGIN_LATER : CAUSE_PASSWORD;
}

static const Fault *fault_for(const Connection *connection, CURLcode code)
{
    const Fault *fault = FAULTS;
    while (fault->code != code && fault->code != CURLE_OK)
        fault++;
    while (code == CURLE_LOGIN_DENIED && fault->kind != why_refused(connection))
        fault++;
    return fault;
}

static CURLcode perform_once(Connection *connection)
{
    g_string_truncate(connection->reply, 0);
    connection->login_tried = connection->offers_oauth = false;
    curl_easy_setopt(connection->curl, CURLOPT_LOGIN_OPTIONS,
                     connection->any_mechanism ? NULL : "AUTH=PLAIN;AUTH=LOGIN");
    curl_easy_setopt(connection->curl, CURLOPT_VERBOSE, 1L);
    CURLcode code = curl_easy_perform(connection->curl);
    curl_easy_setopt(connection->curl, CURLOPT_VERBOSE, 0L);
    return code;
}

/* Left to itself, libcurl prefers GSSAPI or CRAM-MD5, which hosts offer even where they can't check
 * them. It gets the choice only if no password was sent, so a refused login is never repeated. */
CURLcode connection_perform(Connection *connection)
{
    CURLcode code = perform_once(connection);
    if (code == CURLE_LOGIN_DENIED && !connection->login_tried && !connection->any_mechanism) {
        connection->any_mechanism = true;
        code = perform_once(connection);
    }
    connection->login_refused = code == CURLE_LOGIN_DENIED;
    connection->any_mechanism &= !connection->login_refused;
    connection->cause = fault_for(connection, code)->kind;
    return code;
}

bool connection_fail(const Connection *connection, CURLcode code, GError **error)
{
    const Fault *fault = fault_for(connection, code);
    bool smtp = connection->protocol == MAIL_SMTP;
    g_autoptr(GString) way_out = g_string_new(fault->way_out);
    g_string_replace(way_out, "SETTING", smtp ? "mail.smtp" : "mail.imap", 0);

    bool in_its_words = code == CURLE_LOGIN_DENIED || fault->code == CURLE_OK;
    const char *said = in_its_words && connection->reply->len ? connection->reply->str
                       : *connection->curl_error              ? connection->curl_error
                                                              : curl_easy_strerror(code);
    g_autofree char *quote = connection_quote(connection, said);
    g_set_error(error, MAIL_SERVER_ERROR,
                code == CURLE_ABORTED_BY_CALLBACK ? MAIL_SERVER_ABORTED : MAIL_SERVER_DOWN,
                "The %s server %s %s (%s). %s", smtp ? "SMTP" : "IMAP", connection->address,
                fault->cause, quote, way_out->str);
    return false;
}
