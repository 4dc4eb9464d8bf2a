/* The commands for a game, an invitation and one's own mail. */
#include "daemon/club/inbox.h"
#include "daemon/club/ladder.h"
#include "daemon/club/leave.h"
#include "daemon/club/mail.h"
#include "daemon/mail/in/answer.h"
#include "daemon/mail/in/command.h"
#include "daemon/mail/in/help.h"
#include "daemon/mail/in/invite.h"

static const char *send_help(const Reply *reply, const CommandCall *call)
{
    answer_plainly(reply, "help",
                   json_pack("{s:s*}", "about", help_subject_typed(call->text ? call->text : "")));
    return "answered";
}

static const char *send_games(const Reply *reply, const CommandCall *call)
{
    answer_plainly(reply, "games", NULL);
    return "answered";
}

static const char *stop_mail(const Reply *reply, const CommandCall *call)
{
    club_set_mail_preference(reply->tx, PREFER_NONE);
    answer_note(reply, phrase("post.stopped", NULL));
    return "stopped";
}

static const char *start_mail(const Reply *reply, const CommandCall *call)
{
    club_set_mail_preference(reply->tx, PREFER_TURN);
    answer_note(reply, phrase("post.started", NULL));
    return "started";
}

static const char *go_away(const Reply *reply, const CommandCall *call)
{
    WriteTx *tx = reply->tx;
    g_autoptr(GError) refusal = NULL;
    write_part_begin(tx);
    if (!write_part_end(tx, club_take_leave(tx, call->number, &refusal)))
        return answer_refusal(reply, refusal);
    answer_note(reply, phrase("post.away", "{s:o}", "until", phrase_time(club_away_until(tx))));
    return "away";
}

static const char *come_back(const Reply *reply, const CommandCall *call)
{
    g_autoptr(GError) refusal = NULL;
    int rests = club_ladders_back(reply->tx);
    if (!club_come_back(reply->tx, &refusal) && !rests)
        return answer_refusal(reply, refusal);
    answer_note(reply, phrase("post.back", NULL));
    return "back";
}

static const char *invite(const Reply *reply, const CommandCall *call)
{
    const char *outcome = invite_from_reply(reply);
    return reply->outcome ? NULL : outcome;
}

static const MailCommand COMMANDS[] = {
    {"say", .intent = INTENT_CHAT, .argument = ARGUMENT_TEXT, .flags = COMMAND_NEEDS_GAME,
     .routes = "POST /games/#/chat"},
    {"board", .intent = INTENT_BOARD, .flags = COMMAND_NEEDS_GAME | COMMAND_HARMLESS,
     .routes = "GET /games/#, GET /games/#/board.svg, GET /games/#/board.png"},
    {"resign", .intent = INTENT_RESIGN, .flags = COMMAND_NEEDS_GAME,
     .routes = "POST /games/#/resign"},
    {"agree", .intent = INTENT_AGREE, .flags = COMMAND_NEEDS_GAME, .routes = "POST /games/#/agree"},
    {"play-on", .intent = INTENT_PLAY_ON, .flags = COMMAND_NEEDS_GAME,
     .routes = "POST /games/#/play-on"},
    {"accept", .intent = INTENT_ACCEPT, .listed_under = "friendlies"},
    {"decline", .intent = INTENT_DECLINE, .listed_under = "friendlies"},
    {"yes", .intent = INTENT_YES},
    {"ok", .intent = INTENT_OK, .flags = COMMAND_UNLISTED},
    {"no", .intent = INTENT_NO, .flags = COMMAND_HARMLESS},
    {"help", send_help, .flags = COMMAND_HARMLESS, .argument = ARGUMENT_REST, .takes = help_takes},
    {"games", send_games, .flags = COMMAND_HARMLESS, .routes = "GET /"},
    {"stop", stop_mail, .routes = "GET /unsubscribe/*, POST /unsubscribe/*",
     .listed_under = "account"},
    {"start", start_mail, .flags = COMMAND_OPPOSITE, .listed_under = "account"},
    {"away", go_away, .argument = ARGUMENT_NUMBER, .listed_under = "account"},
    {"back", come_back, .flags = COMMAND_OPPOSITE,
     .routes = "POST /account/leave/back, POST /ladders/#/back", .listed_under = "account"},
    {"play", invite, .matches = invite_is_line, .listed_under = "friendlies"},
    {0},
};

const MailSubject BASIC_MAIL = {"basic", COMMANDS};
