/* For the commands that print a new secret for a member. */
#pragma once

#include "daemon/cli/command.h"
#include "daemon/store/write_tx.h"

/* Takes "--data DIR NAME", and runs `grant` as that member. Prints the line that it returns, once
 * that is stored. Returns the exit code. */
int command_grant(const Command *command, char **given, char *(*grant)(WriteTx *));
