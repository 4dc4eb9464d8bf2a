/* For the commands that work on a club's folder. */
#pragma once

#include "daemon/cli/command.h"
#include "daemon/store/club.h"
#include "daemon/store/write_tx.h"

/* `given`, the value of --data, or if that is NULL the installed club's folder. For the latter,
 * root becomes the folder's owner. Prints the reason and returns NULL if it can't be
 * used. */
const char *command_choose_folder(const Command *command, const char *given);

/* command_parse with --data DIR and --set KEY=VALUE added to `options`. `words` gets the other
 * words. Prints the reason and returns NULL if the club doesn't open. */
Club *command_open_club(const Command *command, char **given, const GOptionEntry *options,
                        guint least, guint most, GStrv *words);

/* For after a command. If it met damage in its club's database, prints how to restore. */
void command_explain_damage(void);

/* Takes "--data DIR NAME", and runs `grant` as that member. Prints the line that it returns, once
 * that is stored. Returns the exit code. */
int command_grant(const Command *command, char **given, char *(*grant)(WriteTx *));
