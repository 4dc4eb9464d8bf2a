/* What our own mails offer: a first game in the welcome, and to confirm each move to someone who
 * wants one back. No typed words lead here. */
#include "daemon/club/bot.h"
#include "daemon/club/inbox.h"
#include "daemon/club/invitation.h"
#include "daemon/club/mail.h"
#include "daemon/mail/in/question.h"

static json_t *start_first_game(const Reply *reply, const json_t *values, GError **error)
{
    const GameKind *kind = GAME_KINDS[0];
    GamePlan plan = {kind->name, .seats = 2, .members = {reply->tx->member}};
    if (!club_close_question(reply->tx, question_first_asked_in(reply->parsed->answered))) {
        refuse(error, REFUSED_TOO_LATE, "question.answered", NULL);
        return NULL;
    }
    plan.members[1] = club_player_named(reply->tx, kind->name, "greedy", error);
    return plan.members[1] && club_invite(reply->tx, &plan, true, error) ? json_null() : NULL;
}

static json_t *offer_confirming(const Reply *reply, const CommandCall *call, json_t *values,
                                GError **error)
{
    return phrase("take_back.offer", "{s:o}", "why", phrase("take_back.why", NULL));
}

static json_t *confirm_each_move(const Reply *reply, const json_t *values, GError **error)
{
    club_mail_confirm_moves(reply->tx);
    return phrase("take_back.confirming", NULL);
}

static const MailCommand COMMANDS[] = {
    {"first-game", .flags = COMMAND_UNLISTED, .act = start_first_game},
    {"take-back", .flags = COMMAND_UNLISTED, .resolve = offer_confirming, .act = confirm_each_move},
    {0},
};

static const MailQuestion QUESTIONS[] = {{"welcome", "first-game"}, {0}};

const MailSubject NEWCOMER_MAIL = {"newcomer", COMMANDS, QUESTIONS};
