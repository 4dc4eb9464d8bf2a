#include "daemon/mail/in/parsed_reply.h"

#include "daemon/base/input.h"
#include "daemon/club/game.h"
#include "daemon/mail/in/plain_answer.h"
#include "daemon/mail/parse/line_class.h"
#include "daemon/query/mail.h"
#include "engine/typed/choice.h"
#include "engine/typed/talk.h"

void parsed_reply_free(void *data)
{
    ParsedReply *parsed = data;
    mail_free(parsed->answered);
    g_string_free(parsed->typed, true);
    g_string_free(parsed->command_lines, true);
    g_array_unref(parsed->calls);
    g_string_chunk_free(parsed->call_lines);
    g_ptr_array_unref(parsed->chat);
    g_string_free(parsed->rest, true);
    g_free(parsed->move);
    g_clear_error(&parsed->misread);
    remarks_clear(&parsed->remarks);
    g_free(parsed);
}

static ParsedReply *part_for_game(const GPtrArray *parts, Id game)
{
    for (guint i = 0; game && i < parts->len; i++)
        if (((ParsedReply *)parts->pdata[i])->answered->game == game)
            return parts->pdata[i];
    return NULL;
}

/* Takes over `mail`. */
static ParsedReply *parsed_reply_new(Mail *mail)
{
    ParsedReply parsed = {mail,
                          g_string_new(NULL),
                          .calls = g_array_new(false, false, sizeof(CommandCall)),
                          .call_lines = g_string_chunk_new(0),
                          .command_lines = g_string_new(NULL),
                          .chat = g_ptr_array_new_with_free_func(g_free),
                          .rest = g_string_new(NULL)};
    return g_memdup2(&parsed, sizeof parsed);
}

/* A digest may enclose several mails of one game. A line for that game answers the first, or the
 * result, which outdates what came before it and holds the club's question. */
static void add_part(GPtrArray *parts, ReadTx *tx, Id id)
{
    g_autoptr(Mail) mail = query_mail(tx, id);
    if (!mail)
        return;
    ParsedReply *earlier = part_for_game(parts, mail->game);
    if (earlier && (earlier == parts->pdata[0] || !mail_is(mail, "result")))
        return;
    if (earlier)
        g_ptr_array_remove(parts, earlier);
    g_ptr_array_add(parts, parsed_reply_new(g_steal_pointer(&mail)));
}

static bool asks_yes_or_no(const Mail *mail)
{
    if (command_question(mail) || json_object_get(mail->data, "held"))
        return true;
    if (!mail->game)
        return mail->invitation || json_object_get(mail->data, "call");
    return field_text(mail->data, "move") || field_flag(mail->data, "resigning") ||
           mail_is(mail, "offer");
}

/* Reads a yes or a no in the member's own words. In a game they must be the whole line, and so must
 * they where the line could be another command. */
static CommandCall read_call(ParsedReply *parsed, const char *line)
{
    static const char *const COMMANDS[] = {
        [PLAIN_PLEASED] = "ok", [PLAIN_ASSENT] = "yes", [PLAIN_YES] = "yes", [PLAIN_NO] = "no"};
    const Mail *mail = parsed->answered;
    CommandCall call = command_read(line);
    if ((call.command && call.command->intent) || !asks_yes_or_no(mail))
        return call;
    PlainAnswer answer = plain_answer_read(line, mail->game);
    if (!answer.verdict || (!answer.whole && (call.command || mail->game)))
        return call;
    if (answer.verdict == PLAIN_HEDGED) {
        parsed->hedged = true;
        return (CommandCall){0};
    }
    bool weak = answer.verdict == PLAIN_ASSENT && field_flag(mail->data, "resigning");
    return (CommandCall){command_named(weak ? "ok" : COMMANDS[answer.verdict])};
}

/* A line that only starts or ends with a command's words may be a move, or a doubt about one. */
static bool may_be_prose(const CommandCall *call)
{
    return !command_is_basic(call->command) && !(call->command->flags & COMMAND_HOLDS_MOVES) &&
           (call->length || call->by_topic);
}

static void drop_prose_calls(ParsedReply *parsed)
{
    for (guint i = parsed->calls->len; i-- > 0;)
        if (may_be_prose(&g_array_index(parsed->calls, CommandCall, i)))
            g_array_remove_index(parsed->calls, i);
}

static void note_hedges(ParsedReply *parsed)
{
    const char *rest = parsed->rest->str;
    parsed->unsure =
        parsed->hedged ||
        (parsed->remarks.unplaced && (talk_has_doubt(rest) || plain_mentions("answer/but", rest)));
}

static const json_t *listed_moves(const ParsedReply *parsed)
{
    return json_object_get(parsed->answered->data, "choices");
}

static bool read_choice(ParsedReply *parsed, const char *line)
{
    int count = (int)json_array_size(listed_moves(parsed));
    int number = count ? choice_read(line, count) : 0;
    if (number)
        parsed->chosen = !parsed->chosen || parsed->chosen == number ? number : -1;
    return number;
}

static bool rest_is_taken(const ParsedReply *parsed)
{
    const GArray *calls = parsed->calls;
    return calls->len &&
           g_array_index(calls, CommandCall, calls->len - 1).command->flags & COMMAND_TAKES_REST;
}

static void read_line(ParsedReply *parsed, const char *line)
{
    g_string_append_printf(parsed->typed, "%s\n", line);
    if (rest_is_taken(parsed) || read_choice(parsed, line))
        return;
    CommandCall call = read_call(parsed, line);
    if (!call.command && !parsed->hedged)
        call = command_read_question(line);
    bool chooses = json_object_get(parsed->answered->data, "choice");
    if (!call.command || ((parsed->answered->game || chooses) && may_be_prose(&call)))
        g_string_append_printf(parsed->rest, "%s\n", line);
    if (!call.command)
        return;
    if (!call.command->intent)
        g_string_append_printf(parsed->command_lines, "%s\n", line);
    if (call.text)
        call.text = g_string_chunk_insert_len(parsed->call_lines, call.text, (gssize)call.length);
    g_array_append_val(parsed->calls, call);
    parsed->intents[call.command->intent] = true;
    if (call.command->intent == INTENT_CHAT)
        g_ptr_array_add(parsed->chat, g_strdup(call.text));
}

static bool needs_a_game(const char *line)
{
    const MailCommand *command = command_read(line).command;
    return command ? command->flags & COMMAND_NEEDS_GAME : line_may_be_instruction(line);
}

/* A line that names no game is for the answered mail's own game, or for the only game there is. */
static void sort_line(GPtrArray *parts, const char *line)
{
    ParsedReply *whole = parts->pdata[0],
                *unnamed = parts->pdata[parts->len == 2 && !whole->answered->game];
    if (rest_is_taken(unnamed)) {
        read_line(unnamed, line);
        return;
    }
    gint64 game = 0;
    const char *named = command_after_game(line, &game);
    ParsedReply *part = named ? part_for_game(parts, game) : NULL;
    if (part) {
        read_line(part, named);
        return;
    }
    const Mail *mail = unnamed->answered;
    bool asks = mail->invitation || mail_is(mail, "question") || command_question(mail);
    /* "game 12 move 5" asks to see a game, and is no move in it. */
    bool lost = named ? needs_a_game(named) && !command_read(line).command
                      : !mail->game && !asks && needs_a_game(line);
    whole->misplaced |= lost;
    read_line(lost ? whole : unnamed, line);
}

static char *names_in(const Game *game)
{
    GString *names = g_string_new(NULL);
    for (int i = 0; game && i < game->row.seats; i++)
        g_string_append_printf(names, "%s ", game->row.seat[i].name);
    return g_string_free(names, false);
}

static void ask_which(ParsedReply *parsed)
{
    refuse(&parsed->misread, REFUSED_UNREADABLE, "post.choose_move", NULL);
}

static void take_chosen_move(ParsedReply *parsed)
{
    const json_t *move =
        parsed->chosen > 0 ? json_array_get(listed_moves(parsed), parsed->chosen - 1) : NULL;
    parsed->move = g_strdup(json_string_value(move));
    if (!move)
        ask_which(parsed);
}

/* In answer to a list, "2 or 3" is not about tiles, and even "2 M51" may mean the second move. */
static void read_move(ParsedReply *parsed, const GameKind *kind, const View *view,
                      const char *names)
{
    g_auto(Reading) reading = reading_of(kind, view, parsed->rest->str, names);
    parsed->remarks = reading.remarks;
    reading.remarks = (Remarks){0};
    bool may_choose = listed_moves(parsed) && choice_is_mentioned(parsed->rest->str);
    parsed->inferred = reading.kind != READING_TAUGHT || may_choose;
    Move move = {0};
    if (may_choose && reading.kind != READING_TAUGHT)
        ask_which(parsed);
    else if (choice_single_move(kind, view, &reading, &move, &parsed->misread))
        parsed->move = move_text(kind, &move, MOVE_CANONICAL);
    else if (refusal_is(parsed->misread, "typed.no_move"))
        g_clear_error(&parsed->misread);
}

/* `general` is what a reply to a digest says outside any game's lines. It may be about any move. */
static void read_rest(ReadTx *tx, ParsedReply *parsed, const char *general)
{
    if (parsed->rest->len + strlen(general) > LONGEST_MOVE_TEXT) {
        parsed->remarks.unplaced = g_strdup("…");
        if (parsed->answered->game)
            refuse(&parsed->misread, REFUSED_TOO_LARGE, "game.text_too_long", NULL);
        return;
    }
    g_autoptr(Game) game = query_mail_game(tx, parsed->answered);
    const GameKind *kind = game ? game->kind : NULL;
    g_autofree View *view = game ? play_view(game->play, game_seat_of(game, tx->asker)) : NULL;
    g_autofree char *names = names_in(game);
    if (parsed->chosen) {
        take_chosen_move(parsed);
        typed_judge_talk(kind, parsed->rest->str, names, &parsed->remarks);
    } else {
        read_move(parsed, kind, view, names);
    }
    typed_judge_talk(kind, general, names, &parsed->remarks);
}

/* A command that says no takes back a move beside it, and so may one such as "previous move".
 * Unfinished chat may end in that move. */
static void note_doubtful_command(ParsedReply *parsed)
{
    g_auto(GStrv) lines = g_strsplit(parsed->typed->str, "\n", -1);
    bool moves = parsed->move || field_text(parsed->answered->data, "move");
    for (char **line = lines; moves && !parsed->remarks.unplaced && *line; line++) {
        const MailCommand *command = read_call(parsed, *line).command;
        Intent intent = command ? command->intent : INTENT_NONE;
        bool runs_on = command_chat(*line) && talk_is_unfinished(*line) && line[1] && *line[1] &&
                       !command_chat(line[1]);
        bool doubts = command && !command_is_basic(command) &&
                      !(command->flags & COMMAND_HOLDS_MOVES) && talk_has_doubt(*line);
        if (doubts ||
            (parsed->move && (intent == INTENT_NO || intent == INTENT_DECLINE || runs_on)))
            parsed->remarks.unplaced = g_strdup(*line);
    }
}

Id parsed_reply_digest(const Mail *mail)
{
    return mail_is(mail, "digest") ? mail->id : field_int(mail->data, "digest");
}

/* When in doubt nothing is played, for a stray line may be half of a move. */
static void drop_empty_parts(GPtrArray *parts)
{
    ParsedReply *whole = parts->pdata[0];
    for (guint i = parts->len - 1; i > 0; i--) {
        const ParsedReply *part = parts->pdata[i];
        if (whole->misplaced)
            g_string_prepend(whole->typed, part->typed->str);
        if (whole->misplaced || !part->typed->len)
            g_ptr_array_remove_index(parts, i);
    }
    if (parts->len > 1 && !whole->typed->len)
        g_ptr_array_remove_index(parts, 0);
}

GPtrArray *parse_reply_parts(ReadTx *tx, const Mail *answered, const char *typed)
{
    GPtrArray *parts = g_ptr_array_new_with_free_func(parsed_reply_free);
    add_part(parts, tx, answered->id);
    if (!parts->len)
        return parts;
    json_auto_t *enclosed = query_mail_enclosed(tx, parsed_reply_digest(answered));
    EACH_ITEM(row, enclosed)
        add_part(parts, tx, field_int(row, "id"));
    g_auto(GStrv) lines = g_strsplit(typed, "\n", -1);
    for (char **each = lines; *each; each++) {
        g_autofree char *line = input_line(*each);
        if (*line)
            sort_line(parts, line);
    }
    drop_empty_parts(parts);
    const ParsedReply *first = parts->pdata[0];
    for (guint i = 0; i < parts->len; i++) {
        ParsedReply *parsed = parts->pdata[i];
        const char *general = i && !first->answered->game ? first->rest->str : "";
        if (parsed->rest->len || parsed->chosen || *general)
            read_rest(tx, parsed, general);
        note_doubtful_command(parsed);
        note_hedges(parsed);
        if (parsed->move || parsed->misread)
            drop_prose_calls(parsed);
    }
    return parts;
}

static ParsedReply *parse_without_mail(const char *typed, const char *kind, json_t *data)
{
    Mail mail = {.kind = g_strdup(kind), .data = data};
    ParsedReply *parsed = parsed_reply_new(g_memdup2(&mail, sizeof mail));
    g_auto(GStrv) lines = g_strsplit(typed, "\n", -1);
    for (char **each = lines; *each; each++) {
        g_autofree char *line = input_line(*each);
        parsed->misplaced |= needs_a_game(line);
        if (*line)
            read_line(parsed, line);
    }
    return parsed;
}

ParsedReply *parse_commands(const char *typed, const char *kind)
{
    return parse_without_mail(typed, kind, NULL);
}

ParsedReply *parse_answer(const char *typed)
{
    ParsedReply *parsed = parse_without_mail(typed, "question", json_pack("{s:{}}", "call"));
    parsed->unsure = parsed->hedged || talk_has_doubt(parsed->rest->str);
    return parsed;
}
