#include "daemon/mail/reply.h"

#include "daemon/club/invitations.h"
#include "daemon/club/owe.h"
#include "daemon/club/play.h"
#include "daemon/core/input.h"
#include "daemon/mail/orders.h"
#include "db/member.h"
#include "engine/typed.h"

enum { LONGEST_ECHO = 300, MOST_REFERENCES = 8 };

typedef struct {
    Act *act;
    const Mail *answered;
    const char *typed;
    const Orders *orders;
    json_t *thread;
} Reply;

static json_t *thread_of(const Incoming *incoming)
{
    json_t *ids = json_array();
    guint count = g_strv_length(incoming->references);
    for (guint i = count - MIN(count, MOST_REFERENCES); i < count; i++)
        json_array_append_new(ids, json_string(incoming->references[i]));
    if (*incoming->message_id)
        json_array_append_new(ids, json_string(incoming->message_id));
    return ids;
}

/* The refusal shows the game as it is now, so an answer to it is a move for the present turn. */
static const char *owe_refusal(const Reply *reply, const Game *game, const GError *refusal)
{
    g_autofree char *line = input_line(reply->typed);
    g_autofree char *echo = g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), LONGEST_ECHO));
    json_auto_t *data = json_pack("{s:O, s:s}", "refusal", refusal_phrase(refusal), "typed", echo);
    bool on_turn = game && game->row.on_turn == game_seat_of(game, reply->act->member);
    club_owe(reply->act,
             &(Owed){reply->act->member, "refused", game,
                     on_turn ? game->row.turn : reply->answered->turn, reply->answered->invitation,
                     .data = data, .answers = reply->thread});
    return refusal->code == REFUSED_TOO_LATE ? "late" : "refused";
}

static void owe_receipt(const Reply *reply, const Game *game, guint played)
{
    g_autoptr(Member) member = db_member(reply->act->db, reply->act->member);
    if (!member || !member->receipts)
        return;
    const GameEvent *done = game_event(game, played);
    json_auto_t *data =
        json_pack("{s:o, s:i}", "played", game->kind->name_move(&done->event.move, MOVE_CANONICAL),
                  "points", done->points);
    club_owe(reply->act, &(Owed){member->id, "receipt", game, done->turn, .data = data,
                                 .answers = reply->thread});
}

static bool say_all(const Reply *reply, Game *game, GError **error)
{
    for (guint i = 0; i < reply->orders->chat->len; i++)
        if (!club_say(reply->act, game, reply->orders->chat->pdata[i], error))
            return false;
    return true;
}

static bool holds_a_move(const Reply *reply, const Game *game)
{
    if (reply->orders->rest->len > LONGEST_MOVE_TEXT)
        return true;
    g_autofree View *view = play_view(game->play, game_seat_of(game, reply->act->member));
    g_autoptr(GError) error = NULL;
    return typed_read(game->kind, view, reply->orders->rest->str, &(Move){0}, &error) ||
           !refusal_is(error, "typed.no_move");
}

static const char *play_and_say(const Reply *reply, Game *game)
{
    g_autoptr(GError) refusal = NULL;
    guint before = game->events->len;
    bool late = game->row.ending || game->row.turn != reply->answered->turn;
    /* Chat goes first, so that the opponent's turn mail has it. A late reply changes nothing. */
    if ((!late && !say_all(reply, game, &refusal)) ||
        !club_play(reply->act, game, reply->answered->turn, reply->orders->rest->str, &refusal))
        return owe_refusal(reply, game, refusal);
    if (game->events->len == before)
        return "repeat";
    owe_receipt(reply, game, before);
    return "played";
}

static const char *reply_to_game(const Reply *reply)
{
    g_autoptr(GError) refusal = NULL;
    g_autoptr(Game) game = club_own_game(reply->act, reply->answered->game, &refusal);
    if (!game)
        return owe_refusal(reply, NULL, refusal);
    if (holds_a_move(reply, game))
        return play_and_say(reply, game);
    if (reply->orders->chat->len)
        return say_all(reply, game, &refusal) ? "said" : owe_refusal(reply, game, refusal);
    if (game->row.on_turn != game_seat_of(game, reply->act->member))
        return "nothing"; /* a word of thanks for a receipt or a result */
    refuse(&refusal, REFUSED_UNREADABLE, "typed.no_move", NULL);
    return owe_refusal(reply, game, refusal);
}

static const char *reply_to_invitation(const Reply *reply)
{
    g_autoptr(GError) refusal = NULL;
    bool yes = reply->orders->accept;
    act_part_begin(reply->act);
    bool answered =
        yes != reply->orders->decline
            ? club_answer_invitation(reply->act, reply->answered->invitation, yes, &refusal)
            : refuse(&refusal, REFUSED_UNREADABLE, "invitation.unclear", NULL);
    if (!act_part_end(reply->act, answered))
        return owe_refusal(reply, NULL, refusal);
    return yes ? "accepted" : "declined";
}

const char *reply_act(Act *act, const Incoming *incoming, const Mail *answered, const char *typed)
{
    g_autoptr(Orders) orders = orders_read(typed);
    json_auto_t *thread = thread_of(incoming);
    Reply reply = {act, answered, typed, orders, thread};
    if (answered->game)
        return reply_to_game(&reply);
    return answered->invitation ? reply_to_invitation(&reply) : "nothing";
}
