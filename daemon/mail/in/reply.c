#include "daemon/mail/in/reply.h"

#include "daemon/club/clock.h"
#include "daemon/club/game.h"
#include "daemon/club/invitation.h"
#include "daemon/club/ladder.h"
#include "daemon/club/mail.h"
#include "daemon/mail/in/invite.h"
#include "daemon/mail/in/other_member.h"
#include "daemon/mail/in/question.h"
#include "daemon/mail/in/reply_game.h"

/* The last line that holds this command, or NULL. */
static const CommandCall *call_of(const ParsedReply *parsed, const MailCommand *command)
{
    for (guint i = parsed->calls->len; i-- > 0;)
        if (g_array_index(parsed->calls, CommandCall, i).command == command)
            return &g_array_index(parsed->calls, CommandCall, i);
    return NULL;
}

/* Runs each command that has a function, once. These work in answer to any mail. The outcome in
 * the game or invitation, if there is one, stays the reply's outcome. */
static void run_commands(Reply *reply)
{
    bool keep_outcome = reply->outcome != NULL;
    EACH_COMMAND(command) {
        const CommandCall *call = command->intent ? NULL : call_of(reply->parsed, command);
        if (!call || (command->flags & COMMAND_OPPOSITE && call_of(reply->parsed, command - 1)))
            continue;
        const char *outcome = question_run_call(reply, call);
        if (outcome && !keep_outcome)
            reply->outcome = outcome;
    }
}

static const char *reply_to_invitation(const Reply *reply)
{
    const char *declined = other_member_declined(reply);
    if (declined)
        return declined;
    bool no = reply_says_no(reply), yes = reply_says_yes(reply);
    if (yes == no || (yes && reply->parsed->unsure))
        return yes || no ? answer_no(reply, "invitation.unclear") : NULL;
    g_autoptr(GError) refusal = NULL;
    write_part_begin(reply->tx);
    bool done =
        club_answer_invitation(reply->tx, reply->parsed->answered->invitation, yes, &refusal);
    if (!write_part_end(reply->tx, write_within_share(reply->tx, done ? &refusal : NULL) && done))
        return answer_refusal(reply, refusal);
    if (reply->parsed->chat->len)
        answer_note(reply, phrase("post.no_chat_yet", NULL));
    return yes ? "accepted" : "declined";
}

/* Words of thanks get no answer, unless the mail asked for something. */
static const char *reply_unclear(const Reply *reply)
{
    const Mail *answered = reply->parsed->answered;
    if (question_is_asked(answered))
        return question_ask_again(reply);
    if (reply->game)
        return reply_in_game_unclear(reply);
    if (answered->invitation && (mail_is(answered, "invitation") || mail_is(answered, "refused") ||
                                 reply->parsed->chat->len))
        return answer_no(reply, "invitation.unclear");
    return "nothing";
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
    reply->outcome = reply->game                    ? reply_in_game(reply)
                     : parsed->answered->invitation ? reply_to_invitation(reply)
                                                    : question_take_answer(reply);
    run_commands(reply);
    if (!reply->outcome) /* "play chess with Bram" is no command, but it is answered if alone. */
        reply->outcome = invite_from_reply(reply);
    if (reply->outcome)
        return reply->outcome;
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
