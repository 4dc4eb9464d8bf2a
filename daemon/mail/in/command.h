/* The commands that a reply may hold, each on a line of its own and in any language.
 *
 * A command called NAME consists of:
 *   - its row and its function in command_table.c;
 *   - the words that a member types: [command/NAME] in templates/words/LANGUAGE/commands.txt;
 *   - its line in the `help` mail: command.NAME and command.NAME.example in command.po, there too;
 *   - its line in the manual, which tests/unit/mail_commands.c compares with the rows. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* Some commands have no effect by themselves: what "yes" or "resign" does depends on the answered
 * mail and on the rest of the reply. Such a row has an intent in place of a function, and the code
 * for a game's or an invitation's reply weighs the intents together. */
typedef enum {
    INTENT_NONE,
    INTENT_CHAT,
    INTENT_BOARD,
    INTENT_RESIGN,
    INTENT_AGREE,
    INTENT_ACCEPT,
    INTENT_DECLINE,
    INTENT_YES,
    INTENT_OK, /* a yes that is too weak to confirm a resignation */
    INTENT_NO,
    INTENTS
} Intent;

typedef enum {
    ARGUMENT_NONE,
    ARGUMENT_NUMBER, /* optional, anywhere in the line: "away for 14 days" */
    ARGUMENT_TEXT,   /* the rest of the line, after a command of one word: "say good luck" */
} CommandArgument;

typedef enum {
    COMMAND_HARMLESS = 1 << 0,   /* also counts when it is typed with doubt: "help?" */
    COMMAND_NEEDS_GAME = 1 << 1, /* in a reply that is about no game, we ask which game */
    COMMAND_OPPOSITE = 1 << 2,   /* of the row above; a reply with both runs only that one */
    COMMAND_UNLISTED = 1 << 3,   /* not in the `help` mail or the manual */
} CommandFlags;

typedef struct Reply Reply;
typedef struct MailCommand MailCommand;

/* One line that was read as a command. */
typedef struct {
    const MailCommand *command; /* NULL if the line is none */
    gint64 number;              /* for ARGUMENT_NUMBER; 0 if it was left out */
    const char *text;           /* for ARGUMENT_TEXT; it points into the line */
} CommandCall;

struct MailCommand {
    const char *name;
    /* Acts as the answered mail's member and queues the answer. Returns the outcome, a word for the
     * log and the desk, or NULL to leave the outcome as it is. */
    const char *(*run)(const Reply *reply, const CommandCall *call);
    Intent intent;
    CommandArgument argument;
    CommandFlags flags;
    /* For a command with a grammar of its own: whether the line is this command. */
    bool (*matches)(const char *line);
};

/* Ends with a row without a name. */
extern const MailCommand MAIL_COMMANDS[];

/* A greeting, "please" and "thanks" may stand around a command, but nothing else. "yes?" and
 * "yes..." are not commands. */
CommandCall command_read(const char *line);

/* INTENT_NONE if the line is no command, or one without an intent. */
Intent command_intent(const char *line);

/* The message of a "say" line, or NULL for any other line. */
const char *command_chat(const char *line);

/* What follows "game 17:" at the start of a line, or NULL. */
const char *command_after_game(const char *line, gint64 *game);

/* [{example, does}] as phrases, for the `help` mail. */
json_t *command_help(void);
