#include "daemon/mail/transport/smtp.h"

#include "daemon/mail/transport/blame.h"
#include "daemon/mail/transport/connection.h"

#include <string.h>

/* A reply's code doesn't say whose fault a refusal is; the command that it answers does. */
typedef enum { STAGE_CONNECTING, STAGE_SENDER, STAGE_RECIPIENT, STAGE_MAIL } Stage;

enum { LOGIN_REQUIRED = 530 };

struct Smtp {
    Connection connection;
    char *url; /* with our name as its path, which is how libcurl takes it */
    Stage stage;
};

typedef struct {
    const GString *mail;
    size_t sent;
} Upload;

static void note_stage(const char *command, void *data)
{
    Smtp *smtp = data;
    if (g_str_has_prefix(command, "EHLO "))
        smtp->stage = STAGE_CONNECTING;
    else if (g_str_has_prefix(command, "MAIL FROM:"))
        smtp->stage = STAGE_SENDER;
    else if (g_str_has_prefix(command, "RCPT TO:"))
        smtp->stage = STAGE_RECIPIENT;
    else if (g_str_equal(command, "DATA\r\n"))
        smtp->stage = STAGE_MAIL;
}

/* A name in the URL itself comes first. An IP address is written in brackets. */
static char *url_with_name(const MailServer *server, const char *name)
{
    g_autofree char *path = mail_server_path(server);
    if (!server->url || *path || !name)
        return g_strdup(server->url);
    g_autofree char *literal = g_strdup_printf("[%s%s]", strchr(name, ':') ? "IPv6:" : "", name);
    g_autofree char *escaped =
        g_uri_escape_string(g_hostname_is_ip_address(name) ? literal : name, NULL, FALSE);
    return g_strconcat(server->url, g_str_has_suffix(server->url, "/") ? "" : "/", escaped, NULL);
}

Smtp *smtp_new(const MailServer *server, const char *helo_name)
{
    Smtp *smtp = g_new0(Smtp, 1);
    connection_init(&smtp->connection, MAIL_SMTP, server);
    smtp->connection.on_command = note_stage;
    smtp->connection.data = smtp;
    smtp->url = url_with_name(server, helo_name);
    return smtp;
}

void smtp_free(Smtp *smtp)
{
    if (!smtp)
        return;
    connection_clear(&smtp->connection);
    g_free(smtp->url);
    g_free(smtp);
}

void smtp_abort(Smtp *smtp)
{
    smtp->connection.aborted = true;
}

MailCause smtp_cause(const Smtp *smtp)
{
    return smtp->stage == STAGE_CONNECTING ? smtp->connection.cause : CAUSE_OTHER;
}

/* libcurl sends an address as it is, so a line break in it would start another command. */
static bool fits_an_envelope(const char *address)
{
    if (!address || !strchr(address, '@'))
        return false;
    for (const char *at = address; *at; at++)
        if (g_ascii_iscntrl(*at) || strchr(" <>", *at))
            return false;
    return true;
}

/* libcurl protects a lone dot only after CRLF. After a bare LF, it would end the mail early. */
static GString *with_crlf(GBytes *mime)
{
    size_t size;
    const char *bytes = g_bytes_get_data(mime, &size);
    GString *mail = g_string_sized_new(size);
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '\r' && i + 1 < size && bytes[i + 1] == '\n')
            continue;
        if (bytes[i] == '\r' || bytes[i] == '\n')
            g_string_append(mail, "\r\n");
        else
            g_string_append_c(mail, bytes[i]);
    }
    return mail;
}

static size_t read_upload(char *buffer, size_t size, size_t count, void *data)
{
    Upload *upload = data;
    size_t length = MIN(size * count, upload->mail->len - upload->sent);
    memcpy(buffer, upload->mail->str + upload->sent, length);
    upload->sent += length;
    return length;
}

static CURLcode transfer(Smtp *smtp, const char *from, const char *to, const GString *mail)
{
    CURL *curl = smtp->connection.curl;
    Upload upload = {.mail = mail};
    struct curl_slist *recipients = curl_slist_append(NULL, to);
    curl_easy_setopt(curl, CURLOPT_URL, smtp->url);
    curl_easy_setopt(curl, CURLOPT_MAIL_FROM, from);
    curl_easy_setopt(curl, CURLOPT_MAIL_RCPT, recipients);
    curl_easy_setopt(curl, CURLOPT_UPLOAD, 1L);
    curl_easy_setopt(curl, CURLOPT_READFUNCTION, read_upload);
    curl_easy_setopt(curl, CURLOPT_READDATA, &upload);
    smtp->stage = STAGE_CONNECTING;
    CURLcode code = connection_perform(&smtp->connection);
    curl_slist_free_all(recipients);
    return code;
}

static int reply_code(const Smtp *smtp)
{
    return (int)g_ascii_strtoll(smtp->connection.reply->str, NULL, 10);
}

/* A server drops a connection that was idle or has carried many mails. We learn of it only now. */
static bool kept_connection_failed(const Smtp *smtp)
{
    long connects = 0;
    curl_easy_getinfo(smtp->connection.curl, CURLINFO_NUM_CONNECTS, &connects);
    return connects == 0 && smtp->stage == STAGE_SENDER;
}

static SendResult refused(const Smtp *smtp, const char *what, const char *way_out,
                          SendResult result, char **detail)
{
    g_autofree char *quote = connection_quote(&smtp->connection, smtp->connection.reply->str);
    *detail = g_strdup_printf("The SMTP server %s %s (%s). %s", smtp->connection.address, what,
                              quote, way_out);
    return result;
}

/* After RCPT, a host may object to us or to just this mail, so other mail is still tried. */
static SendResult judge_refusal(const Smtp *smtp, char **detail)
{
    int code = reply_code(smtp);
    g_autofree char *said = g_utf8_make_valid(smtp->connection.reply->str, -1);
    Blame blame = smtp->stage == STAGE_RECIPIENT ? blame_for(said, code >= 500) : BLAME_CLUB;
    if (blame == BLAME_ADDRESS)
        return refused(smtp, "refused this address", "Check the member's address.", SEND_NEVER,
                       detail);
    if (blame == BLAME_MAILBOX)
        return refused(smtp, "says that this mailbox is full", "It will be tried again.",
                       SEND_MAILBOX_FULL, detail);
    bool all_mail = smtp->stage == STAGE_SENDER || code == LOGIN_REQUIRED;
    if (code < 500)
        return refused(smtp, "can't take this mail now", "It will be tried again.",
                       all_mail ? SEND_SERVER_DOWN : SEND_LATER, detail);
    if (all_mail)
        return refused(smtp, "takes no mail from the club",
                       "Check mail.smtp_user and mail.smtp_password, and that this account may "
                       "send from the club's address.",
                       SEND_SERVER_DOWN, detail);
    return refused(smtp, "refused this mail",
                   smtp->stage == STAGE_MAIL
                       ? "Check the account's sending limit, size limit and spam filter."
                       : "Check the account's sending limit, and that mail.smtp_user may send "
                         "from the club's address to any other.",
                   SEND_LATER, detail);
}

static SendResult judge(const Smtp *smtp, CURLcode code, char **detail)
{
    if (code == CURLE_OK)
        return SEND_DONE;
    if (smtp->stage != STAGE_CONNECTING && reply_code(smtp) >= 400)
        return judge_refusal(smtp, detail);
    g_autoptr(GError) error = NULL;
    bool aborted = smtp->connection.aborted;
    connection_fail(&smtp->connection, aborted ? CURLE_ABORTED_BY_CALLBACK : code, &error);
    *detail = g_strdup(error->message);
    if (code == CURLE_LOGIN_DENIED)
        return SEND_LOGIN_REFUSED;
    return aborted || smtp->stage <= STAGE_SENDER ? SEND_SERVER_DOWN : SEND_LATER;
}

SendResult smtp_send(Smtp *smtp, const char *from, const char *to, GBytes *mime, char **detail)
{
    *detail = NULL;
    if (!fits_an_envelope(from)) {
        *detail = g_strdup("The club's own address is no mail address. Mend it in the settings.");
        return SEND_SERVER_DOWN;
    }
    if (!fits_an_envelope(to)) {
        *detail = g_strdup("The recipient is no mail address. Mend the member's address.");
        return SEND_NEVER;
    }
    g_autoptr(GError) error = NULL;
    if (!connection_prepare(&smtp->connection, &error)) {
        *detail = g_strdup(error->message);
        return SEND_SERVER_DOWN;
    }
    g_autoptr(GString) mail = with_crlf(mime);
    CURLcode code = transfer(smtp, from, to, mail);
    /* libcurl closes a connection after any failure, so the second try has a new one. */
    if (code != CURLE_OK && kept_connection_failed(smtp))
        code = transfer(smtp, from, to, mail);
    return judge(smtp, code, detail);
}
