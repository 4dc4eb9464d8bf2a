#include "daemon/mail/in/command.h"

#include <string.h>

#include "engine/typed.h"
#include "engine/typed/courtesy.h"
#include "engine/typed/lexicon.h"
#include "engine/typed/talk.h"

enum { LONGEST_LINE = 60, LONGEST_REQUEST = 300, MOST_DIGITS = 9, MOST_QUESTION_WORDS = 12 };

static size_t digits_at(const char *text)
{
    size_t count = strspn(text, "0123456789");
    return count <= MOST_DIGITS ? count : 0;
}

static char *list_of(const MailCommand *command)
{
    return g_strconcat("command/", command->name, NULL);
}

const MailCommand *command_named(const char *name)
{
    EACH_COMMAND(command)
        if (g_strcmp0(command->name, name) == 0)
            return command;
    return NULL;
}

bool command_is_basic(const MailCommand *command)
{
    for (const MailCommand *row = MAIL_SUBJECTS[0]->commands; row->name; row++)
        if (row == command)
            return true;
    return false;
}

const MailQuestion *command_question(const Mail *mail)
{
    const char *kind =
        mail_is(mail, "question") ? field_text(mail->data, "asked_kind") : mail->kind;
    for (const MailSubject *const *subject = MAIL_SUBJECTS; *subject; subject++)
        for (const MailQuestion *asked = (*subject)->questions; asked && asked->kind; asked++)
            if (g_strcmp0(asked->kind, kind) == 0)
                return asked;
    return NULL;
}

static const MailCommand *command_typed_as(const char *words)
{
    EACH_COMMAND(command) {
        g_autofree char *list = list_of(command);
        if (command->argument != ARGUMENT_TEXT && !command->matches && lexicon_exists(list) &&
            lexicon_has(list, words))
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
    return (CommandCall){command, number ? g_ascii_strtoll(number, NULL, 10) : 0,
                         command->argument == ARGUMENT_REST ? "" : NULL};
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

/* Whether a line that was wrongly taken for this command changes nothing. */
static bool is_safe(const MailCommand *command)
{
    return command->flags & COMMAND_HARMLESS || command->resolve;
}

static CommandCall read_short_line(const char *line)
{
    if (strlen(line) > LONGEST_LINE)
        return (CommandCall){0};
    g_autofree char *valid = g_utf8_make_valid(line, -1);
    CommandCall call = read_among_courtesies(valid);
    if (!call.command || is_safe(call.command))
        return call;
    bool hesitates = talk_is_question(valid) || talk_has_odd_sign(valid) || talk_trails_off(valid);
    return hesitates ? (CommandCall){0} : call;
}

static const char *after_gap(const char *text)
{
    size_t gap = text ? strspn(text, " :,") : 0;
    return gap && text[gap] ? text + gap : NULL;
}

static const TypedWord *word_at(const GArray *words, guint index)
{
    return &g_array_index(words, TypedWord, index);
}

/* The number of words in the list's longest entry at the span's start, or else at its end. */
static guint entry_at(const char *list, const GArray *words, WordSpan span, bool at_start)
{
    if (at_start) {
        guint count = lexicon_match(list, words, span.first);
        return span.first + count <= span.end ? count : 0;
    }
    for (guint first = span.first; first < span.end; first++)
        if (span.end - first <= LEXICON_LONGEST_ENTRY &&
            first + lexicon_match(list, words, first) == span.end)
            return span.end - first;
    return 0;
}

/* Takes one courtesy or polite word off the span's start or end. Returns whether there was one. */
static bool trim(const GArray *words, WordSpan *span, bool at_start)
{
    guint count = entry_at(at_start ? "ask/opener" : "ask/closer", words, *span, at_start);
    WordSpan plain = typed_without_courtesies(words);
    if (at_start && !span->first)
        count = MAX(count, MIN(plain.first, span->end));
    if (!at_start && span->end == words->len)
        count = MAX(count, span->end - MAX(plain.end, span->first));
    *span = at_start ? (WordSpan){span->first + count, span->end}
                     : (WordSpan){span->first, span->end - count};
    return count;
}

static void set_text(CommandCall *call, const GArray *words, WordSpan span)
{
    bool empty = span.first >= span.end;
    call->text = empty ? "" : word_at(words, span.first)->start;
    call->length = empty ? 0 : (size_t)(word_at(words, span.end - 1)->end - call->text);
}

static bool takes_rest(const MailCommand *command, const GArray *words, WordSpan rest)
{
    if (command->argument != ARGUMENT_REST)
        return rest.first == rest.end;
    CommandCall call = {0};
    set_text(&call, words, rest);
    g_autofree char *text = g_strndup(call.text, call.length);
    return !command->takes || command->takes(text);
}

/* How many words of the command stand at one end of the span. `rest` becomes the other words. */
static guint fit_request(const MailCommand *command, const GArray *words, WordSpan *rest,
                         bool at_start)
{
    g_autofree char *list = list_of(command), *tail = g_strconcat(list, "/tail", NULL);
    guint count = lexicon_exists(list) ? entry_at(list, words, *rest, at_start) : 0;
    if (!count)
        return 0;
    *rest = at_start ? (WordSpan){rest->first + count, rest->end}
                     : (WordSpan){rest->first, rest->end - count};
    while (trim(words, rest, false))
        continue;
    if (at_start && lexicon_exists(tail))
        rest->end -= entry_at(tail, words, *rest, false);
    while (!at_start && trim(words, rest, true))
        continue;
    return takes_rest(command, words, *rest) ? count : 0;
}

/* Tries the commands at one end of the line, and again after each polite word there, since a
 * command's own words may start or end with one. */
static CommandCall read_request_at(const GArray *words, bool at_start)
{
    CommandCall best = {0};
    guint most = 0;
    WordSpan span = {0, words->len};
    do {
        EACH_COMMAND(command) {
            if (!is_safe(command) || command->matches || command->argument == ARGUMENT_TEXT ||
                command->intent == INTENT_NO)
                continue;
            WordSpan rest = span;
            guint count = fit_request(command, words, &rest, at_start);
            if (count <= most)
                continue;
            most = count;
            best = (CommandCall){command};
            set_text(&best, words, rest);
        }
    } while (trim(words, &span, at_start));
    return best;
}

static CommandCall read_request(const char *line)
{
    if (strlen(line) > LONGEST_REQUEST || !g_utf8_validate(line, -1, NULL))
        return (CommandCall){0};
    g_autoptr(GArray) words = typed_line_words(line);
    CommandCall call = read_request_at(words, true);
    return call.command ? call : read_request_at(words, false);
}

char *command_without_courtesies(const char *line)
{
    g_autofree char *valid = g_utf8_make_valid(line, (gssize)MIN(strlen(line), LONGEST_REQUEST));
    g_autoptr(GArray) words = typed_line_words(valid);
    WordSpan span = {0, words->len};
    while (trim(words, &span, false) || trim(words, &span, true))
        continue;
    CommandCall call = {0};
    set_text(&call, words, span);
    return g_strndup(call.text, call.length);
}

CommandCall command_read(const char *line)
{
    EACH_COMMAND(command) {
        g_autofree char *list = command->argument == ARGUMENT_TEXT ? list_of(command) : NULL;
        const char *text = list ? after_gap(lexicon_after(list, line)) : NULL;
        if (text)
            return (CommandCall){command, .text = text, strlen(text)};
    }
    CommandCall call = read_short_line(line);
    EACH_COMMAND(command)
        if (!call.command && command->matches && command->matches(line))
            call = (CommandCall){command, .text = line, strlen(line)};
    return call.command ? call : read_request(line);
}

/* The number of words in the list's longest entry anywhere in the line. */
static guint entry_in(const char *list, const GArray *words)
{
    guint most = 0;
    for (guint at = 0; at < words->len; at++)
        most = MAX(most, lexicon_match(list, words, at));
    return most;
}

CommandCall command_read_question(const char *line)
{
    CommandCall best = {0};
    if (strlen(line) > LONGEST_REQUEST || !g_utf8_validate(line, -1, NULL))
        return best;
    g_autoptr(GArray) words = typed_line_words(line);
    WordSpan span = {0, words->len};
    while (!entry_at("ask/question", words, span, true))
        if (!trim(words, &span, true))
            return best;
    g_array_remove_range(words, 0, span.first);
    if (words->len > MOST_QUESTION_WORDS || entry_in("ask/personal", words))
        return best;
    guint most = 0;
    EACH_COMMAND(command) {
        g_autofree char *list = g_strconcat("command/", command->name, "/topic", NULL);
        guint count =
            command->flags & COMMAND_HARMLESS && lexicon_exists(list) ? entry_in(list, words) : 0;
        if (count > most)
            best = (CommandCall){command, .text = "", .by_topic = true};
        most = MAX(most, count);
    }
    return best;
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
