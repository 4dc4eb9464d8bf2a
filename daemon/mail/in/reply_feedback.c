#include "daemon/mail/in/reply_feedback.h"

#include "daemon/club/feedback.h"
#include "daemon/mail/in/invite.h"
#include "engine/typed/lexicon.h"

enum { WORDS_IN_A_SENTENCE = 4 };

/* "Yes" and "no" may answer the question, and so may a sentence that only starts or ends like a
 * request to see something: "Rules were hard to follow". */
static bool is_command(const char *line, const CommandCall *call)
{
    const MailCommand *command = call->command;
    if (invite_is_line(line))
        return true;
    if (!command || command->intent == INTENT_YES || command->intent == INTENT_NO ||
        command->intent == INTENT_OK)
        return false;
    g_autoptr(GArray) words = typed_line_words(line);
    bool only_shows = !command->intent && command->run && command->flags & COMMAND_HARMLESS &&
                      !(command->flags & COMMAND_TAKES_REST);
    return !(only_shows && (call->length || call->by_topic) && words->len >= WORDS_IN_A_SENTENCE);
}

static bool names_a_player(const Game *game, const char *text)
{
    for (int i = 0; i < game->row.seats; i++) {
        g_autoptr(GArray) name = typed_line_words(game->row.seat[i].name);
        EACH_OF(TypedWord, word, name)
            if (g_str_equal(word->text, text))
                return true;
    }
    return false;
}

static bool is_only_courtesy(const Game *game, const char *text)
{
    g_autoptr(GArray) words = typed_line_words(text);
    for (guint at = 0, length = 0; at < words->len; at += MAX(length, 1)) {
        length = MAX(lexicon_match("answer/thanks", words, at),
                     lexicon_match("feedback/courtesy", words, at));
        if (!length && !names_a_player(game, g_array_index(words, TypedWord, at).text))
            return false;
    }
    return true;
}

const char *reply_take_feedback(const Reply *reply, bool *has_commands)
{
    const ParsedReply *parsed = reply->parsed;
    if (!reply->game || !mail_is(parsed->answered, "result") ||
        !club_feedback_is_asked(reply->tx, reply->game))
        return NULL;
    g_autoptr(GString) answer = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(parsed->typed->str, "\n", -1);
    for (char **line = lines; *line; line++) {
        CommandCall call = command_read(*line);
        if (!is_command(*line, &call)) {
            g_string_append_printf(answer, "%s ", *line);
            continue;
        }
        *has_commands = true;
        if (call.command && call.command->flags & COMMAND_TAKES_REST)
            break;
    }
    if (is_only_courtesy(reply->game, answer->str))
        return NULL;
    g_autoptr(GError) refusal = NULL;
    if (!club_feedback_answer(reply->tx, reply->game, answer->str, &refusal)) {
        answer_note(reply, json_incref(refusal_phrase(refusal)));
        return "refused";
    }
    g_autofree char *echo = answer_echo(answer->str);
    answer_note(reply, phrase("feedback.kept", "{s:s}", "answer", echo));
    return "answered";
}
