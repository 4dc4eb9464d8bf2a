/* The commands that a mail may hold, each on a line of its own and in any language.
 *
 * A command called NAME consists of:
 *   - its row and its functions in commands/SUBJECT.c, whose table is listed in subjects.c;
 *   - the words that a member types: [command/NAME] in templates/words/LANGUAGE/SUBJECT.txt;
 *   - its line in the `help` mail: command.NAME and command.NAME.example in a .po file there;
 *   - its line in the manual, which tests/unit/mail_commands.c compares with the rows.
 *
 * The entries of [command/NAME] leave out what any request may have around it: "can I see the" and
 * "please" are in the lists [ask/...] and [filler]. The longest entry that fits a line wins. */
#pragma once

#include "db/mail.h"

/* Some commands have no effect by themselves: what "yes" or "resign" does depends on the answered
 * mail and on the rest of the reply. Such a row has an intent in place of a function, and the code
 * for a game's or an invitation's reply weighs the intents together. */
typedef enum {
    INTENT_NONE,
    INTENT_CHAT,
    INTENT_BOARD,
    INTENT_RESIGN,
    INTENT_AGREE,
    INTENT_PLAY_ON,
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
    ARGUMENT_TEXT,   /* the rest of the line as typed, after one word: "say good luck" */
    /* What stands after the command's words, or else before them, without courtesies: "Bram" in
     * "may I challenge Bram, please?" and in "ik wil Bram uitdagen". It may be empty. An optional
     * list [command/NAME/tail] has words that may follow it, for "daag Bram uit". */
    ARGUMENT_REST,
} CommandArgument;

typedef enum {
    COMMAND_HARMLESS = 1 << 0, /* it only shows something, so it also counts with doubt: "help?" */
    COMMAND_NEEDS_GAME = 1 << 1,     /* in a reply that is about no game, we ask which game */
    COMMAND_OPPOSITE = 1 << 2,       /* of the row above; a reply with both runs only that one */
    COMMAND_UNLISTED = 1 << 3,       /* not in the `help` mail or the manual */
    COMMAND_NEEDS_FIRM_YES = 1 << 4, /* after a mere "ok", its question is asked again */
    COMMAND_HOLDS_MOVES = 1 << 5, /* the moves in its line are never read as a move to play now */
    COMMAND_TAKES_REST = 1 << 7,  /* the lines after it are its text, and no moves or commands */
} CommandFlags;

typedef struct Reply Reply;
typedef struct MailCommand MailCommand;

/* One line that was read as a command. */
typedef struct {
    const MailCommand *command; /* NULL if the line is none */
    gint64 number;              /* for ARGUMENT_NUMBER; 0 if it was left out */
    /* For ARGUMENT_TEXT and ARGUMENT_REST, and the whole line for a row with `matches`. It points
     * into the line and has `length` bytes. A command's functions get it as a string of its own. */
    const char *text;
    size_t length;
    const json_t *chosen; /* the member's answers so far to choose.h's questions, or NULL */
    bool by_topic;        /* it came from command_read_question */
} CommandCall;

/* A row has an intent, or `run`, or `resolve` and `act`. One that only a MailQuestion
 * leads to needs no words and no `resolve`. */
struct MailCommand {
    const char *name;
    /* For what is done at once. Acts as the answered mail's member and queues the answer. Returns
     * the outcome, a word for the log and the desk, or NULL to leave the outcome as it is. */
    const char *(*run)(const Reply *reply, const CommandCall *call);
    Intent intent;
    CommandArgument argument;
    CommandFlags flags;
    /* For ARGUMENT_REST, or NULL: whether these words can be its argument. It keeps "good game"
     * from being the command "game". */
    bool (*takes)(const char *rest);
    /* For a command with a grammar of its own: whether the line is this command. */
    bool (*matches)(const char *line);
    /* For a change that waits for a yes. Adds to the object `values` all that `act` needs, and
     * returns the question as a phrase: "Do you want to challenge {name}?". Or it returns NULL
     * with a refusal. `act` is then tried and undone, so that its refusal comes before the yes. */
    json_t *(*resolve)(const Reply *reply, const CommandCall *call, json_t *values, GError **error);
    /* Makes the change, and returns the phrase that says so, or json_null() if the change itself
     * mails the member. Or it returns NULL with a refusal, and is undone. It queues no answer. */
    json_t *(*act)(const Reply *reply, const json_t *values, GError **error);
    /* The pages and forms that it stands for: "GET /ladders, POST /ladders/#/join".
     * tests/unit/mail_routes.c asks for a command or a reason for each route. */
    const char *routes;
    const char *listed_under; /* its subject in the `help` mail, if that is not its table's */
};

/* A kind of mail that itself asks something. A plain yes or no to it runs that command's `act` at
 * once, with the mail's data as its values. So does the command itself, if the mail's data has all
 * the values that it resolves to. Without `no`, a no changes nothing. After an unclear answer we
 * ask again with the phrase asked.KIND. */
typedef struct {
    const char *kind, *yes, *no;
} MailQuestion;

/* Both tables end with an empty row. `questions` may be NULL. */
typedef struct {
    const char *name;
    const MailCommand *commands;
    const MailQuestion *questions;
} MailSubject;

/* Ends with NULL. Commands run in this order, and the `help` mail lists them in it. */
extern const MailSubject *const MAIL_SUBJECTS[];

#define EACH_COMMAND(command)                                                                      \
    for (const MailSubject *const *command##_of = MAIL_SUBJECTS; *command##_of; command##_of++)    \
        for (const MailCommand *command = (*command##_of)->commands; command->name; command++)

/* Whether it is in the first table, whose commands may stand beside a move whatever their words. */
bool command_is_basic(const MailCommand *command);

/* NULL if there is none. */
const MailCommand *command_named(const char *name);
const MailQuestion *command_question(const Mail *mail);

/* A greeting, "please" and "thanks" may stand around a command, and a polite question around one
 * that is harmless or waits for a yes. "yes?" and "yes..." are not commands. */
CommandCall command_read(const char *line);

/* For a line that is no command. A short question that names a word of [command/NAME/topic] is that
 * harmless command, unless it is put to another player. */
CommandCall command_read_question(const char *line);

/* The line without the greetings, thanks and polite words at its ends. */
char *command_without_courtesies(const char *line);

/* INTENT_NONE if the line is no command, or one without an intent. */
Intent command_intent(const char *line);

/* The message of a "say" line, or NULL for any other line. */
const char *command_chat(const char *line);

/* What follows "game 17:" at the start of a line, or NULL. */
const char *command_after_game(const char *line, gint64 *game);
