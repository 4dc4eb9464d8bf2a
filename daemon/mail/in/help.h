/* The `help` mail, which is made from the commands' rows. It explains the commonest commands and
 * names the rest by subject; "help ladders" explains all of one subject.
 *
 * A subject NAME has the words that ask for it in [help/NAME], and the phrases help.NAME (its
 * title) and help.NAME.example. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* Whether the text may follow "help". */
bool help_takes(const char *text);

/* The subject that it asks for, or NULL. */
const char *help_subject_typed(const char *text);

/* For mails/help.html: {commonest, subjects: [{name, title, ask, commands}], chosen}. A command is
 * {name, example, does}. `chosen` is the one of those subjects that is called `subject`, if any. */
json_t *help_contents(const char *subject);
