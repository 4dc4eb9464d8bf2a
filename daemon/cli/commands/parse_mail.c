/* The child process that incoming_read starts: parse-mail FORMAT CONTENT-TYPE. */
#include "daemon/cli/command.h"
#include "daemon/mail/parse/child.h"

/* No option parsing: the content type is a stranger's, and may start with a dash. */
static int run(const Command *command, char **words)
{
    guint64 format = 0;
    if (g_strv_length(words) != 2 ||
        !g_ascii_string_to_unsigned(words[0], 10, INCOMING_RAW, INCOMING_SENDGRID, &format, NULL))
        return command_misused(command, "only turnpost runs this; you may want read-mail");
    child_answer((IncomingFormat)format, words[1]);
}

const Command command_parse_mail = {CHILD_COMMAND, "FORMAT CONTENT-TYPE", NULL, run};
