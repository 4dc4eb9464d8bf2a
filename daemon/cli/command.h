/* Each file in commands/ is one command: NAME.c defines `const Command command_NAME`. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { EXIT_REFUSED = 1, EXIT_USAGE = 2, EXIT_TRY_LATER = 75 };

typedef struct Command {
    const char *name;
    const char *arguments; /* as the usage line shows them */
    const char *summary;   /* NULL hides a command that only turnpost itself runs */
    int (*run)(const struct Command *command, char **words); /* the words after its name */
    bool needs_club;  /* so that a mistyped --data is an error, not a new and empty club */
    bool keeps_room;  /* so that it opens its club on a full disk too */
    bool skips_check; /* so that it starts without reading every page of the database */
} Command;

/* Parses `options` (may be NULL) and returns the other words, of which there must be from `least`
 * to `most`. Prints help, or what is wrong and the usage, and exits where that is due. */
GStrv command_parse(const Command *command, char **words, const GOptionEntry *options, guint least,
                    guint most);

/* Each prints to standard error and returns the exit code. */
int command_misused(const Command *command, const char *format, ...) G_GNUC_PRINTF(2, 3);
int command_failed(const GError *error);

/* The whole file, or standard input for "-". One of more than `most` bytes is an error. */
GBytes *file_read(const char *path, gsize most, GError **error);
