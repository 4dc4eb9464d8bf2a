#include "daemon/mail/parse/report.h"

#include "daemon/mail/parse/body.h"
#include "daemon/mail/parse/headers.h"
#include "daemon/mail/parse/line_class.h"
#include "daemon/mail/parse/lines.h"
#include "daemon/mail/parse/text.h"

enum { MAX_READ = 32 * 1024, MAX_TOTAL = 4 * MAX_READ, ENOUGH_EVIDENCE = 3 };

#define ADDRESS "([\\w.+'=-]{1,64}@[\\w-]{1,63}(?:\\.[\\w-]{1,63}){0,8})"
#define RECIPIENT "(?<![\\w.+'=-])(?!postmaster@|mailer-daemon@)" ADDRESS

#define SERVER_NAME                                                                                 \
    "mail(er)?[-_. ]?(daemon|delivery|system|administrator)|post[-_ ]?master|system administrator|" \
    "delivery (sub)?system|(^|<)(bounces?|no-?reply)@"

/* Neither is part of an IP address, a telephone number or a longer number. */
#define SMTP_CODE                                                                                  \
    "(?<![\\w./@=+-])(?<!\\d )(?<!port )(4[2357]\\d|5[0-7]\\d)"                                    \
    "(?=[ :-]+#?[45]\\.\\d\\.\\d|[ :-]+[^\\d\\s]|\\s*$|\\))"
#define STATUS_CODE "(?<![\\w.])([45]\\.\\d\\.\\d{1,3})(?!\\.?\\d)"

/* The kinds of evidence that a message without a status part is a mail server's notice. */
typedef struct {
    bool automatic;            /* a null sender, or a header that says so */
    bool server_name;          /* From is postmaster, "Mail Delivery System" or the like */
    bool report_type;          /* multipart/report, other than a read receipt or a complaint */
    bool subject, words, code; /* these say that a delivery failed or is late */
    bool returned;             /* a message's headers came back */
    bool ours;                 /* those are the headers of a mail of ours */
} Evidence;

/* What a message holds, were it a report. */
typedef struct {
    GString *status, *returned;
    bool has_status, has_complaint;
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
        pieces->has_complaint |=
            g_mime_content_type_is_type(part->content_type, "message", "feedback-report");
        append_piece(pieces->status, text);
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

/* The server's own words: the body up to the copy of our mail, whose chat could say anything.
 * Lines that repeat our own address or subject are left out. */
static char *own_words(const char *marked)
{
    g_autoptr(Lines) lines = lines_parse(marked);
    GString *words = g_string_new(NULL);
    for (int i = lines_next_filled(lines, 0); i < lines->count && words->len < MAX_READ; i++) {
        const char *text = lines->at[i].text;
        if ((words->len && line_is_greeting(text)) ||
            MATCHES("^(Return-Path|Received|DKIM-Signature|Reply-To|X-Turnpost-Kind):", text))
            break;
        if (!MATCHES("^((mail )?from|(original )?sender):? *<?\\S+@|^(Subject|Message-ID):", text))
            g_string_append_printf(words, "%s\n", text);
    }
    return g_string_free(words, false);
}

/* What the remote server said, from its code to the end of that paragraph. Without an SMTP code:
 * the line with a status code or a reason, the lines from the recipient on, or the first ones. May
 * be NULL. */
static char *reason_in(const char *words)
{
    int at = text_find(PATTERN("(?m)" SMTP_CODE "[ :-]+#?" STATUS_CODE), words);
    at = at >= 0 ? at : text_find(PATTERN("(?m)" SMTP_CODE), words);
    if (at >= 0)
        return text_capture(PATTERN("^(.*(?:\\n.+){0,5})"), words + at);
    char *line = text_capture(PATTERN("(?m)^(.*" STATUS_CODE ".*)"), words);
    line = line ? line
                : text_capture(PATTERN("(?m)^(.*(?:<<unknown address>>|<<refused>>).*)"), words);
    line =
        line ? line : text_capture(PATTERN("(?m)^(.*" RECIPIENT ".*(?:\\n+(?!--).+){0,5})"), words);
    return line ? line : text_capture(PATTERN("^(.+(?:\\n.+){0,5})"), words);
}

/* The first that says more than "5.0.0", or else the first. */
static char *best_status_code(const char *const texts[3])
{
    char *best = NULL;
    for (int i = 0; i < 3 && (!best || g_str_has_suffix(best, ".0.0")); i++) {
        g_autofree char *code = texts[i] ? text_capture(PATTERN(STATUS_CODE), texts[i]) : NULL;
        if (code && (!best || !g_str_has_suffix(code, ".0.0"))) {
            g_free(best);
            best = g_steal_pointer(&code);
        }
    }
    return best;
}

/* "550 5.1.1 No such user", from the Diagnostic-Code and Status fields (either may be NULL) and the
 * words for people. A report may give each code in any of the three. */
static char *diagnostic_of(const char *field, const char *status, const char *words)
{
    g_autofree char *reason = reason_in(words);
    g_autofree char *code = field ? text_capture(PATTERN("(?m)" SMTP_CODE), field) : NULL;
    if (!code && reason)
        code = text_capture(PATTERN("(?m)" SMTP_CODE), reason);
    g_autofree char *enhanced = best_status_code((const char *[]){field, status, words});
    bool status_explains = status && MATCHES("\\pL", status);
    const char *said = field ? field : status_explains ? status : reason ? reason : "";
    g_autofree char *rest = g_regex_replace_literal(
        PATTERN("^\\s*(" SMTP_CODE "[ :-]*)?(#?" STATUS_CODE ")?"), said, -1, 0, "", 0, NULL);
    g_autofree char *whole = g_strjoin(" ", code ? code : "", enhanced ? enhanced : "", rest, NULL);
    return g_strstrip(g_regex_replace_literal(PATTERN("\\s+"), whole, -1, 0, " ", 0, NULL));
}

static void read_status(Report *report, const char *status, const char *words)
{
    g_autofree char *failed = block_with(PATTERN("(?m)^Action:[ \\t]*(fail|expired)"), status);
    g_autofree char *delayed = block_with(PATTERN("(?m)^Action:[ \\t]*delay"), status);
    const char *block = failed ? failed : delayed;
    report->kind = failed ? INCOMING_BOUNCE : delayed ? INCOMING_DELAY : INCOMING_AUTO_REPLY;
    if (!block)
        return;
    /* The original recipient is the address that we know; the final one may be where it forwards.
     */
    report->recipient = text_capture(PATTERN("(?m)^Original-Recipient:.{0,20}?" ADDRESS), block);
    if (!report->recipient)
        report->recipient = text_capture(PATTERN("(?m)^Final-Recipient:.{0,20}?" ADDRESS), block);
    g_autofree char *field = text_capture(
        PATTERN("(?m)^Diagnostic-Code:[ \\t]*(?:[\\w-]+ ?;)?(.*(?:\\n(?![a-z-]+:).+){0,9})"),
        block);
    g_autofree char *code = text_capture(PATTERN("(?m)^Status:[ \\t]*(.*)"), block);
    report->diagnostic = diagnostic_of(field, code, words);
    report->permanent = failed && *(code && *code ? code : report->diagnostic) != '4';
}

static void read_words(Report *report, GMimeMessage *message, const char *verdict,
                       const char *words)
{
    g_autofree char *failed = headers_get(message, "X-Failed-Recipients");
    bool gave_up = MATCHES("permanent|giv(en|ing) up|fatal", words);
    bool delayed = !failed && (MATCHES("<<delay subject>>", verdict) ||
                               (!gave_up && MATCHES("<<delay text>>", words)));
    report->kind = delayed ? INCOMING_DELAY : INCOMING_BOUNCE;
    report->recipient = text_capture(PATTERN(RECIPIENT), failed ? failed : words);
    report->diagnostic = diagnostic_of(NULL, NULL, words);
    bool has_code = MATCHES("^[45](\\d\\d|\\.\\d)", report->diagnostic);
    report->permanent =
        !delayed &&
        (has_code ? *report->diagnostic == '5'
                  : gave_up || failed || MATCHES("<<unknown address>>", report->diagnostic));
}

static bool has_report_type(GMimeObject *part)
{
    if (!part || !g_mime_content_type_is_type(part->content_type, "multipart", "report"))
        return false;
    const char *type = g_mime_object_get_content_type_parameter(part, "report-type");
    return !type || !g_ascii_strcasecmp(type, "delivery-status");
}

static Evidence evidence_in(GMimeMessage *message, bool null_sender, const char *verdict,
                            const char *words, const char *returned)
{
    bool server_name = headers_match(message, "From", PATTERN(SERVER_NAME));
    return (Evidence){
        .automatic = null_sender || headers_have_null_path(message) ||
                     headers_say_automatic(message) ||
                     headers_match(message, "From", PATTERN("<>")),
        .server_name = server_name,
        .report_type = has_report_type(message->mime_part),
        .subject = MATCHES("<<failure subject>>", verdict) ||
                   (MATCHES("<<delay subject>>", verdict) &&
                    (server_name || MATCHES("<<delivery>>", verdict))),
        .words = MATCHES("<<failure text>>|<<unknown address>>|<<refused>>|<<delay text>>", words),
        .code = MATCHES("(?m)" SMTP_CODE "|" STATUS_CODE, words),
        .returned =
            MATCHES("(?m)^[> \\t]{0,8}(Received: from|Message-ID: *<|Return-Path:)", returned),
        .ours =
            MATCHES("(?m)^[> \\t]{0,8}(X-Turnpost-Kind:|Message-ID:\\s*<[a-z2-7]{24}@)", returned),
    };
}

/* A person may write about a bounce, paste one, or play from postmaster@. */
static bool is_from_a_person(Evidence evidence, const char *verdict, const char *words)
{
    if (evidence.automatic || evidence.report_type || (evidence.server_name && evidence.subject))
        return false;
    if (!evidence.server_name && MATCHES("^<<reply prefix>> ?$", verdict))
        return true;
    g_auto(GStrv) lines = g_strsplit(words, "\n", -1);
    for (char **line = lines; *line; line++)
        if (line_may_be_instruction(*line))
            return true;
    return false;
}

static bool shows_a_failure(Evidence evidence)
{
    /* A number alone may be that of a house, in an automatic reply's signature. */
    if (!evidence.subject && !evidence.words && !evidence.returned && !evidence.report_type)
        return false;
    int failure = evidence.subject + evidence.words + evidence.code;
    int machine = evidence.automatic + evidence.server_name + evidence.report_type;
    return (evidence.subject && machine) ||
           (failure && failure + machine + evidence.returned + evidence.ours >= ENOUGH_EVIDENCE);
}

static bool is_surely_from_a_server(GMimeMessage *message)
{
    g_autofree char *from = text_one_line(headers_from(message), 300);
    return MATCHES("^mail(er)?[-_.]?daemon(@|$)", from) ||
           headers_have(message, "X-Failed-Recipients");
}

Report *report_read(GMimeMessage *message, bool null_sender, const char *marked)
{
    g_autoptr(GString) status = g_string_new(NULL);
    g_autoptr(Report) report = g_new0(Report, 1);
    report->returned = g_string_new(NULL);
    Pieces pieces = {status, report->returned};
    if (message->mime_part)
        g_mime_message_foreach(message, gather, &pieces);
    append_piece(report->returned, marked); /* for headers that came back in HTML */
    const char *returned = report->returned->str;

    g_autofree char *words = own_words(marked), *verdict = headers_subject(message);
    verdict[strcspn(verdict, ":")] = '\0'; /* our own subject may follow */
    Evidence evidence = evidence_in(message, null_sender, verdict, words, returned);
    bool machine = !is_from_a_person(evidence, verdict, words);
    bool failure = is_surely_from_a_server(message) || (machine && shows_a_failure(evidence));
    /* A status part without an Action is read along with the words. */
    g_autofree char *all_words = g_strconcat(words, "\n", status->str, NULL);
    if (pieces.has_complaint || MATCHES("(?m)^(Action|Disposition):", status->str))
        read_status(report, status->str, words);
    /* A provider that takes a report apart may hand over its fields as part of the words. */
    else if (failure && MATCHES("(?m)^Action:", returned))
        read_status(report, returned, words);
    else if (failure || MATCHES("(?m)^Status: *[45]", status->str))
        read_words(report, message, verdict, all_words);
    else if (pieces.has_status || (machine && evidence.ours))
        report->kind = INCOMING_AUTO_REPLY;
    else
        return NULL;
    return g_steal_pointer(&report);
}
