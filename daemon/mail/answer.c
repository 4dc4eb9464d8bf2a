#include "daemon/mail/answer.h"

#include "daemon/club/owe.h"
#include "daemon/core/input.h"

enum { LONGEST_ECHO = 300, MOST_REFUSALS = 3, MOST_PREVIEWS = 20, MOST_OTHERS = 5 };

bool reply_is_on_turn(const Reply *reply)
{
    return reply->game && reply->game->row.on_turn == game_seat_of(reply->game, reply->act->member);
}

int reply_own_events(const Reply *reply)
{
    int seat = game_seat_of(reply->game, reply->act->member);
    guint count = reply->game->events->len;
    while (count && (game_event(reply->game, count - 1)->event.seat != seat ||
                     game_event(reply->game, count - 1)->forced))
        count--;
    return (int)count;
}

/* A move in the game starts every count afresh. So does a day, but for that game's refusals. */
static int answers_left(const Reply *reply, const char *kind)
{
    const Game *game = reply->game;
    bool refusal = g_str_equal(kind, "refused");
    int most = refusal ? MOST_REFUSALS : g_str_equal(kind, "preview") ? MOST_PREVIEWS : MOST_OTHERS;
    Time since = refusal && game ? 0 : reply->act->now - DAY;
    return most - db_mail_answers(reply->act->db, reply->act->member, game ? game->row.id : 0, kind,
                                  game ? reply_own_events(reply) : 0, since);
}

static void answer(const Reply *reply, const char *kind, int turn, json_t *given)
{
    json_auto_t *data = given ? given : json_object();
    const Mail *answered = reply->heard->answered;
    int left = answers_left(reply, kind);
    if (left <= 0)
        return;
    if (left == 1)
        json_object_set_new(data, "last_answer", json_true());
    if (heard_digest(answered))
        json_object_set_new(data, "digest", json_integer(heard_digest(answered)));
    club_owe(reply->act, &(Owed){reply->act->member, kind, reply->game, turn, answered->invitation,
                                 .data = data, .answers = reply->thread});
}

void answer_plainly(const Reply *reply, const char *kind, json_t *data)
{
    answer(reply, kind, reply->heard->answered->turn, data);
}

void answer_with_table(const Reply *reply, const char *kind, json_t *data)
{
    answer(reply, kind,
           reply_is_on_turn(reply) ? reply->game->row.turn : reply->heard->answered->turn, data);
}

void answer_note(const Reply *reply, json_t *phrase)
{
    answer_plainly(reply, "note", json_pack("{s:o}", "note", phrase));
}

const char *answer_refusal(const Reply *reply, const GError *refusal)
{
    const Heard *heard = reply->heard;
    g_autofree char *line = input_line(heard->typed->str);
    g_autofree char *echo = g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), LONGEST_ECHO));
    json_t *data = json_pack("{s:O?, s:s, s:b}", "refusal", refusal_phrase(refusal), "typed", echo,
                             "unsaid", heard->chat->len && !reply->said);
    /* A question that was not answered clearly stays open. */
    if (refusal_is(refusal, "post.confirm_move"))
        json_object_set(data, "move", json_object_get(heard->answered->data, "move"));
    if (refusal_is(refusal, "post.confirm_resign"))
        json_object_set_new(data, "resigning", json_true());
    answer_with_table(reply, "refused", data);
    return refusal->code == REFUSED_TOO_LATE ? "late" : "refused";
}

const char *answer_no(const Reply *reply, const char *code)
{
    g_autoptr(GError) refusal = NULL;
    refuse(&refusal, REFUSED_UNREADABLE, code, NULL);
    return answer_refusal(reply, refusal);
}
