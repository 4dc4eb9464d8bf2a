#include "daemon/mail/in/reply.h"

#include "daemon/club/clock.h"
#include "daemon/club/game.h"
#include "daemon/club/invitation.h"
#include "daemon/club/ladder.h"
#include "daemon/club/mail.h"
#include "daemon/mail/in/invite.h"
#include "daemon/mail/in/other_member.h"
#include "daemon/mail/in/plain_answer.h"
#include "daemon/mail/in/question.h"
#include "daemon/mail/in/reply_feedback.h"
#include "daemon/mail/in/reply_game.h"
#include "daemon/mail/in/reply_table.h"
#include "daemon/mail/in/wording.h"
#include "daemon/query/invitation.h"

/* The last line that holds this command, or NULL. */
static const CommandCall *call_of(const ParsedReply *parsed, const MailCommand *command)
{
    for (guint i = parsed->calls->len; i-- > 0;)
        if (g_array_index(parsed->calls, CommandCall, i).command == command)
            return &g_array_index(parsed->calls, CommandCall, i);
    return NULL;
}

static bool acts_at_once(const MailCommand *command)
{
    return command && command->run && !(command->flags & COMMAND_HARMLESS);
}

static void hold_changes(Reply *reply)
{
    g_auto(GStrv) lines = g_strsplit(reply->parsed->command_lines->str, "\n", -1);
    g_autoptr(GString) held = g_string_new(NULL);
    for (char **line = lines; *line; line++)
        if (acts_at_once(command_read(*line).command) &&
            (line == lines || strcmp(*line, line[-1]) != 0))
            g_string_append_printf(held, "%s\n", *line);
    if (held->len)
        reply->outcome = question_ask_about_lines(reply, held->str);
}

void reply_run_commands(Reply *reply)
{
    bool keep_outcome = reply->outcome != NULL, is_new = mail_is(reply->parsed->answered, NEW_MAIL);
    EACH_COMMAND(command) {
        const CommandCall *call = command->intent ? NULL : call_of(reply->parsed, command);
        if (!call || (is_new && acts_at_once(command)) ||
            (command->flags & COMMAND_OPPOSITE && call_of(reply->parsed, command - 1)))
            continue;
        const char *outcome = question_run_call(reply, call);
        if (outcome && !keep_outcome)
            reply->outcome = outcome;
    }
    if (is_new)
        hold_changes(reply);
}

/* If the game has started, its first mail confirms the answer. */
static void confirm_seat(const Reply *reply)
{
    ReadTx read = write_as_read(reply->tx);
    json_auto_t *shown = query_invitation(&read, reply->parsed->answered->invitation, NULL);
    if (shown && !field_int(shown, "game"))
        answer_changed(
            reply,
            wording_phrase(field_flag(shown, "offer") ? "done.take_offer" : "done.accept", shown));
}

static const char *reply_to_invitation(const Reply *reply)
{
    const char *declined = other_member_declined(reply);
    if (declined)
        return declined;
    bool no = reply_says_no(reply), yes = reply_says_yes(reply);
    if (mail_is(reply->parsed->answered, "open-offer") && question_only_thanks(reply))
        return NULL;
    if (yes == no || (yes ? reply->parsed->unsure : reply->parsed->hedged))
        return yes || no ? answer_no(reply, "invitation.unclear") : NULL;
    g_autoptr(GError) refusal = NULL;
    write_part_begin(reply->tx);
    bool done =
        club_answer_invitation(reply->tx, reply->parsed->answered->invitation, yes, &refusal);
    if (!write_part_end(reply->tx, write_within_share(reply->tx, done ? &refusal : NULL) && done))
        return answer_refusal(reply, refusal);
    if (reply->parsed->chat->len)
        answer_note(reply, phrase("post.no_chat_yet", NULL));
    if (yes)
        confirm_seat(reply);
    return yes ? "accepted" : "declined";
}

/* Whether the reply is thanks, a greeting or other small talk, which asks for nothing. */
static bool wants_no_answer(const ParsedReply *parsed)
{
    const char *typed = parsed->typed->str;
    if (strchr(typed, '?') && (parsed->remarks.unplaced || parsed->remarks.question))
        return false;
    return plain_mentions("answer/thanks", typed) ||
           (!parsed->remarks.unplaced && !parsed->intents[INTENT_YES]);
}

static json_t *next_step(const char *name)
{
    g_autofree char *does = g_strconcat("next.", name, NULL);
    g_autofree char *example = g_strconcat(does, ".example", NULL);
    return json_pack("{s:o, s:o}", "example", phrase(example, NULL), "does", phrase(does, NULL));
}

static const char *say_what_is_possible(const Reply *reply)
{
    const Game *game = reply->game;
    json_t *next = json_array();
    json_array_append_new(next, next_step(game ? "say" : "play"));
    json_array_append_new(next, next_step(!game ? "games" : game->row.ending ? "play" : "board"));
    json_array_append_new(next, next_step("organisers"));
    json_array_append_new(next, next_step("help"));
    g_autofree char *echo = answer_echo(reply->parsed->typed->str);
    answer_plainly(reply, "unclear", json_pack("{s:s, s:o}", "typed", echo, "next", next));
    return "unclear";
}

/* In answer to a preview nothing has been played yet. */
static bool wants_move_back(const Reply *reply)
{
    const Mail *answered = reply->parsed->answered;
    bool asked = reply_is_on_turn(reply) && reply->game->row.turn == answered->turn &&
                 field_text(answered->data, "move");
    return !asked && plain_mentions("take back", reply->parsed->typed->str);
}

static const char *explain_no_taking_back(const Reply *reply)
{
    if (!club_mail_preferences(reply->tx).confirm)
        return question_run_call(reply, &(CommandCall){command_named("take-back")});
    answer_note(reply, phrase("take_back.why", NULL));
    return "answered";
}

/* Words of thanks get no answer, unless the mail asked for a move or was an invitation. */
static const char *reply_unclear(const Reply *reply)
{
    const ParsedReply *parsed = reply->parsed;
    const Mail *answered = parsed->answered;
    if (wants_move_back(reply))
        return explain_no_taking_back(reply);
    const char *outcome = reply->game ? reply_in_game_unclear(reply) : "nothing";
    if (!g_str_equal(outcome, "nothing"))
        return outcome;
    if (!reply->game && answered->invitation &&
        (mail_is(answered, "invitation") || mail_is(answered, "refused") || parsed->chat->len))
        return answer_no(reply, "invitation.unclear");
    bool thanks = plain_mentions("answer/thanks", parsed->typed->str);
    if (question_is_asked(answered) && !field_flag(answered->data, "answered") &&
        (parsed->hedged || !wants_no_answer(parsed) ||
         (mail_is(answered, "question") && parsed->typed->len && !thanks)))
        return question_ask_again(reply);
    return wants_no_answer(parsed) ? "nothing" : say_what_is_possible(reply);
}

/* The member may say no to any of the mails that asked about the same move or moves. */
static void close_question(const Reply *reply)
{
    const Mail *answered = reply->parsed->answered;
    const char *asked = field_text(answered->data, "move") ? "move" : "choices";
    const json_t *moves = json_object_get(answered->data, asked);
    if (!moves || !reply->game || answered->turn != reply->game->row.turn ||
        !(reply_has(reply, INTENT_NO) || reply_has(reply, INTENT_DECLINE)))
        return;
    g_autoptr(Mail) open = club_open_question(reply->tx, answered->game);
    if (open && json_equal(moves, json_object_get(open->data, asked)))
        club_set_question(reply->tx, &reply->game->row, 0);
}

static const char *act_on_part(Reply *reply, bool alone)
{
    const ParsedReply *parsed = reply->parsed;
    if (parsed->misplaced)
        return answer_no(reply, parsed_reply_digest(parsed->answered) ? "post.which_game"
                                                                      : "post.no_game");
    if (reply->other_member)
        return other_member_ask(reply);
    close_question(reply);
    bool has_commands = false;
    const char *feedback = reply_take_feedback(reply, &has_commands);
    if (feedback && !has_commands)
        return feedback;
    reply->outcome = feedback                       ? reply_chat_in_game(reply)
                     : reply->game                  ? reply_in_game(reply)
                     : parsed->answered->invitation ? reply_to_invitation(reply)
                                                    : question_take_answer(reply);
    if (!reply->outcome && (reply->game || parsed->answered->invitation))
        reply->outcome = question_take_answer(reply);
    if (!reply->outcome && !reply->game && !parsed->answered->invitation)
        reply->outcome = reply_take_table_result(reply);
    reply->in_commands = true;
    reply_run_commands(reply);
    if (!reply->outcome) /* "play chess with Bram" is no command, but it is answered if alone. */
        reply->outcome = invite_from_reply(reply);
    reply->in_commands = false;
    if (reply->outcome || feedback)
        return reply->outcome ? reply->outcome : feedback;
    return alone && field_flag(parsed->answered->data, "turns")
               ? answer_no(reply, "post.which_game")
               : reply_unclear(reply);
}

const char *reply_act(WriteTx *tx, const GPtrArray *parts, const json_t *thread,
                      const json_t *other_member, const GError *refusal)
{
    const char *outcome = "nothing";
    if (!other_member)
        club_mail_reply_received(tx);
    for (guint i = 0; i < parts->len; i++) {
        const ParsedReply *parsed = parts->pdata[i];
        g_autoptr(GError) lost = NULL;
        g_autoptr(Game) game =
            parsed->answered->game ? club_own_game(tx, parsed->answered->game, &lost) : NULL;
        Reply reply = {tx, parsed, thread, game, .other_member = other_member};
        const char *done = lost || refusal ? answer_refusal(&reply, lost ? lost : refusal)
                                           : act_on_part(&reply, parts->len == 1);
        if (!g_str_equal(outcome, "played") && !g_str_equal(done, "nothing"))
            outcome = done;
    }
    return outcome;
}
