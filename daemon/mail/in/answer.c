#include "daemon/mail/in/answer.h"

#include <string.h>

#include "daemon/base/input.h"
#include "daemon/club/clock.h"
#include "daemon/club/inbox.h"
#include "daemon/club/outbox.h"
#include "daemon/club/shares.h"
#include "daemon/mail/parse/line_class.h"

enum {
    LONGEST_ECHO = 300,
    FEW_WORDS = 3,
    MOST_ATTEMPTS = 20,
    MOST_UNCLEAR = 3,
    MOST_OTHERS = 5,
    MOST_TO_NEW_MAIL = 10,
    MOST_LOOKUPS = 40
};

bool reply_says_no(const Reply *reply)
{
    return reply_has(reply, INTENT_DECLINE) || reply_has(reply, INTENT_NO);
}

bool reply_says_yes(const Reply *reply)
{
    return reply_has(reply, INTENT_ACCEPT) || reply_has(reply, INTENT_YES) ||
           reply_has(reply, INTENT_AGREE) || (reply_has(reply, INTENT_OK) && !reply_says_no(reply));
}

bool reply_is_on_turn(const Reply *reply)
{
    return reply->game && reply->game->row.on_turn == game_seat_of(reply->game, reply->tx->member);
}

int reply_own_events(const Reply *reply)
{
    int seat = game_seat_of(reply->game, reply->tx->member);
    guint count = reply->game->events->len;
    while (count && (game_event(reply->game, count - 1)->event.seat != seat ||
                     game_event(reply->game, count - 1)->forced))
        count--;
    return (int)count;
}

/* A few words with a number, such as "swpa 1", may be a move with a typing error. */
static bool may_be_move(const char *line)
{
    g_auto(GStrv) words = g_strsplit(line, " ", FEW_WORDS + 1);
    return line_may_be_instruction(line) ||
           (g_strv_length(words) <= FEW_WORDS && strpbrk(line, "0123456789"));
}

static bool asks_about_a_move(const json_t *data)
{
    return field_text(data, "move") || json_object_get(data, "choices");
}

bool reply_tries_a_move(const Reply *reply)
{
    const ParsedReply *parsed = reply->parsed;
    g_auto(GStrv) lines = g_strsplit(parsed->rest->str, "\n", -1);
    for (char **line = lines; reply->game && *line; line++)
        if (may_be_move(*line))
            return true;
    return parsed->move || parsed->misread || parsed->misplaced ||
           (asks_about_a_move(parsed->answered->data) &&
            (reply_has(reply, INTENT_YES) || reply_has(reply, INTENT_OK)));
}

static bool has_command(const Reply *reply)
{
    const GArray *calls = reply->parsed->calls;
    for (guint i = 0; i < calls->len; i++)
        if (g_array_index(calls, CommandCall, i).command->intent != INTENT_OK)
            return true;
    return false;
}

/* Answers are counted by sort, so that those of one sort never use up another's. */
typedef struct {
    const char *sort;
    int a_day;
    bool then_hourly;
} Bound;

static Bound bound_for(const Reply *reply, const char *kind, const json_t *data)
{
    if (mail_is(reply->parsed->answered, NEW_MAIL))
        return (Bound){ANSWER_TO_NEW_MAIL, MOST_TO_NEW_MAIL};
    if (reply->other_member)
        return (Bound){"other-member", MOST_OTHERS, true};
    if (g_str_equal(kind, "lookup") || (g_str_equal(kind, "help") && field_text(data, "about")))
        return (Bound){"lookup", MOST_LOOKUPS, true};
    if (g_str_equal(kind, "preview"))
        return (Bound){kind, MOST_ATTEMPTS, true};
    if (g_str_equal(kind, "unclear") ||
        (g_str_equal(kind, "question") && field_flag(data, "again")))
        return (Bound){"unclear", MOST_UNCLEAR};
    if (g_str_equal(kind, "question") || g_str_equal(kind, "done"))
        return (Bound){kind, MOST_ATTEMPTS};
    if (!g_str_equal(kind, "refused"))
        return (Bound){kind, MOST_OTHERS};
    if (reply_tries_a_move(reply))
        return (Bound){"attempt", MOST_ATTEMPTS, true};
    return has_command(reply) ? (Bound){"command", MOST_OTHERS} : (Bound){"unclear", MOST_UNCLEAR};
}

/* The member's own move starts every count in that game afresh. */
static int answers_in(const Reply *reply, const Bound *bound, Time span)
{
    return club_answers_sent(reply->tx, reply->tx->member, reply->game ? reply->game->row.id : 0,
                             bound->sort, reply->game ? reply_own_events(reply) : 0, span);
}

/* Returns false if no answer is left. Otherwise `data` gets what the mail says about that. */
static bool count_answer(const Reply *reply, const char *kind, json_t *data)
{
    Bound bound = bound_for(reply, kind, data);
    int left = bound.a_day - answers_in(reply, &bound, DAY);
    if (left <= 0 && (!bound.then_hourly || answers_in(reply, &bound, HOUR)))
        return false;
    bool last_of_share = !mail_is(reply->parsed->answered, NEW_MAIL) &&
                         share_room_at(reply->tx, (Charge){reply->tx->member, SHARE_ANSWERS}, 2);
    const char *until = last_of_share ? "share" : bound.then_hourly ? "hour" : "day";
    if (left <= 1 || last_of_share)
        json_object_set_new(data, "last_answer", json_pack("{s:b}", until, true));
    json_object_set_new(data, "counts_as", json_string(bound.sort));
    return true;
}

static void answer(const Reply *reply, const char *kind, int turn, json_t *given)
{
    json_auto_t *data = given ? given : json_object();
    const Mail *answered = reply->parsed->answered;
    if (!count_answer(reply, kind, data))
        return;
    if (parsed_reply_digest(answered))
        json_object_set_new(data, "digest", json_integer(parsed_reply_digest(answered)));
    /* A yes to a command's answer is not meant for the invitation. The help mail explains it. */
    Id invitation = reply->in_commands && !g_str_equal(kind, "help") ? 0 : answered->invitation;
    Id mail = club_mail_queue(reply->tx,
                              &(Notification){reply->tx->member, kind, reply->game, turn,
                                              invitation, .data = data, .answers = reply->thread});
    if (mail && asks_about_a_move(data) && reply_is_on_turn(reply) && turn == reply->game->row.turn)
        club_set_question(reply->tx, &reply->game->row, mail);
}

void answer_plainly(const Reply *reply, const char *kind, json_t *data)
{
    answer(reply, kind, reply->parsed->answered->turn, data);
}

void answer_with_table(const Reply *reply, const char *kind, json_t *data)
{
    answer(reply, kind,
           reply_is_on_turn(reply) ? reply->game->row.turn : reply->parsed->answered->turn, data);
}

void answer_note(const Reply *reply, json_t *phrase)
{
    answer_plainly(reply, "note", json_pack("{s:o}", "note", phrase));
}

void answer_aside(const Reply *reply, const char *kind, json_t *given)
{
    json_auto_t *data = given ? given : json_object();
    Reply aside = *reply;
    aside.game = NULL;
    if (count_answer(&aside, kind, data))
        club_mail_queue(reply->tx, &(Notification){reply->tx->member, kind, .data = data,
                                                   .answers = reply->thread});
}

void answer_changed(const Reply *reply, json_t *phrase)
{
    answer_aside(reply, "done", json_pack("{s:o}", "note", phrase));
}

char *answer_echo(const char *typed)
{
    g_autofree char *line = input_line(typed);
    return g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), LONGEST_ECHO));
}

const char *answer_refusal(const Reply *reply, const GError *refusal)
{
    if (refusal_is(refusal, "choose.which")) {
        answer_aside(
            reply, "question",
            json_pack("{s:O}", "choice", json_object_get(refusal_phrase(refusal), "choice")));
        return "asked";
    }
    const ParsedReply *parsed = reply->parsed;
    /* Near the club's daily limit, a mail of the kind "refused" competes with turns. */
    if (mail_is(parsed->answered, NEW_MAIL)) {
        answer_note(reply, json_incref(refusal_phrase(refusal)));
        return "refused";
    }
    g_autofree char *echo = answer_echo(parsed->typed->str);
    json_t *data = json_pack("{s:O?, s:s, s:b}", "refusal", refusal_phrase(refusal), "typed", echo,
                             "unsaid", parsed->chat->len && !reply->said);
    /* A question that was not answered clearly stays open. */
    if (refusal_is(refusal, "post.confirm_move")) {
        json_object_set(data, "move", json_object_get(parsed->answered->data, "move"));
        json_object_set(data, "held", json_object_get(parsed->answered->data, "held"));
    }
    if (refusal_is(refusal, "post.choose_move") && reply_is_on_turn(reply) &&
        reply->game->row.turn == parsed->answered->turn)
        json_object_set(data, "choices", json_object_get(parsed->answered->data, "choices"));
    if (reply->other_member)
        json_object_set_new(data, "other_member",
                            json_string(field_text(reply->other_member, "name")));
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
