#include "daemon/mail/in/reply.h"

#include "daemon/club/clock.h"
#include "daemon/club/game.h"
#include "daemon/club/inbox.h"
#include "daemon/club/invitation.h"
#include "daemon/club/ladder.h"
#include "daemon/club/leave.h"
#include "daemon/club/mail.h"
#include "daemon/mail/in/invite.h"
#include "daemon/mail/in/other_member.h"
#include "daemon/mail/in/reply_game.h"
#include "engine/typed/talk.h"

static const char *go_away(const Reply *reply)
{
    WriteTx *tx = reply->tx;
    g_autoptr(GError) refusal = NULL;
    write_part_begin(tx);
    if (!write_part_end(tx, club_take_leave(tx, reply->parsed->days, &refusal)))
        return answer_refusal(reply, refusal);
    answer_note(reply, phrase("post.away", "{s:o}", "until", phrase_time(club_away_until(tx))));
    return "away";
}

static const char *come_back(const Reply *reply)
{
    g_autoptr(GError) refusal = NULL;
    int rests = club_ladders_back(reply->tx);
    if (!club_come_back(reply->tx, &refusal) && !rests)
        return answer_refusal(reply, refusal);
    answer_note(reply, phrase("post.back", NULL));
    return "back";
}

static const char *switch_mail(const Reply *reply, bool on)
{
    club_set_mail_preference(reply->tx, on ? PREFER_TURN : PREFER_NONE);
    answer_note(reply, phrase(on ? "post.started" : "post.stopped", NULL));
    return on ? "started" : "stopped";
}

/* The commands that work in answer to any mail. NULL if there is none. */
static const char *obey(const Reply *reply)
{
    const char *outcome = NULL;
    if (reply_has(reply, ORDER_HELP) || reply_has(reply, ORDER_GAMES))
        outcome = "answered";
    if (reply_has(reply, ORDER_HELP))
        answer_plainly(reply, "help", NULL);
    if (reply_has(reply, ORDER_GAMES))
        answer_plainly(reply, "games", NULL);
    if (reply_has(reply, ORDER_STOP) || reply_has(reply, ORDER_START))
        outcome = switch_mail(reply, !reply_has(reply, ORDER_STOP));
    if (reply_has(reply, ORDER_AWAY))
        return go_away(reply);
    return reply_has(reply, ORDER_BACK) ? come_back(reply) : outcome;
}

static const char *reply_to_invitation(const Reply *reply)
{
    const char *declined = other_member_declined(reply);
    if (declined)
        return declined;
    bool no = reply_has(reply, ORDER_DECLINE) || reply_has(reply, ORDER_NO);
    bool yes = reply_has(reply, ORDER_ACCEPT) || reply_has(reply, ORDER_YES) ||
               reply_has(reply, ORDER_AGREE) || (reply_has(reply, ORDER_OK) && !no);
    bool doubts = reply->parsed->remarks.unplaced && talk_has_doubt(reply->parsed->rest->str);
    if (yes == no || (yes && doubts))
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
    if (reply->game)
        return reply_in_game_unclear(reply);
    if (answered->invitation && (mail_is(answered, "invitation") || mail_is(answered, "refused") ||
                                 reply->parsed->chat->len))
        return answer_no(reply, "invitation.unclear");
    return "nothing";
}

/* The member may say no to any of the mails that asked about the same move. */
static void close_question(const Reply *reply)
{
    const Mail *answered = reply->parsed->answered;
    const char *move = field_text(answered->data, "move");
    if (!move || !reply->game || answered->turn != reply->game->row.turn ||
        !(reply_has(reply, ORDER_NO) || reply_has(reply, ORDER_DECLINE)))
        return;
    g_autoptr(Mail) open = club_open_question(reply->tx, answered->game);
    if (open && g_strcmp0(move, field_text(open->data, "move")) == 0)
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
    const char *outcome = reply->game                    ? reply_in_game(reply)
                          : parsed->answered->invitation ? reply_to_invitation(reply)
                                                         : NULL;
    const char *obeyed = obey(reply);
    const char *invited = reply_play(reply, !outcome && !obeyed);
    if (outcome || obeyed || invited)
        return outcome ? outcome : obeyed ? obeyed : invited;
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
