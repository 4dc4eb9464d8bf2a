#include "daemon/mail/transport/imap.h"

#include <errno.h>
#include <gmime/gmime.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "daemon/mail/transport/connection.h"

/* One IMAP command and its answer. libcurl connects, starts TLS and logs in, but the commands are
 * sent from here: its own fetch marks a message seen, and it silently cuts long answers. */

typedef struct {
    int fd;
    size_t room;   /* what may still be written */
    bool found;    /* the answer held a message */
    bool overflow; /* and it was longer than the room */
} ImapSink;

typedef struct {
    const char *command; /* without tag or line end */
    const char *refusal; /* what it means if the server says no, and the way out */
    ImapSink *sink;      /* where a message in the answer goes; may be NULL */
} ImapRequest;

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
    gint64 messages;   /* in the open folder, as the server last said */
    bool news;         /* that number has risen */
} Exchange;

/* The pattern's first group, or NULL. */
static char *find(const char *line, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, line, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static bool imap_wire_connect(Connection *connection, GError **error)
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

static void begin_exchange(Exchange *exchange)
{
    exchange->deadline = after_timeouts(exchange->connection, TIMEOUTS_IN_AN_ANSWER);
    exchange->line_bytes = 0;
    g_string_truncate(exchange->connection->reply, 0);
    exchange->connection->curl_error[0] = '\0';
}

static bool send_line(Exchange *exchange, const char *tag, const char *command, GError **error)
{
    begin_exchange(exchange);
    g_autofree char *line = g_strconcat(tag, command, "\r\n", NULL);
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

/* A server may tell of new mail in its answer to any command. */
static void count_messages(Exchange *exchange, const char *line)
{
    if (!g_str_has_prefix(line, "* "))
        return;
    char *word;
    gint64 number = g_ascii_strtoll(line + 2, &word, 10);
    if (g_ascii_strcasecmp(word, " EXPUNGE") == 0) {
        exchange->messages--;
    } else if (g_ascii_strcasecmp(word, " EXISTS") == 0) {
        exchange->news |= number > exchange->messages;
        exchange->messages = number;
    }
}

/* A folder's name may come as a literal. It is put back in the line as a quoted string. */
static bool read_folder_name(Exchange *exchange, GString *line, guint64 size, GError **error)
{
    g_string_truncate(line, line->len - 1);
    for (; size > 0; size--) {
        if (!fill(exchange, error))
            return false;
        if (++exchange->line_bytes > LONGEST_ANSWER)
            return connection_fail(exchange->connection, CURLE_FILESIZE_EXCEEDED, error);
        char byte = exchange->buffer[exchange->start++];
        if (byte == '"' || byte == '\\')
            g_string_append_c(line, '\\');
        g_string_append_c(line, g_ascii_iscntrl(byte) ? ' ' : byte);
    }
    g_string_append_c(line, '"');
    return true;
}

static char *read_response(Exchange *exchange, ImapSink *sink, GError **error)
{
    g_autoptr(GString) line = g_string_new(NULL);
    while (append_line(exchange, line, error)) {
        guint64 size;
        if (!take_literal_size(line, &size)) {
            count_messages(exchange, line->str);
            return g_strdup(line->str);
        }
        bool is_message = sink && !sink->found && strcasestr(line->str, "BODY[]");
        bool is_name = g_ascii_strncasecmp(line->str, "* LIST ", strlen("* LIST ")) == 0;
        if (is_name ? !read_folder_name(exchange, line, size, error)
                    : !read_literal(exchange, size, is_message ? sink : NULL, error))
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

/* The answer's lines, without literals. Any failure but a refusal closes the connection. */
static GPtrArray *imap_wire_ask(Exchange *exchange, const ImapRequest *request, GError **error)
{
    Connection *connection = exchange->connection;
    g_autoptr(GPtrArray) lines = send_line(exchange, TAG, request->command, error)
                                     ? read_answer(exchange, request->sink, error)
                                     : NULL;
    if (!lines) {
        connection_close(connection);
        return NULL;
    }
    const char *verdict = (const char *)lines->pdata[lines->len - 1] + strlen(TAG);
    return check_verdict(connection, request, verdict, error) ? g_steal_pointer(&lines) : NULL;
}

/* Sends IDLE, and reads up to the server's "+", or else up to its refusal. */
static bool imap_wire_idle(Exchange *exchange, bool *accepted)
{
    if (!send_line(exchange, TAG, "IDLE", NULL))
        return false;
    for (;;) {
        g_autofree char *line = read_response(exchange, NULL, NULL);
        *accepted = line && *line == '+';
        if (!line || *accepted || g_str_has_prefix(line, TAG))
            return line != NULL;
    }
}

/* Whether there is anything to read within that time; a broken connection counts. TLS may hold
 * bytes that the socket no longer shows, so reading comes before waiting. */
static bool imap_wire_has_input(Exchange *exchange, int milliseconds)
{
    CURL *curl = exchange->connection->curl;
    struct pollfd socket = {.fd = -1, .events = POLLIN};
    curl_easy_getinfo(curl, CURLINFO_ACTIVESOCKET, &socket.fd);
    for (bool waited = false; exchange->start == exchange->end; waited = true) {
        exchange->start = exchange->end = 0;
        if (curl_easy_recv(curl, exchange->buffer, sizeof exchange->buffer, &exchange->end) !=
            CURLE_AGAIN)
            return true;
        if (waited || poll(&socket, 1, milliseconds) <= 0)
            return false;
    }
    return true;
}

/* As a quoted string; NULL unless it is printable ASCII. */
static char *imap_wire_string(const char *text)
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

/* Any UTF-8 as a quoted string, in the modified UTF-7 that folder names use. */
static char *imap_wire_folder(const char *name)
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

#define CHECK_THE_SERVER "If this lasts, check the mailbox in a mail program."

/* Routers forget a silent connection long before the 29 minutes that RFC 2177 allows. */
enum { LONGEST_IDLE = 5 * 60 };

struct Imap {
    Connection connection;
    Exchange exchange;
    char *names[IMAP_JUNK + 1]; /* as quoted strings */
    ImapFolder folder;
    guint32 uid_validity; /* what the caller's UIDs belong to; 0 before the first contact */
    ImapStatus status;    /* as of the last SELECT */

    /* Of the present connection. */
    bool selected;
    bool knows_capabilities, has_idle, has_uidplus;
    gint64 idle_since; /* monotonic; 0 while no IDLE is under way */
};

Imap *imap_new(const MailServer *server)
{
    Imap *imap = g_new0(Imap, 1);
    connection_init(&imap->connection, MAIL_IMAP, server);
    g_autofree char *path = mail_server_path(server);
    if (g_str_has_suffix(path, "/"))
        path[strlen(path) - 1] = '\0';
    imap->names[IMAP_MAIN] = imap_wire_folder(*path ? path : "INBOX");
    return imap;
}

void imap_free(Imap *imap)
{
    if (!imap)
        return;
    connection_clear(&imap->connection);
    g_free(imap->names[IMAP_MAIN]);
    g_free(imap->names[IMAP_JUNK]);
    g_free(imap);
}

void imap_abort(Imap *imap)
{
    imap->connection.aborted = true;
}

bool imap_login_refused(const Imap *imap)
{
    return imap->connection.login_refused;
}

MailCause imap_cause(const Imap *imap)
{
    return imap->connection.cause;
}

void imap_use(Imap *imap, ImapFolder folder)
{
    if (folder == imap->folder)
        return;
    imap->folder = folder;
    imap->selected = false;
    imap->uid_validity = 0;
}

static bool log_in(Imap *imap, GError **error)
{
    imap->exchange = (Exchange){&imap->connection};
    imap->selected = imap->knows_capabilities = false;
    imap->idle_since = 0;
    return imap_wire_connect(&imap->connection, error);
}

static bool end_idle(Imap *imap, GError **error)
{
    imap->idle_since = 0;
    g_autoptr(GPtrArray) lines = send_line(&imap->exchange, "", "DONE", error)
                                     ? read_answer(&imap->exchange, NULL, error)
                                     : NULL;
    if (!lines)
        connection_close(&imap->connection);
    return lines != NULL;
}

/* Logs in or ends an IDLE first, if need be. */
static GPtrArray *send_request(Imap *imap, const ImapRequest *request, GError **error)
{
    bool ready =
        !imap->connection.curl ? log_in(imap, error) : !imap->idle_since || end_idle(imap, error);
    return ready ? imap_wire_ask(&imap->exchange, request, error) : NULL;
}

static gint64 find_number(const char *line, const char *pattern)
{
    g_autofree char *digits = find(line, pattern);
    return digits ? g_ascii_strtoll(digits, NULL, 10) : 0;
}

static guint32 find_number_in_any(const GPtrArray *lines, const char *pattern)
{
    gint64 number = 0;
    for (guint i = 0; i < lines->len && !number; i++)
        number = find_number(lines->pdata[i], pattern);
    return number;
}

static bool select_folder(Imap *imap, GError **error)
{
    imap->selected = false;
    g_autofree char *command = g_strconcat("SELECT ", imap->names[imap->folder], NULL);
    ImapRequest request = {command, imap->folder == IMAP_JUNK
                                        ? "Check the junk folder in a mail program."
                                        : "Check mail.imap_user, and the folder at the end of "
                                          "mail.imap; without one, it is INBOX."};
    g_autoptr(GPtrArray) lines = send_request(imap, &request, error);
    if (!lines)
        return false;
    imap->status = (ImapStatus){
        .uid_validity = find_number_in_any(lines, "^\\* OK \\[UIDVALIDITY (\\d+)"),
        .uid_next = find_number_in_any(lines, "^\\* OK \\[UIDNEXT (\\d+)"),
        .messages = find_number_in_any(lines, "^\\* (\\d+) EXISTS"),
    };
    if (!imap->uid_validity)
        imap->uid_validity = imap->status.uid_validity;
    imap->selected = true;
    return true;
}

/* Whether a failure may only mean that the server had dropped a connection that we kept. */
static bool deserves_another_try(bool kept, const GError *failure)
{
    return kept && g_error_matches(failure, MAIL_SERVER_ERROR, MAIL_SERVER_DOWN);
}

bool imap_status(Imap *imap, ImapStatus *status, GError **error)
{
    bool kept = imap->connection.curl;
    g_autoptr(GError) failure = NULL;
    if (!select_folder(imap, &failure)) {
        if (deserves_another_try(kept, failure))
            return imap_status(imap, status, error);
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    imap->uid_validity = imap->status.uid_validity;
    *status = imap->status;
    return true;
}

/* The name, as a quoted string, if this line of LIST is a folder that can be opened and matches. */
static char *folder_in(const char *line, const char *pattern)
{
    g_autofree char *wanted = find(line, pattern);
    g_autofree char *closed = find(line, "^[^)]*(\\\\(Noselect|NonExistent))");
    g_autofree char *name = find(line, "^\\* LIST \\([^)]*\\) \\S+ (\"(\\\\.|[^\"\\\\])*+\"|\\S+)");
    if (!wanted || closed || !name)
        return NULL;
    return *name == '"' ? g_steal_pointer(&name) : imap_wire_string(name);
}

/* The folder that is marked for it (RFC 6154), or else one with a usual name. */
static char *junk_among(const GPtrArray *lines)
{
    static const char *const PATTERNS[] = {
        "^[^)]*(\\\\Junk)\\b",
        "\\) \\S+ \"?(INBOX[./])?(Junk( E-?mail)?|Spam|Bulk( Mail)?)\"?$",
    };
    char *name = NULL;
    for (size_t p = 0; p < G_N_ELEMENTS(PATTERNS); p++)
        for (guint i = 0; i < lines->len && !name; i++)
            name = folder_in(lines->pdata[i], PATTERNS[p]);
    return name;
}

bool imap_find_junk(Imap *imap, bool *found, GError **error)
{
    bool kept = imap->connection.curl;
    g_autoptr(GError) failure = NULL;
    g_autoptr(GPtrArray) lines =
        send_request(imap, &(ImapRequest){"LIST \"\" \"*\"", CHECK_THE_SERVER}, &failure);
    if (deserves_another_try(kept, failure))
        return imap_find_junk(imap, found, error);
    if (!lines && failure->code != MAIL_SERVER_REFUSED) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    g_free(imap->names[IMAP_JUNK]);
    const char *junk = imap->names[IMAP_JUNK] = lines ? junk_among(lines) : NULL;
    *found = junk && !g_str_equal(junk, imap->names[IMAP_MAIN]);
    return true;
}

static GPtrArray *ask_once(Imap *imap, const ImapRequest *request, GError **error)
{
    if (!(imap->connection.curl && imap->selected) && !select_folder(imap, error))
        return NULL;
    if (imap->status.uid_validity == imap->uid_validity)
        return send_request(imap, request, error);
    g_set_error(error, MAIL_SERVER_ERROR, MAIL_SERVER_RENUMBERED,
                "The IMAP server %s has renumbered the folder. The next poll will read it afresh.",
                imap->connection.address);
    return NULL;
}

static GPtrArray *ask(Imap *imap, const ImapRequest *request, GError **error)
{
    bool kept = imap->connection.curl;
    g_autoptr(GError) failure = NULL;
    GPtrArray *lines = ask_once(imap, request, &failure);
    if (lines)
        return lines;
    if (deserves_another_try(kept, failure) && !(request->sink && request->sink->found))
        return ask_once(imap, request, error);
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
}

static bool tell(Imap *imap, const ImapRequest *request, GError **error)
{
    g_autoptr(GPtrArray) lines = ask(imap, request, error);
    return lines != NULL;
}

/* Also orders ImapMessages, which start with their UID. */
static int compare_uids(const void *a, const void *b)
{
    guint32 first = *(const guint32 *)a, second = *(const guint32 *)b;
    return (first > second) - (first < second);
}

static void add_uids_above(GArray *uids, char *numbers, guint32 floor)
{
    for (guint32 uid; (uid = g_ascii_strtoull(numbers, &numbers, 10));)
        if (uid > floor)
            g_array_append_val(uids, uid);
}

static GArray *search_above(Imap *imap, const char *criteria, guint32 floor, GError **error)
{
    /* A server shows new messages only after a command that lets it announce them. */
    if (!tell(imap, &(ImapRequest){"NOOP", CHECK_THE_SERVER}, error))
        return NULL;
    imap->exchange.news = false;
    g_autofree char *command = g_strconcat("UID SEARCH ", criteria, NULL);
    g_autoptr(GPtrArray) lines = ask(imap, &(ImapRequest){command, CHECK_THE_SERVER}, error);
    if (!lines)
        return NULL;
    const char *prefix = "* SEARCH";
    GArray *uids = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint i = 0; i < lines->len; i++)
        if (g_ascii_strncasecmp(lines->pdata[i], prefix, strlen(prefix)) == 0)
            add_uids_above(uids, (char *)lines->pdata[i] + strlen(prefix), floor);
    g_array_sort(uids, compare_uids);
    return uids;
}

/* "17-Jul-1996 02:44:25 -0700" is a mail's date but for the dashes. */
static gint64 find_internal_date(const char *line)
{
    g_autofree char *text = find(line, "[( ]INTERNALDATE \"([ \\d]?\\d-\\w{3}-\\d{4} [^\"]*)\"");
    if (!text)
        return 0;
    *strchr(text, '-') = ' ';
    *strchr(text, '-') = ' ';
    g_autoptr(GDateTime) date = g_mime_utils_header_decode_date(text);
    return date ? g_date_time_to_unix(date) : 0;
}

static bool describe(Imap *imap, guint32 first, guint32 last, GArray *messages, GError **error)
{
    g_autofree char *command =
        g_strdup_printf("UID FETCH %u:%u (UID RFC822.SIZE INTERNALDATE)", first, last);
    g_autoptr(GPtrArray) lines = ask(imap, &(ImapRequest){command, CHECK_THE_SERVER}, error);
    for (guint i = 0; lines && i < lines->len; i++) {
        const char *line = lines->pdata[i];
        ImapMessage message = {.uid = find_number(line, "^\\* \\d+ FETCH .*\\bUID (\\d+)"),
                               .size = find_number(line, "[( ]RFC822\\.SIZE (\\d+)"),
                               .received = find_internal_date(line)};
        /* The other lines are news that we didn't ask for, such as a changed flag. */
        if (message.uid && strcasestr(line, "RFC822.SIZE "))
            g_array_append_val(messages, message);
    }
    g_array_sort(messages, compare_uids);
    return lines != NULL;
}

GArray *imap_list_after(Imap *imap, guint32 uid, GError **error)
{
    /* "n:*" finds the last message even if that is below n, hence the floor. */
    g_autofree char *criteria = g_strdup_printf("UID %u:*", MAX(uid, uid + 1));
    g_autoptr(GArray) uids = search_above(imap, criteria, uid, error);
    if (!uids)
        return NULL;
    g_autoptr(GArray) messages = g_array_new(FALSE, FALSE, sizeof(ImapMessage));
    guint count = MIN(uids->len, IMAP_BATCH);
    if (count > 0 && !describe(imap, g_array_index(uids, guint32, 0),
                               g_array_index(uids, guint32, count - 1), messages, error))
        return NULL;
    return g_steal_pointer(&messages);
}

bool imap_fetch(Imap *imap, guint32 uid, int fd, size_t max_size, GError **error)
{
    /* One byte more tells a message that just fits from one that doesn't. */
    guint32 wanted = MIN(max_size, G_MAXINT32 - 1) + 1;
    g_autofree char *command = g_strdup_printf("UID FETCH %u (BODY.PEEK[]<0.%u>)", uid, wanted);
    ImapSink sink = {.fd = fd, .room = wanted - 1};
    if (!tell(imap, &(ImapRequest){command, CHECK_THE_SERVER, &sink}, error))
        return false;
    if (!sink.found)
        g_set_error(error, MAIL_SERVER_ERROR, MAIL_SERVER_MESSAGE_GONE,
                    "The mailbox lists message %u but doesn't hand it over. Check that no other "
                    "program empties the mailbox.",
                    uid);
    else if (sink.overflow)
        g_set_error(error, MAIL_SERVER_ERROR, MAIL_SERVER_MESSAGE_TOO_BIG,
                    "Message %u is over %zu bytes. Its sender should leave out the attachments.",
                    uid, max_size);
    return sink.found && !sink.overflow;
}

bool imap_mark_seen(Imap *imap, guint32 uid, GError **error)
{
    g_autofree char *command = g_strdup_printf("UID STORE %u +FLAGS.SILENT (\\Seen)", uid);
    return tell(imap, &(ImapRequest){command, "Check that mail.imap_user may change the folder."},
                error);
}

/* A server may show more of them after the login than before. */
static bool learn_capabilities(Imap *imap, GError **error)
{
    if (imap->connection.curl && imap->knows_capabilities)
        return true;
    g_autoptr(GPtrArray) lines =
        send_request(imap, &(ImapRequest){"CAPABILITY", CHECK_THE_SERVER}, error);
    imap->knows_capabilities = true;
    imap->has_idle = imap->has_uidplus = false;
    for (guint i = 0; lines && i < lines->len; i++) {
        g_autofree char *idle = find(lines->pdata[i], "^\\* CAPABILITY.* (IDLE|IMAP4rev2)( |$)");
        g_autofree char *uidplus = find(lines->pdata[i], "^\\* CAPABILITY.* (UIDPLUS)( |$)");
        imap->has_idle |= idle != NULL;
        imap->has_uidplus |= uidplus != NULL;
    }
    return lines != NULL;
}

/* A plain EXPUNGE would also remove what a person has marked as deleted, and may want back. */
bool imap_delete(Imap *imap, guint32 uid, GError **error)
{
    g_autofree char *mark = g_strdup_printf("UID STORE %u +FLAGS.SILENT (\\Seen \\Deleted)", uid);
    g_autofree char *expunge = g_strdup_printf("UID EXPUNGE %u", uid);
    return tell(imap, &(ImapRequest){mark, CHECK_THE_SERVER}, error) &&
           learn_capabilities(imap, error) &&
           (!imap->has_uidplus || tell(imap, &(ImapRequest){expunge, CHECK_THE_SERVER}, error));
}

/* These two return false if the connection is of no more use. */
static bool start_idle(Imap *imap)
{
    if (!learn_capabilities(imap, NULL) || !imap->has_idle)
        return imap->connection.curl != NULL;
    if (!imap_wire_idle(&imap->exchange, &imap->has_idle))
        return false;
    imap->idle_since = imap->has_idle ? g_get_monotonic_time() : 0;
    return true;
}

static bool listen_idly(Imap *imap, int milliseconds)
{
    Exchange *exchange = &imap->exchange;
    if (exchange->news || !imap_wire_has_input(exchange, milliseconds))
        return true;
    begin_exchange(exchange);
    g_autofree char *line = read_response(exchange, NULL, NULL);
    return line && !g_str_has_prefix(line, TAG) && !g_str_has_prefix(line, "* BYE");
}

ImapWait imap_wait(Imap *imap, int milliseconds)
{
    if (!imap->connection.curl || !imap->selected)
        return IMAP_CANNOT_WAIT;
    bool sound = imap->idle_since || start_idle(imap);
    if (sound && !imap->idle_since)
        return IMAP_CANNOT_WAIT;
    if (!sound || !listen_idly(imap, milliseconds)) {
        connection_close(&imap->connection);
        return IMAP_LOST;
    }
    bool stale = g_get_monotonic_time() - imap->idle_since > (gint64)LONGEST_IDLE * G_USEC_PER_SEC;
    bool news = imap->exchange.news;
    imap->exchange.news = false;
    return news || stale ? IMAP_NEWS : IMAP_QUIET;
}

GArray *imap_search_header(Imap *imap, const char *name, const char *value, GError **error)
{
    g_autofree char *quoted_name = imap_wire_string(name);
    g_autofree char *quoted_value = imap_wire_string(value);
    if (!quoted_name || !quoted_value) {
        g_set_error_literal(error, MAIL_SERVER_ERROR, MAIL_SERVER_BAD_SETTING,
                            "A mailbox can only be searched for printable ASCII.");
        return NULL;
    }
    g_autofree char *criteria = g_strdup_printf("HEADER %s %s", quoted_name, quoted_value);
    return search_above(imap, criteria, 0, error);
}
