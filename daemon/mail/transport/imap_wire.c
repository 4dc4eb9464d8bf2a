#include "daemon/mail/transport/imap_wire.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

/* Enough for the UIDs of two million messages. */
enum { LONGEST_ANSWER = 16 << 20, ABORT_CHECK_MS = 100, TIMEOUTS_IN_AN_ANSWER = 20 };

/* Only one command is ever under way, so one tag serves for all. */
#define TAG "t "

typedef struct {
    Connection *connection;
    gint64 deadline;
    size_t line_bytes;
    char buffer[16384];
    size_t start, end; /* what is still unread in it */
} Exchange;

bool imap_wire_connect(Connection *connection, GError **error)
{
    if (!connection_prepare(connection, error))
        return false;
    curl_easy_setopt(connection->curl, CURLOPT_CONNECT_ONLY, 1L);
    CURLcode code = connection_perform(connection);
    if (code == CURLE_OK)
        return true;
    connection_close(connection);
    return connection_fail(connection, code, error);
}

static gint64 after_timeouts(const Connection *connection, int count)
{
    return g_get_monotonic_time() + (gint64)connection->server.timeout * count * G_USEC_PER_SEC;
}

/* Sends or receives at least one byte. */
static bool move_bytes(Exchange *exchange, short direction, char *bytes, size_t size, size_t *moved,
                       GError **error)
{
    Connection *connection = exchange->connection;
    gint64 deadline = MIN(exchange->deadline, after_timeouts(connection, 1));
    while (!connection->aborted) {
        if (g_get_monotonic_time() > deadline)
            return connection_fail(connection, CURLE_OPERATION_TIMEDOUT, error);
        CURLcode code = direction == POLLIN ? curl_easy_recv(connection->curl, bytes, size, moved)
                                            : curl_easy_send(connection->curl, bytes, size, moved);
        if (code == CURLE_OK && *moved > 0)
            return true;
        if (code != CURLE_AGAIN)
            return connection_fail(connection, code == CURLE_OK ? CURLE_RECV_ERROR : code, error);
        struct pollfd socket = {.fd = -1, .events = direction};
        curl_easy_getinfo(connection->curl, CURLINFO_ACTIVESOCKET, &socket.fd);
        poll(&socket, 1, ABORT_CHECK_MS);
    }
    return connection_fail(connection, CURLE_ABORTED_BY_CALLBACK, error);
}

static bool send_command(Exchange *exchange, const char *command, GError **error)
{
    g_autofree char *line = g_strconcat(TAG, command, "\r\n", NULL);
    size_t moved = 0;
    for (char *rest = line; *rest; rest += moved)
        if (!move_bytes(exchange, POLLOUT, rest, strlen(rest), &moved, error))
            return false;
    return true;
}

static bool fill(Exchange *exchange, GError **error)
{
    if (exchange->start < exchange->end)
        return true;
    exchange->start = exchange->end = 0;
    return move_bytes(exchange, POLLIN, exchange->buffer, sizeof exchange->buffer, &exchange->end,
                      error);
}

static bool append_line(Exchange *exchange, GString *line, GError **error)
{
    while (fill(exchange, error)) {
        char byte = exchange->buffer[exchange->start++];
        if (++exchange->line_bytes > LONGEST_ANSWER)
            return connection_fail(exchange->connection, CURLE_FILESIZE_EXCEEDED, error);
        if (byte == '\n')
            return true;
        if (byte != '\r' && byte != '\0')
            g_string_append_c(line, byte);
    }
    return false;
}

static bool pour(ImapSink *sink, const char *bytes, size_t size, GError **error)
{
    sink->overflow |= size > sink->room;
    size = MIN(size, sink->room);
    sink->room -= size;
    while (size > 0) {
        ssize_t written = write(sink->fd, bytes, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0) {
            int cause = errno;
            g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(cause),
                        "Can't store a fetched mail: %s. Check the room on the disk.",
                        g_strerror(cause));
            return false;
        }
        bytes += written;
        size -= written;
    }
    return true;
}

/* Without a sink, it is skipped. */
static bool read_literal(Exchange *exchange, guint64 size, ImapSink *sink, GError **error)
{
    if (sink)
        sink->found = true;
    while (size > 0) {
        if (!fill(exchange, error))
            return false;
        size_t length = MIN(size, exchange->end - exchange->start);
        if (sink && !pour(sink, exchange->buffer + exchange->start, length, error))
            return false;
        exchange->start += length;
        size -= length;
    }
    return true;
}

/* A FETCH that ends in {N} goes on after N raw bytes. Takes that mark off the line. */
static bool take_literal_size(GString *line, guint64 *size)
{
    const char *brace = strrchr(line->str, '{');
    if (!brace || !g_regex_match_simple("^\\* (\\d+ FETCH|LIST) .*\\{\\d+\\}$", line->str,
                                        G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return false;
    *size = g_ascii_strtoull(brace + 1, NULL, 10);
    g_string_truncate(line, brace - line->str);
    g_string_append(line, "\"\"");
    return true;
}

static char *read_response(Exchange *exchange, ImapSink *sink, GError **error)
{
    g_autoptr(GString) line = g_string_new(NULL);
    while (append_line(exchange, line, error)) {
        guint64 size;
        if (!take_literal_size(line, &size))
            return g_strdup(line->str);
        bool is_message = sink && !sink->found && strcasestr(line->str, "BODY[]");
        if (!read_literal(exchange, size, is_message ? sink : NULL, error))
            return NULL;
    }
    return NULL;
}

/* Up to and including the tagged line. */
static GPtrArray *read_answer(Exchange *exchange, ImapSink *sink, GError **error)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    char *line;
    while ((line = read_response(exchange, sink, error))) {
        g_ptr_array_add(lines, line);
        if (g_str_has_prefix(line, "* BYE"))
            g_string_assign(exchange->connection->reply, line);
        if (g_str_has_prefix(line, TAG))
            return g_steal_pointer(&lines);
    }
    return NULL;
}

static bool check_verdict(const Connection *connection, const ImapRequest *request,
                          const char *verdict, GError **error)
{
    bool gone = strcasestr(verdict, "[EXPUNGEISSUED]");
    if (gone && request->sink)
        request->sink->found = false;
    if (gone || g_ascii_strncasecmp(verdict, "OK", 2) == 0)
        return true;
    g_autofree char *quote = connection_quote(connection, verdict);
    g_set_error(error, MAIL_SERVER_ERROR, MAIL_SERVER_REFUSED, "The IMAP server %s said \"%s\". %s",
                connection->address, quote, request->refusal);
    return false;
}

GPtrArray *imap_wire_ask(Connection *connection, const ImapRequest *request, GError **error)
{
    Exchange exchange = {connection, after_timeouts(connection, TIMEOUTS_IN_AN_ANSWER)};
    g_string_truncate(connection->reply, 0);
    connection->curl_error[0] = '\0';
    g_autoptr(GPtrArray) lines = send_command(&exchange, request->command, error)
                                     ? read_answer(&exchange, request->sink, error)
                                     : NULL;
    if (!lines) {
        connection_close(connection);
        return NULL;
    }
    const char *verdict = (const char *)lines->pdata[lines->len - 1] + strlen(TAG);
    return check_verdict(connection, request, verdict, error) ? g_steal_pointer(&lines) : NULL;
}

char *imap_wire_string(const char *text)
{
    g_autoptr(GString) quoted = g_string_new("\"");
    for (; *text; text++) {
        if (!g_ascii_isprint(*text))
            return NULL;
        if (*text == '"' || *text == '\\')
            g_string_append_c(quoted, '\\');
        g_string_append_c(quoted, *text);
    }
    return g_strconcat(quoted->str, "\"", NULL);
}

/* RFC 3501, 5.1.3. iconv knows this encoding only from glibc 2.36. */
static void append_shifted(GString *encoded, const char *text, size_t length)
{
    size_t size = 0;
    g_autofree char *wide = g_convert(text, (gssize)length, "UTF-16BE", "UTF-8", NULL, &size, NULL);
    g_autofree char *base64 = g_base64_encode((const guchar *)wide, size);
    g_strdelimit(base64, "/", ',');
    g_string_append_printf(encoded, "&%.*s-", (int)strcspn(base64, "="), base64);
}

char *imap_wire_folder(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autoptr(GString) encoded = g_string_new(NULL);
    for (const char *at = valid; *at;) {
        size_t length = 0;
        while (at[length] && !g_ascii_isprint(at[length]))
            length++;
        if (length > 0)
            append_shifted(encoded, at, length);
        else if (*at == '&')
            g_string_append(encoded, "&-");
        else
            g_string_append_c(encoded, *at);
        at += MAX(length, 1);
    }
    return imap_wire_string(encoded->str);
}
