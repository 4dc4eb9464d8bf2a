#include "daemon/mail/in/command.h"

#include <string.h>

#include "engine/typed.h"
#include "engine/typed/courtesy.h"
#include "engine/typed/lexicon.h"
#include "engine/typed/talk.h"

enum { LONGEST_LINE = 60, MOST_DIGITS = 9 };

static size_t digits_at(const char *text)
{
    size_t count = strspn(text, "0123456789");
    return count <= MOST_DIGITS ? count : 0;
}

static char *list_of(const MailCommand *command)
{
    return g_strconcat("command/", command->name, NULL);
}

static const MailCommand *command_typed_as(const char *words)
{
    for (const MailCommand *command = MAIL_COMMANDS; command->name; command++) {
        g_autofree char *list = list_of(command);
        if (command->argument != ARGUMENT_TEXT && !command->matches && lexicon_has(list, words))
            return command;
    }
    return NULL;
}

static CommandCall read_words(const GArray *words, WordSpan span)
{
    g_autoptr(GString) name = g_string_new(NULL);
    const char *number = NULL;
    for (guint i = span.first; i < span.end; i++) {
        const char *word = g_array_index(words, TypedWord, i).text;
        if (!number && digits_at(word) == strlen(word))
            number = word;
        else if (!lexicon_has("filler", word))
            g_string_append_printf(name, "%s%s", name->len ? " " : "", word);
    }
    const MailCommand *command = command_typed_as(name->str);
    if (!command || (number && command->argument != ARGUMENT_NUMBER))
        return (CommandCall){0};
    return (CommandCall){command, number ? g_ascii_strtoll(number, NULL, 10) : 0};
}

/* "Hi Ann, stop" is a command, but "I will stop" is prose. */
static bool starts_a_clause(const GArray *words, guint index)
{
    return !index || strspn(g_array_index(words, TypedWord, index - 1).end, ",.!:");
}

static CommandCall read_among_courtesies(const char *line)
{
    g_autoptr(GArray) words = typed_line_words(line);
    CommandCall call = read_words(words, (WordSpan){0, words->len});
    if (call.command)
        return call;
    WordSpan span = typed_without_courtesies(words);
    while (!starts_a_clause(words, span.first))
        span.first--;
    /* A name may follow "thanks", but in "Yes thanks Wait" the last word is a doubt. */
    bool doubts =
        span.end < words->len && talk_has_doubt(g_array_index(words, TypedWord, span.end).start);
    return doubts ? (CommandCall){0} : read_words(words, span);
}

static CommandCall read_short_line(const char *line)
{
    if (strlen(line) > LONGEST_LINE)
        return (CommandCall){0};
    g_autofree char *valid = g_utf8_make_valid(line, -1);
    CommandCall call = read_among_courtesies(valid);
    if (!call.command || call.command->flags & COMMAND_HARMLESS)
        return call;
    bool hesitates = talk_is_question(valid) || talk_has_odd_sign(valid) || talk_trails_off(valid);
    return hesitates ? (CommandCall){0} : call;
}

static const char *after_gap(const char *text)
{
    size_t gap = text ? strspn(text, " :,") : 0;
    return gap && text[gap] ? text + gap : NULL;
}

CommandCall command_read(const char *line)
{
    for (const MailCommand *command = MAIL_COMMANDS; command->name; command++) {
        g_autofree char *list = command->argument == ARGUMENT_TEXT ? list_of(command) : NULL;
        const char *text = list ? after_gap(lexicon_after(list, line)) : NULL;
        if (text || (command->matches && command->matches(line)))
            return (CommandCall){command, .text = text};
    }
    return read_short_line(line);
}

Intent command_intent(const char *line)
{
    const MailCommand *command = command_read(line).command;
    return command ? command->intent : INTENT_NONE;
}

const char *command_chat(const char *line)
{
    return after_gap(lexicon_after("command/say", line));
}

const char *command_after_game(const char *line, gint64 *game)
{
    const char *number = lexicon_after("game", line);
    number = number ? number + strspn(number, " #") : "";
    *game = g_ascii_strtoll(number, NULL, 10);
    return digits_at(number) ? after_gap(number + digits_at(number)) : NULL;
}

json_t *command_help(void)
{
    json_t *lines = json_array();
    for (const MailCommand *command = MAIL_COMMANDS; command->name; command++) {
        if (command->flags & COMMAND_UNLISTED)
            continue;
        g_autofree char *does = g_strconcat("command.", command->name, NULL);
        g_autofree char *example = g_strconcat(does, ".example", NULL);
        json_array_append_new(lines, json_pack("{s:o, s:o}", "example", phrase(example, NULL),
                                               "does", phrase(does, NULL)));
    }
    return lines;
}
