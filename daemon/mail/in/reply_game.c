#include "daemon/mail/in/reply_game.h"

#include "daemon/club/game.h"
#include "daemon/club/inbox.h"
#include "daemon/club/mail.h"
#include "daemon/club/outbox.h"
#include "daemon/mail/parse/typed.h"

enum { MOST_CHAT_LINES = 20 };

static bool is_late(const Reply *reply)
{
    return !reply_is_on_turn(reply) || reply->game->row.turn != reply->parsed->answered->turn;
}

static bool wants_receipts(const Reply *reply)
{
    return club_mail_preferences(reply->tx).receipts;
}

/* Whether they said this line since the answered mail, as in a reply that is sent again. */
static bool was_said(const Reply *reply, const char *text)
{
    return club_has_said(reply->tx, reply->game->row.id, reply->parsed->answered->events, text);
}

static bool all_was_said(const Reply *reply)
{
    const GPtrArray *chat = reply->parsed->chat;
    for (guint i = 0; i < MIN(chat->len, MOST_CHAT_LINES); i++)
        if (!was_said(reply, chat->pdata[i]))
            return false;
    return chat->len <= MOST_CHAT_LINES;
}

static bool say_all(Reply *reply, GError **error)
{
    const GPtrArray *chat = reply->parsed->chat;
    if (chat->len > MOST_CHAT_LINES)
        return refuse(error, REFUSED_BY_RULES, "post.much_chat", "{s:i}", "most", MOST_CHAT_LINES);
    write_part_begin(reply->tx);
    bool said = true;
    for (guint i = 0; said && i < chat->len; i++)
        said = was_said(reply, chat->pdata[i]) ||
               club_say(reply->tx, reply->game, chat->pdata[i], error);
    reply->said = write_part_end(reply->tx, said);
    return said;
}

/* A question that stood beside the move, in this reply or in the one that it confirms. */
static const char *unsaid_question(const Reply *reply)
{
    const char *question = reply->parsed->remarks.question;
    return question ? question : field_text(reply->parsed->answered->data, "question");
}

static void send_receipt(const Reply *reply, guint played)
{
    const GameEvent *done = game_event(reply->game, played);
    json_auto_t *data = json_pack("{s:o, s:i, s:s*}", "played",
                                  reply->game->kind->name_move(&done->event.move, MOVE_CANONICAL),
                                  "points", done->points, "question", unsaid_question(reply));
    club_mail_queue(reply->tx, &(Notification){reply->tx->member, "receipt", reply->game,
                                               done->turn, .data = data, .answers = reply->thread});
}

/* An action that is refused halfway leaves its Game changed, so that is loaded again. */
static const char *refuse_and_reload(Reply *reply, const GError *refusal)
{
    g_autoptr(Game) game = club_reload_game(reply->tx, reply->game);
    Reply again = *reply;
    again.game = game;
    return answer_refusal(&again, refusal);
}

/* After an answer that was left in advance, the next turn mail or the result is on its way at once,
 * and stands for the receipt. */
static bool other_mail_follows(const Reply *reply, guint played)
{
    const Game *game = reply->game;
    return played + 1 < game->events->len && !game_event(game, played + 1)->forced &&
           (game->row.ending || reply_is_on_turn(reply)) &&
           club_mail_preferences(reply->tx).frequency == PREFER_TURN;
}

static const char *play(Reply *reply, const char *move)
{
    g_autoptr(GError) refusal = NULL;
    guint before = reply->game->events->len;
    write_part_begin(reply->tx);
    if (!write_part_end(reply->tx, club_play(reply->tx, reply->game, reply->parsed->answered->turn,
                                             move, &refusal)))
        return refuse_and_reload(reply, refusal);
    if (reply->game->events->len == before)
        return reply->said ? "repeat" : answer_no(reply, "post.played_already");
    if ((wants_receipts(reply) && !other_mail_follows(reply, before)) || unsaid_question(reply))
        send_receipt(reply, before);
    return "played";
}

static const char *previewed_move(const Reply *reply)
{
    return field_text(reply->parsed->answered->data, "move");
}

static bool lists_moves(const Reply *reply)
{
    return json_object_get(reply->parsed->answered->data, "choices");
}

static bool asks_to_resign(const Reply *reply)
{
    const Mail *answered = reply->parsed->answered;
    return field_flag(answered->data, "resigning") && answered->events >= reply_own_events(reply);
}

/* "yes" beside another move than the previewed one may mean that move, or both. */
static bool is_certain(const Reply *reply, const char *move)
{
    if (reply->parsed->remarks.unplaced)
        return false;
    bool previewed = g_strcmp0(move, previewed_move(reply)) == 0;
    if (reply->parsed->move && reply->parsed->inferred)
        return previewed && reply_has(reply, INTENT_YES);
    if (previewed || reply->parsed->chosen)
        return true;
    return !club_mail_preferences(reply->tx).confirm &&
           !(previewed_move(reply) && reply_has(reply, INTENT_YES));
}

static const char *list_fits(const Reply *reply)
{
    json_t *choices = json_array();
    EACH_ITEM(fit, json_object_get(refusal_phrase(reply->parsed->misread), "fits"))
        json_array_append(choices, json_object_get(fit, "move"));
    answer_with_table(
        reply, "preview",
        json_pack("{s:o, s:s*}", "choices", choices, "question", unsaid_question(reply)));
    return "previewed";
}

static const char *try_move(Reply *reply, const char *move)
{
    g_autoptr(GError) refusal = NULL;
    if (is_late(reply)) {
        reply->said = all_was_said(reply); /* a late reply changes nothing, not even the chat */
        return play(reply, move ? move : "");
    }
    if (reply_has(reply, INTENT_RESIGN) || reply_has(reply, INTENT_AGREE))
        return answer_no(reply, "post.one_thing");
    /* Chat goes first, so that the opponent's turn mail has it. */
    if (!say_all(reply, &refusal))
        return answer_refusal(reply, refusal);
    const ParsedReply *parsed = reply->parsed;
    if (!move)
        return refusal_is(parsed->misread, "typed.few_fit")
                   ? list_fits(reply)
                   : answer_refusal(reply, parsed->misread);
    if (is_certain(reply, move))
        return play(reply, move);
    answer_with_table(reply, "preview",
                      json_pack("{s:s, s:b, s:s*, s:s*}", "move", move, "inferred",
                                parsed->move && parsed->inferred, "unplaced",
                                parsed->remarks.unplaced, "question", unsaid_question(reply)));
    return "previewed";
}

static const char *carry_out(Reply *reply, bool (*action)(WriteTx *, Game *, GError **),
                             const char *outcome, const char *note)
{
    g_autoptr(GError) refusal = NULL;
    write_part_begin(reply->tx);
    if (!write_part_end(reply->tx, action(reply->tx, reply->game, &refusal)))
        return refuse_and_reload(reply, refusal);
    if (!reply->game->row.ending) /* or else the result is on its way */
        answer_note(reply, phrase(note, NULL));
    return outcome;
}

static const char *resign(Reply *reply)
{
    const GameRow *row = &reply->game->row;
    if ((asks_to_resign(reply) && !reply->parsed->remarks.unplaced) || row->ending ||
        row->seat[game_seat_of(reply->game, reply->tx->member) - 1].gone)
        return carry_out(reply, club_resign, "resigned", "post.resigned");
    answer_plainly(reply, "resign", json_pack("{s:b}", "resigning", true));
    return "asked";
}

/* What is counted must be the position that they saw. */
static const char *agree(Reply *reply)
{
    const Game *game = reply->game;
    if (reply->parsed->remarks.unplaced)
        return answer_no(reply, "typed.confirm_agree");
    if (game->kind->traits & GAME_ENDS_BY_AGREEMENT && !game->row.ending &&
        (int)game->events->len != reply->parsed->answered->events)
        return answer_no(reply, "post.moved_on");
    return carry_out(reply, club_agree, "agreed", "post.offered");
}

static const char *play_on(Reply *reply)
{
    const GameRow *row = &reply->game->row;
    bool offered = false;
    for (int i = 0; i < row->seats; i++)
        offered |= row->seat[i].agrees;
    return carry_out(reply, club_play_on, "answered", offered ? "post.offer_gone" : "post.goes_on");
}

/* Such a line may have been joined to a move on the next line, which then was not played. */
static bool has_wrapped_chat(const Reply *reply)
{
    const GPtrArray *chat = reply->parsed->chat;
    for (guint i = 0; i < chat->len; i++)
        if (strlen(chat->pdata[i]) + strlen("say ") > UNWRAP_NARROWEST)
            return true;
    return false;
}

static const char *say_only(const Reply *reply, bool fresh)
{
    if (fresh && !is_late(reply) &&
        (wants_receipts(reply) || reply->parsed->remarks.unplaced || has_wrapped_chat(reply)))
        answer_note(reply, phrase("post.said", NULL));
    return fresh ? "said" : "repeat";
}

static const char *without_a_move(Reply *reply)
{
    const Mail *answered = reply->parsed->answered;
    bool yes = reply_has(reply, INTENT_YES), no = reply_has(reply, INTENT_NO);
    bool resigning = field_flag(answered->data, "resigning"), offer = mail_is(answered, "offer");
    bool resigns = reply_has(reply, INTENT_RESIGN) || (resigning && yes);
    bool agrees =
        reply_has(reply, INTENT_AGREE) || (offer && (yes || reply_has(reply, INTENT_ACCEPT)));
    bool plays_on =
        reply_has(reply, INTENT_PLAY_ON) || (offer && (no || reply_has(reply, INTENT_DECLINE)));
    if (resigns + agrees + (no || plays_on) > 1)
        return answer_no(reply, "post.one_thing");
    if (plays_on)
        return play_on(reply);
    if (resigns || agrees)
        return resigns ? resign(reply) : agree(reply);
    if (!(no || reply_has(reply, INTENT_DECLINE)) ||
        !(resigning || previewed_move(reply) || lists_moves(reply)))
        return NULL;
    answer_note(reply, phrase(resigning ? "post.goes_on" : "post.not_played", NULL));
    return "answered";
}

static const char *chosen_move(const Reply *reply)
{
    bool confirmed = (reply_has(reply, INTENT_YES) || reply_has(reply, INTENT_OK)) &&
                     !reply_has(reply, INTENT_NO) && !reply->parsed->misread;
    return reply->parsed->move ? reply->parsed->move : confirmed ? previewed_move(reply) : NULL;
}

const char *reply_in_game(Reply *reply)
{
    const ParsedReply *parsed = reply->parsed;
    bool only_long = refusal_is(parsed->misread, "game.text_too_long") && is_late(reply);
    if (chosen_move(reply) || (parsed->misread && !only_long))
        return try_move(reply, chosen_move(reply));
    g_autoptr(GError) refusal = NULL;
    bool fresh = !all_was_said(reply);
    if (!say_all(reply, &refusal))
        return answer_refusal(reply, refusal);
    const char *outcome = without_a_move(reply);
    if (!outcome && reply_has(reply, INTENT_BOARD)) {
        answer_with_table(reply, "board", NULL);
        outcome = "answered";
    }
    return outcome || !parsed->chat->len ? outcome : say_only(reply, fresh);
}

const char *reply_chat_in_game(Reply *reply)
{
    g_autoptr(GError) refusal = NULL;
    if (!reply->parsed->chat->len)
        return NULL;
    return say_all(reply, &refusal) ? "said" : answer_refusal(reply, refusal);
}

const char *reply_in_game_unclear(const Reply *reply)
{
    static const char *const ASK_FOR_A_MOVE[] = {"turn", "reminder", "refused", "board", NULL};
    if (asks_to_resign(reply) && !reply->game->row.ending)
        return answer_no(reply, "post.confirm_resign");
    if (is_late(reply))
        return "nothing";
    if (previewed_move(reply))
        return answer_no(reply, "post.confirm_move");
    if (lists_moves(reply))
        return answer_no(reply, "post.choose_move");
    return g_strv_contains(ASK_FOR_A_MOVE, reply->parsed->answered->kind)
               ? answer_no(reply, "typed.no_move")
               : "nothing";
}
