/* The process that forks a child for each mail. Starting the program and its libraries takes
 * several times as long as parsing a reply, so it is done once.
 *
 * Its standard input is a SOCK_SEQPACKET socket. A request is one ForkRequest with two descriptors:
 * the mail, and a pipe. The child writes a line end to the pipe before it touches the mail, and
 * then parse_file's answer. When the child has ended, the forker sends its wait status as an int.
 *
 * Only the child receives the request, so no child inherits anything of an earlier mail. The forker
 * exits after a child that failed, so that no mail meets the address layout that another one has
 * crashed on. When the socket is closed, it kills its child and exits. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "daemon/mail/parse/incoming.h"

#define FORKER_COMMAND "parse-mail"

typedef struct {
    IncomingFormat format;
    char content_type[1001];
} ForkRequest;

/* The daemon's side. False if no forker listens at the other end. */
bool forker_request(int socket, ForkRequest *request, int mail, int answer);

G_NORETURN void forker_run(void);
