/* Leaving, showing and removing advance moves: "in advance: if turn Y3 then step P2 north". */
#include "daemon/club/advance.h"
#include "daemon/club/game.h"
#include "daemon/mail/in/answer.h"
#include "daemon/mail/in/wording.h"
#include "daemon/model/advance.h"
#include "daemon/query/advance.h"
#include "engine/typed/lexicon.h"

enum { LONGEST_LINE = 2000 };

/* The moves after the command's words. Semicolons, arrows, "if" and "then" stand between them. */
static json_t *typed_moves(const char *line)
{
    static GRegex *between; /* lexicon_regex takes ">" as its own, so that is written \x3e */
    if (g_once_init_enter(&between))
        g_once_init_leave(
            &between, lexicon_regex("[,.]? *(?:[-=]+\\x3e|→|\\b(?:<advance/between>)\\b)[,:]?"));
    const char *rest = strlen(line) <= LONGEST_LINE ? wording_after(line, "command/advance") : NULL;
    g_autofree char *text =
        rest ? g_regex_replace_literal(between, rest + strspn(rest, " :,"), -1, 0, ";", 0, NULL)
             : NULL;
    return advance_split(text ? text : "");
}

/* Every move names a piece or a square, so "in advance, thank you" is not this command. */
static bool is_advance(const char *line)
{
    json_auto_t *moves = typed_moves(line);
    return json_array_size(moves) && strpbrk(line, "0123456789");
}

static bool check_game(const Reply *reply, GError **error)
{
    return reply->game || refuse(error, REFUSED_UNREADABLE, "post.no_game", NULL);
}

/* One sentence for each line, in the member's language. */
static json_t *lines_in_words(const Reply *reply, const Game *game, const json_t *lines)
{
    g_autoptr(GString) text = g_string_new(NULL);
    EACH_ITEM(line, lines) {
        json_auto_t *moves =
            advance_describe_line(game, game_seat_of(game, reply->tx->member), line);
        EACH_ITEM(move, moves) {
            const char *code = !move_index ? (line_index ? "advance.or_if" : "advance.if")
                               : field_flag(move, "mine") ? "advance.then"
                                                          : "advance.if_next";
            json_auto_t *step = wording_phrase(code, move);
            g_autofree char *words = wording_say(reply, step);
            g_string_append_printf(text, "%s%s", text->len ? " " : "", words);
        }
    }
    return json_string(text->str);
}

/* The phrase that tells all the member's lines in a game. */
static json_t *tell_lines(const Reply *reply, const Game *game, GError **error)
{
    ReadTx read = write_as_read(reply->tx);
    g_autoptr(GameView) view = game_view_load(&read, game->row.id, error);
    json_auto_t *own = view ? game_view_advance_moves(view, error) : NULL;
    const json_t *lines = json_object_get(own, "lines");
    return own ? phrase(json_array_size(lines) ? "advance.yours" : "advance.none", "{s:I, s:o}",
                        "id", (json_int_t)game->row.id, "lines",
                        lines_in_words(reply, view->game, lines))
               : NULL;
}

static void name_turn(const Reply *reply, json_t *values)
{
    const GameRow *row = &reply->game->row;
    json_object_update_new(values,
                           json_pack("{s:I, s:i}", "id", (json_int_t)row->id, "turn", row->turn));
}

/* A reply may hold several lines, and they are asked about together. */
static json_t *ask_add(const Reply *reply, const CommandCall *call, json_t *values, GError **error)
{
    if (!check_game(reply, error))
        return NULL;
    json_auto_t *typed = json_array();
    EACH_OF(CommandCall, each, reply->parsed->calls)
        if (each->command == call->command)
            json_array_append_new(typed, typed_moves(each->text));
    const Game *game = reply->game;
    json_auto_t *lines = club_advance_moves_read(reply->tx, game, game->row.turn, typed, error);
    if (!lines)
        return NULL;
    name_turn(reply, values);
    json_object_set(values, "lines", lines);
    return phrase("advance.ask", "{s:I, s:o}", "id", (json_int_t)game->row.id, "lines",
                  lines_in_words(reply, game, lines));
}

static json_t *add(const Reply *reply, const json_t *values, GError **error)
{
    g_autoptr(Game) game = club_own_game(reply->tx, field_int(values, "id"), error);
    return game && club_advance_moves_add(reply->tx, game, (int)field_int(values, "turn"),
                                          json_object_get(values, "lines"), error)
               ? tell_lines(reply, game, error)
               : NULL;
}

static const char *show(const Reply *reply, const CommandCall *call)
{
    g_autoptr(GError) refusal = NULL;
    json_t *told = check_game(reply, &refusal) ? tell_lines(reply, reply->game, &refusal) : NULL;
    if (!told)
        return answer_refusal(reply, refusal);
    answer_note(reply, told);
    return "answered";
}

/* This waits for no yes, since the opponent may move meanwhile. */
static const char *remove_all(const Reply *reply, const CommandCall *call)
{
    g_autoptr(GError) refusal = NULL;
    if (!check_game(reply, &refusal) ||
        !club_advance_moves_set(reply->tx, reply->game, reply->game->row.turn, NULL, &refusal))
        return answer_refusal(reply, refusal);
    answer_note(reply, phrase("advance.none", "{s:I}", "id", (json_int_t)reply->game->row.id));
    return "done";
}

static const MailCommand COMMANDS[] = {
    {"drop-advance", remove_all, .flags = COMMAND_NEEDS_GAME, .routes = "POST /games/#/plan/remove",
     .listed_under = "basic"},
    {"advance", .matches = is_advance, .flags = COMMAND_NEEDS_GAME | COMMAND_HOLDS_MOVES,
     .resolve = ask_add, .act = add, .routes = "POST /api/games/#/plan, POST /games/#/plan/add",
     .listed_under = "basic"},
    {"my-advance", show, .flags = COMMAND_NEEDS_GAME | COMMAND_HARMLESS,
     .routes = "GET /api/games/#/plan", .listed_under = "basic"},
    {0},
};

const MailSubject ADVANCE_MAIL = {"advance", COMMANDS};
