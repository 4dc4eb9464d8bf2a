#include "daemon/mail/in/other_member.h"

#include "daemon/base/input.h"
#include "daemon/club/game.h"
#include "daemon/club/inbox.h"
#include "daemon/club/outbox.h"

enum { LONGEST_SHOWN_WHOLE = 600, MOST_NOTES_TO_SENDER = 5 };

static bool says_yes(const ParsedReply *parsed)
{
    return (parsed->intents[INTENT_YES] || parsed->intents[INTENT_OK]) &&
           !parsed->intents[INTENT_NO];
}

/* What a yes or a no means depends on the mail that it answers, so it is kept as the command that
 * it stands for. Returns NULL for a line that asks for nothing. */
static const char *as_command(const char *line, const Mail *answered)
{
    Intent intent = command_intent(line);
    bool yes = intent == INTENT_YES || intent == INTENT_ACCEPT;
    bool no = intent == INTENT_NO || intent == INTENT_DECLINE;
    if (!yes && !no && intent != INTENT_OK)
        return command_read(line).command ? line : NULL;
    if (answered->invitation)
        return no ? "decline" : "accept";
    if (intent == INTENT_YES && field_flag(answered->data, "resigning"))
        return "resign";
    return yes && mail_is(answered, "offer") ? "agree" : NULL;
}

static GString *commands_in(const ParsedReply *parsed, bool *resigns)
{
    GString *commands = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(parsed->typed->str, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *command = as_command(*line, parsed->answered);
        if (!command)
            continue;
        g_string_append_printf(commands, "%s\n", command);
        *resigns |= command_intent(command) == INTENT_RESIGN;
    }
    return commands;
}

static const char *move_in(const ParsedReply *parsed)
{
    if (parsed->move || parsed->misread)
        return parsed->move;
    return says_yes(parsed) ? field_text(parsed->answered->data, "move") : NULL;
}

/* The sender may believe that they have moved in their own turn. The mail is sent to an `address`,
 * so a reply to it does nothing, and it shows no game. */
static void tell_sender(const Reply *reply)
{
    WriteTx *tx = reply->tx;
    Id sender = field_int(reply->other_member, "id");
    if (club_answers_sent(tx, sender, 0, "not-yours", 0, DAY) >= MOST_NOTES_TO_SENDER)
        return;
    json_auto_t *data =
        json_pack("{s:o, s:s}", "note",
                  phrase("post.not_your_mail", "{s:s}", "name",
                         reply->game->row.seat[game_seat_of(reply->game, tx->member) - 1].name),
                  "counts_as", "not-yours");
    club_mail_queue(tx, &(Notification){sender, "note", .data = data, .answers = reply->thread,
                                        .address = field_text(reply->other_member, "email")});
}

/* Of a long reply only the commands are shown, so that the owner overlooks none. */
static json_t *held(const Reply *reply, const GString *commands, bool move_left_out)
{
    const GString *typed = reply->parsed->typed;
    g_auto(GStrv) lines = g_strsplit(
        (typed->len <= LONGEST_SHOWN_WHOLE || !commands->len ? typed : commands)->str, "\n", -1);
    g_autoptr(GString) text = g_string_new(NULL);
    for (char **line = lines; *line; line++)
        if (**line)
            g_string_append_printf(text, "%s%s", text->len ? " / " : "", *line);
    return json_pack("{s:s, s:s, s:s, s:b}", "name", field_text(reply->other_member, "name"),
                     "text", text->str, "lines", commands->str, "move_left_out", move_left_out);
}

const char *other_member_ask(const Reply *reply)
{
    const ParsedReply *parsed = reply->parsed;
    bool resigns = false, tries_move = reply->game && (move_in(parsed) || parsed->misread);
    bool in_turn =
        reply->game && reply_is_on_turn(reply) && reply->game->row.turn == parsed->answered->turn;
    const char *move = in_turn ? move_in(parsed) : NULL;
    g_autoptr(GString) commands = commands_in(parsed, &resigns);
    if (tries_move && !in_turn && game_seat_of(reply->game, field_int(reply->other_member, "id")))
        tell_sender(reply);
    if (commands->len > LONGEST_MOVE_TEXT)
        answer_no(reply, "game.text_too_long");
    else if (move)
        answer_with_table(
            reply, "preview",
            json_pack("{s:s, s:o}", "move", move, "held", held(reply, commands, false)));
    else if (commands->len)
        answer_plainly(reply, "note",
                       json_pack("{s:o, s:o, s:b}", "note", phrase("post.confirm_held", NULL),
                                 "held", held(reply, commands, tries_move), "resigning",
                                 resigns && reply->game));
    else if (parsed->misread && in_turn)
        answer_refusal(reply, parsed->misread);
    return "other-member";
}

char *other_member_confirmed(const ParsedReply *parsed)
{
    const json_t *data = parsed->answered->data;
    const char *commands = field_text(json_object_get(data, "held"), "lines");
    if (!commands || !says_yes(parsed) || parsed->move || parsed->misread ||
        (field_flag(data, "resigning") && !parsed->intents[INTENT_YES]))
        return NULL;
    /* The yes itself stays only where it is needed to play the move. */
    GString *text = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(parsed->typed->str, "\n", -1);
    for (char **line = lines; *line; line++) {
        Intent intent = command_intent(*line);
        if (field_text(data, "move") || (intent != INTENT_YES && intent != INTENT_OK))
            g_string_append_printf(text, "%s\n", *line);
    }
    return g_string_free(g_string_append(text, commands), false);
}

const char *other_member_declined(const Reply *reply)
{
    const Mail *answered = reply->parsed->answered;
    if (!answered->invitation || !json_object_get(answered->data, "held") ||
        !reply_has(reply, INTENT_NO))
        return NULL;
    answer_note(reply, phrase("post.held_dropped", NULL));
    return "answered";
}
