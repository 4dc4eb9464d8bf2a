#include "daemon/mail/read/report.h"

#include "daemon/mail/read/body.h"
#include "daemon/mail/read/headers.h"
#include "daemon/mail/read/text.h"

enum { MAX_READ = 32 * 1024, MAX_TOTAL = 4 * MAX_READ };

#define ADDRESS "([\\w.+'=-]{1,64}@[\\w-]{1,63}(?:\\.[\\w-]{1,63}){0,8})"

#define FAILURE_SUBJECT                                                                            \
    "undeliver|not (be )?delivered|delivery (has )?(fail|status|problem|error|report|notif)|"      \
    "failure notice|returned mail|mail (system )?error|non.?delivery|onbestelbaar|"                \
    "niet (worden )?(bezorgd|afgeleverd)|unzustellbar|nicht zugestellt|non remis|non distribu|"    \
    "échec de (la )?(remise|livraison)|no se (puede|pudo) entregar|non recapitabile|"             \
    "não (é possível entregar|entregue)|olevererbart|kan ikke leveres|niedostarcz|не доставлено"

#define DELAY_SUBJECT                                                                              \
    "delay|warning|still being retried|deferred|vertraag|vertraging|uitgesteld|verzöger|retard|"  \
    "différé|retras|ritard|atrasad|fördröj|forsink|opóźn|задерж"

#define DELAY_WORDS                                                                                \
    "only a warning|warning (message )?only|not yet been delivered|keeps? trying|"                 \
    "will (be )?retr(y|ied)|will continue|still in the queue|do not (need|have) to resend"

/* What a message holds, were it a report. */
typedef struct {
    GString *words, *status, *returned;
    bool has_status;
} Pieces;

void report_free(Report *report)
{
    g_free(report->recipient);
    g_free(report->diagnostic);
    g_string_free(report->returned, true);
    g_free(report);
}

bool report_is_status(GMimeObject *part)
{
    if (!GMIME_IS_PART(part))
        return false;
    g_autofree char *type = g_mime_content_type_get_mime_type(part->content_type);
    g_autofree char *name = text_one_line(type, 100);
    return MATCHES("^message/(global-)?(delivery-status|disposition-notification|feedback-report)$",
                   name);
}

static void append_piece(GString *to, const char *text)
{
    if (to->len < MAX_TOTAL)
        g_string_append_printf(to, "%s\n\n", text);
}

static void gather_returned_headers(Pieces *pieces, GMimeMessage *inner)
{
    static const char *const NAMES[] = {"Reply-To", "Message-ID"};
    for (size_t i = 0; inner && i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *value = headers_get(inner, NAMES[i]);
        g_autofree char *line = g_strconcat(NAMES[i], ": ", value, NULL);
        append_piece(pieces->returned, line);
    }
}

/* Does not enter attached messages: a person who forwards a bounce is still a person. */
static void gather(GMimeObject *parent, GMimeObject *part, void *data)
{
    Pieces *pieces = data;
    if (GMIME_IS_MESSAGE_PART(part))
        gather_returned_headers(pieces, g_mime_message_part_get_message(GMIME_MESSAGE_PART(part)));
    if (!GMIME_IS_PART(part) || !(g_mime_content_type_is_type(part->content_type, "text", "*") ||
                                  g_mime_content_type_is_type(part->content_type, "message", "*")))
        return;
    g_autofree char *text = body_text(GMIME_PART(part), MAX_READ);
    append_piece(pieces->returned, text);
    if (report_is_status(part)) {
        pieces->has_status = true;
        append_piece(pieces->status, text);
    } else if (body_is_shown(part) && !pieces->words->len) {
        append_piece(pieces->words, text);
    }
}

/* The fields about the first recipient to whom this happened, or NULL. */
static char *block_with(const GRegex *action, const char *status)
{
    int at = text_find(action, status);
    if (at < 0)
        return NULL;
    const char *start = g_strrstr_len(status, at, "\n\n"), *end = strstr(status + at, "\n\n");
    start = start ? start : status;
    return g_strndup(start, end ? (size_t)(end - start) : strlen(start));
}

static char *diagnostic_in(const char *block)
{
    g_autofree char *folded = text_capture(
        PATTERN("(?m)^Diagnostic-Code:\\s*(?:[\\w-]+;)?(.*(?:\\n[ \\t].*){0,9})"), block);
    if (!folded)
        return text_capture(PATTERN("(?m)^Status:(.*)"), block);
    return g_regex_replace_literal(PATTERN("\\s+"), folded, -1, 0, " ", 0, NULL);
}

static void read_status(Report *report, const char *status)
{
    g_autofree char *failed = block_with(PATTERN("(?m)^Action:[ \\t]*fail"), status);
    g_autofree char *delayed = block_with(PATTERN("(?m)^Action:[ \\t]*delay"), status);
    const char *block = failed ? failed : delayed;
    report->kind = failed ? INCOMING_BOUNCE : delayed ? INCOMING_DELAY : INCOMING_AUTO_REPLY;
    if (!block)
        return;
    report->permanent = failed && !MATCHES("(?m)^Status:[ \\t]*4", block);
    /* The original recipient is the address that we know; the final one may be where it forwards.
     */
    report->recipient = text_capture(PATTERN("(?m)^Original-Recipient:.{0,20}?" ADDRESS), block);
    if (!report->recipient)
        report->recipient = text_capture(PATTERN("(?m)^Final-Recipient:.{0,20}?" ADDRESS), block);
    report->diagnostic = diagnostic_in(block);
}

/* Without the copy of our mail, in which members' chat could say anything. */
static void cut_at_the_copy(GString *words)
{
    int copy = text_find(PATTERN("(?m)^(Return-Path|Received|DKIM-Signature|Message-ID|Reply-To):"),
                         words->str);
    if (copy >= 0)
        g_string_truncate(words, copy);
}

static void read_words(Report *report, const char *failed, const char *subject, GString *words)
{
    cut_at_the_copy(words);
    g_autofree char *verdict = g_strndup(subject, strcspn(subject, ":")); /* ours may follow */
    bool gave_up = MATCHES("permanent|giv(en|ing) up|fatal", words->str);
    bool delayed = !failed && (MATCHES(DELAY_SUBJECT, verdict) ||
                               (!gave_up && MATCHES(DELAY_WORDS, words->str)));
    report->kind = delayed ? INCOMING_DELAY : INCOMING_BOUNCE;
    report->recipient = text_capture(PATTERN(ADDRESS), failed ? failed : words->str);
    report->diagnostic = text_capture(
        PATTERN("(?<![\\w.])((?:[45][0-7]\\d[ :-]|[45]\\.\\d\\.\\d{1,3}(?![.\\d])).*)"),
        words->str);
    report->permanent =
        !delayed && (report->diagnostic ? *report->diagnostic == '5' : gave_up || failed);
}

/* An organiser may well play from postmaster@, so that address alone proves nothing. */
static bool is_from_a_mail_server(GMimeMessage *message, const char *subject, bool null_sender)
{
    g_autofree char *from = text_one_line(headers_from(message), 300);
    if (MATCHES("^mail(er)?[-_.]?daemon(@|$)", from) ||
        headers_have(message, "X-Failed-Recipients"))
        return true;
    bool automatic =
        null_sender || headers_have_null_path(message) || headers_have(message, "Auto-Submitted");
    bool postmaster = MATCHES("^postmaster(@|$)", from);
    g_autofree char *verdict = g_strndup(subject, strcspn(subject, ":"));
    if (MATCHES(FAILURE_SUBJECT, verdict))
        return automatic || postmaster;
    return MATCHES(DELAY_SUBJECT, verdict) &&
           (postmaster || (automatic && MATCHES("deliver|mail|bezorg|zustell", verdict)));
}

Report *report_read(GMimeMessage *message, bool null_sender)
{
    g_autoptr(GString) words = g_string_new(NULL);
    g_autoptr(GString) status = g_string_new(NULL);
    g_autoptr(Report) report = g_new0(Report, 1);
    report->returned = g_string_new(NULL);
    Pieces pieces = {words, status, report->returned};
    if (message->mime_part)
        g_mime_message_foreach(message, gather, &pieces);

    g_autofree char *subject = text_one_line(g_mime_message_get_subject(message), 300);
    g_autofree char *failed = headers_get(message, "X-Failed-Recipients");
    bool from_server = is_from_a_mail_server(message, subject, null_sender);
    /* A provider that takes a report apart may hand over its fields as part of the words. */
    if (from_server && !pieces.has_status && MATCHES("(?m)^Action:", report->returned->str))
        read_status(report, report->returned->str);
    else if (pieces.has_status &&
             (!from_server || MATCHES("(?m)^(Action|Disposition):", status->str)))
        read_status(report, status->str);
    else if (from_server)
        read_words(report, failed, subject, words);
    else
        return NULL;
    return g_steal_pointer(&report);
}
