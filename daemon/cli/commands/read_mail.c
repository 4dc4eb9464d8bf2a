/* Shows how a message is understood, and acts on nothing. */
#include <stdio.h>
#include <unistd.h>

#include "daemon/cli/command.h"
#include "daemon/mail/parse/incoming.h"
#include "engine/phrase.h"

static const char *const FORMATS[] = {"raw", "mailgun", "postmark", "sendgrid"};

static int find_format(const char *name)
{
    for (int i = 0; i < (int)G_N_ELEMENTS(FORMATS); i++)
        if (g_str_equal(name, FORMATS[i]))
            return i;
    return -1;
}

static json_t *describe(const Incoming *mail, const char *our_text)
{
    g_autofree char *typed = incoming_typed(mail, our_text);
    json_t *tokens = json_array();
    for (char **token = mail->tokens; *token; token++)
        json_array_append_new(tokens, json_string(*token));
    json_t *shown =
        json_pack("{s:s, s:s, s:s, s:s, s:o, s:s}", "kind", incoming_kind_name(mail->kind), "text",
                  mail->kind == INCOMING_REPLY ? typed : "", "from", mail->from, "subject",
                  mail->subject, "tokens", tokens, "identity", mail->identity);
    if (mail->kind == INCOMING_BOUNCE || mail->kind == INCOMING_DELAY)
        json_object_update_new(shown, json_pack("{s:b, s:s, s:s}", "permanent", mail->permanent,
                                                "failed_recipient", mail->failed_recipient,
                                                "diagnostic", mail->diagnostic));
    if (mail->kind == INCOMING_REPLY && !incoming_check_readable(mail, typed, NULL))
        json_object_set_new(shown, "unreadable", json_string(mail->unread));
    return shown;
}

static int show(IncomingFormat format, const char *content_type, const char *our_text)
{
    g_autoptr(GError) error = NULL;
    int fd = incoming_spool(STDIN_FILENO, format, &error);
    if (fd < 0)
        return command_failed(error);
    g_autoptr(Incoming) mail = incoming_read(fd, format, content_type, &error);
    close(fd);
    if (!mail)
        return command_failed(error);
    json_auto_t *shown = describe(mail, our_text);
    json_dumpf(shown, stdout, JSON_INDENT(2));
    putchar('\n');
    return 0;
}

static int run(const Command *command, char **words)
{
    g_autofree char *format_name = NULL, *content_type = NULL, *our_file = NULL, *our_text = NULL;
    const GOptionEntry options[] = {
        {"answers", 0, 0, G_OPTION_ARG_FILENAME, &our_file,
         "The text of the club's mail that the message answers", "FILE"},
        {"format", 0, 0, G_OPTION_ARG_STRING, &format_name,
         "raw (the default), or a webhook's body: mailgun, postmark, sendgrid", "NAME"},
        {"content-type", 0, 0, G_OPTION_ARG_STRING, &content_type,
         "The Content-Type of the webhook's request", "TYPE"},
        {NULL},
    };
    g_strfreev(command_parse(command, words, options, 0, 0));
    int format = find_format(format_name ? format_name : "raw");
    if (format < 0)
        return command_misused(command, "the format is raw, mailgun, postmark or sendgrid");
    g_autoptr(GError) error = NULL;
    if (our_file && !g_file_get_contents(our_file, &our_text, NULL, &error))
        return command_failed(error);
    return show((IncomingFormat)format, content_type, our_text);
}

const Command command_read_mail = {"read-mail", "[OPTION]... < MESSAGE",
                                   "Show how a mail on standard input is understood", run};
