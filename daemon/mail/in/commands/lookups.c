/* The commands that only show something. Each works out what is asked for, and queues a mail that
 * daemon/mail/out/lookup.h fills in. */
#include "daemon/base/input.h"
#include "daemon/mail/in/archive_search.h"
#include "daemon/mail/in/choose.h"
#include "daemon/mail/in/typed_terms.h"
#include "daemon/mail/in/wording.h"
#include "daemon/mail/out/lookup.h"
#include "daemon/query/ladder.h"
#include "daemon/query/tournament.h"
#include "engine/typed/lexicon.h"

enum { LONGEST_NAME = 5, TOURNAMENTS_BY_NAME = 50 };

/* Takes over `asked`. Only the list of moves belongs to the reply's game, so a reply to the picture
 * of another game never plays a move. */
static const char *look_up(const Reply *reply, json_t *asked)
{
    bool in_game = g_str_equal(field_text(asked, "topic"), "moves");
    (in_game ? answer_with_table : answer_aside)(reply, "lookup",
                                                 json_pack("{s:o}", "asked", asked));
    return "answered";
}

/* For a command that has the name of its topic, and no argument. */
static const char *show(const Reply *reply, const CommandCall *call)
{
    return look_up(reply, json_pack("{s:s}", "topic", call->command->name));
}

static const char *show_moves(const Reply *reply, const CommandCall *call)
{
    return reply->game ? show(reply, call) : answer_no(reply, "post.no_game");
}

/* The text from its first word that is not in [lookup/of]. */
static const char *after_preposition(const char *text)
{
    g_autoptr(GArray) words = typed_line_words(text);
    for (guint i = 0; i < words->len; i++)
        if (!lexicon_has("lookup/of", g_array_index(words, TypedWord, i).text))
            return g_array_index(words, TypedWord, i).start;
    return "";
}

static bool may_be_name(const char *text)
{
    g_autoptr(GArray) words = typed_line_words(after_preposition(text));
    return words->len <= LONGEST_NAME;
}

/* "Who is top of the ladder?" names no member. */
static bool may_be_member(const char *text)
{
    return may_be_name(text) && !wording_has(text, "noun/ladder") &&
           !wording_has(text, "noun/tournament");
}

static const char *show_profile(const Reply *reply, const CommandCall *call)
{
    g_autoptr(GError) refusal = NULL;
    const char *name = after_preposition(call->text);
    Id member = *name ? choose_member(reply, call, name, &refusal) : reply->tx->member;
    if (!member)
        return answer_refusal(reply, refusal);
    return look_up(reply,
                   json_pack("{s:s, s:I}", "topic", "profile", "member", (json_int_t)member));
}

/* Ladders and tournaments in one list to choose from, the tournaments with negative ids. */
static json_t *contests(const Reply *reply)
{
    ReadTx tx = write_as_read(reply->tx);
    json_t *all = query_ladders(&tx, NULL);
    json_auto_t *tournaments = query_tournaments(&tx, NULL, 0, TOURNAMENTS_BY_NAME);
    EACH_ITEM(tournament, tournaments)
        json_array_append_new(all, json_pack("{s:I, s:s}", "id",
                                             (json_int_t)-field_int(tournament, "id"), "name",
                                             field_text(tournament, "name")));
    return all;
}

/* Words that name no contest, as in "the standings of the club", get all the standings. With
 * no words, the answer to a tournament's mail is about that tournament. */
static const char *show_standings(const Reply *reply, const CommandCall *call)
{
    const char *name = after_preposition(call->text);
    const Mail *mail = reply->parsed->answered;
    if (!*name && mail && g_str_has_prefix(mail->kind, "tournament-"))
        return look_up(reply, json_pack("{s:s, s:I}", "topic", "standings", "tournament",
                                        (json_int_t)field_int(mail->data, "id")));
    json_auto_t *all = *name ? contests(reply) : NULL;
    json_auto_t *fitting = choose_fitting(name, all);
    if (!json_array_size(fitting))
        return show(reply, call);
    g_autoptr(GError) refusal = NULL;
    Id id = choose_one(call, name, fitting, "choose.too_many", &refusal);
    if (!id)
        return answer_refusal(reply, refusal);
    return look_up(reply, json_pack("{s:s, s:I}", "topic", "standings",
                                    id > 0 ? "ladder" : "tournament", (json_int_t)ABS(id)));
}

static bool is_number_or_empty(const char *text)
{
    return !*text || input_count(text);
}

static const char *show_matches(const Reply *reply, const CommandCall *call)
{
    return look_up(reply, json_pack("{s:s, s:I}", "topic", "matches", "match",
                                    (json_int_t)input_count(call->text)));
}

static const char *show_rules(const Reply *reply, const CommandCall *call)
{
    g_auto(TypedTerms) terms = typed_terms_read(after_preposition(call->text));
    const GameKind *kind = !terms.kind && reply->game ? reply->game->kind : terms.kind;
    return look_up(reply,
                   json_pack("{s:s, s:s?}", "topic", "rules", "game", kind ? kind->name : NULL));
}

/* A variant's name stands for its game. */
static bool is_game_or_empty(const char *text)
{
    const char *name = after_preposition(text);
    g_auto(TypedTerms) terms = typed_terms_read(name);
    return !*name || (terms.kind && !terms.names->len);
}

/* "12", "12 at move 5" or "12 from the start". Without a move it is the last one. */
static bool read_moment(const char *text, Id *game, gint64 *move)
{
    g_autoptr(GArray) words = typed_line_words(text);
    *game = words->len ? input_count(g_array_index(words, TypedWord, 0).text) : 0;
    *move = G_MAXINT;
    if (words->len <= 1)
        return *game != 0;
    const char *last = g_array_index(words, TypedWord, words->len - 1).text;
    *move = input_count(last);
    return *game && lexicon_match("lookup/at move", words, 1) == words->len - 2 && words->len > 2 &&
           (*move || lexicon_has("lookup/start", last));
}

static bool is_moment(const char *text)
{
    Id game = 0;
    gint64 move = 0;
    return !*text || read_moment(text, &game, &move);
}

/* The move is stored, so that the mail stays the same while the game goes on. */
static const char *show_moment(const Reply *reply, Id game, gint64 move)
{
    ReadTx tx = write_as_read(reply->tx);
    g_autoptr(GError) refusal = NULL;
    g_autoptr(GameView) game_view = game_view_load_at(&tx, game, 0, &refusal);
    if (!game_view)
        return answer_refusal(reply, refusal);
    return look_up(reply, json_pack("{s:s, s:I, s:i}", "topic", "game", "game", (json_int_t)game,
                                    "move", (int)CLAMP(move, 0, game_view_length(game_view))));
}

static const char *show_game(const Reply *reply, const CommandCall *call)
{
    Id game = 0;
    gint64 move = G_MAXINT;
    if (read_moment(call->text, &game, &move))
        return show_moment(reply, game, move);
    return reply->game ? show_moment(reply, reply->game->row.id, G_MAXINT)
                       : answer_no(reply, "lookup.which_game");
}

static const char *show_archive(const Reply *reply, const CommandCall *call)
{
    g_autoptr(GError) refusal = NULL;
    ReadTx tx = write_as_read(reply->tx);
    json_auto_t *asked = archive_search_read(reply, call, &refusal);
    json_auto_t *page = asked ? lookup_archive(&tx, asked, &refusal) : NULL;
    if (!page)
        return answer_refusal(reply, refusal);
    /* Games that end later are left out, so that "more" goes on where this page ended. */
    const json_t *newest = json_array_get(json_object_get(page, "results"), 0);
    if (newest)
        json_object_set_new(asked, "before",
                            json_sprintf("%" G_GINT64_FORMAT "-%" G_GINT64_FORMAT,
                                         field_int(newest, "ended"), field_int(newest, "id") + 1));
    return look_up(reply, json_incref(asked));
}

/* A page of the archive starts after the last game of the page before it. */
static const char *show_older_games(const Reply *reply, const json_t *earlier)
{
    ReadTx tx = write_as_read(reply->tx);
    json_auto_t *page = lookup_archive(&tx, earlier, NULL);
    if (!field_text(page, "before")) {
        answer_note(reply, phrase("lookup.no_more", NULL));
        return "answered";
    }
    json_t *asked = json_deep_copy(earlier);
    json_object_set(asked, "before", json_object_get(page, "before"));
    return look_up(reply, asked);
}

/* Goes a page or a move on or back from the answered mail, if that was a lookup. */
static const char *step(const Reply *reply, int by)
{
    const json_t *earlier = json_object_get(reply->parsed->answered->data, "asked");
    const char *topic = field_text(earlier, "topic");
    if (!topic)
        return NULL;
    if (g_str_equal(topic, "game"))
        return show_moment(reply, field_int(earlier, "game"), field_int(earlier, "move") + by);
    if (g_str_equal(topic, "archive") && by > 0)
        return show_older_games(reply, earlier);
    json_t *asked = json_deep_copy(earlier);
    json_object_set_new(asked, "page", json_integer(MAX(field_int(earlier, "page") + by, 0)));
    return look_up(reply, asked);
}

static const char *show_next(const Reply *reply, const CommandCall *call)
{
    return step(reply, 1);
}

static const char *show_previous(const Reply *reply, const CommandCall *call)
{
    return step(reply, -1);
}

#define SHOWS .flags = COMMAND_HARMLESS
#define SHOWS_REST(check) SHOWS, .argument = ARGUMENT_REST, .takes = (check)

static const MailCommand COMMANDS[] = {
    {"moves", show_moves, .flags = COMMAND_HARMLESS | COMMAND_NEEDS_GAME,
     .routes = "GET /api/games/#/legal", .listed_under = "basic"},
    {"rules", show_rules, SHOWS_REST(is_game_or_empty), .routes = "GET /rules, GET /rules/*",
     .listed_under = "basic"},
    {"standings", show_standings, SHOWS_REST(may_be_name),
     .routes = "GET /ladders/#, GET /tournaments/#, GET /ladders/#/projector, "
               "GET /tournaments/#/projector",
     .listed_under = "contests"},
    {"ladders", show, SHOWS, .routes = "GET /ladders", .listed_under = "contests"},
    {"opponents", show, SHOWS, .listed_under = "contests"},
    {"tournaments", show, SHOWS, .routes = "GET /tournaments", .listed_under = "contests"},
    {"matches", show_matches, SHOWS_REST(is_number_or_empty), .routes = "GET /matches/#",
     .listed_under = "contests"},
    {"offers", show, SHOWS, .routes = "GET /offers", .listed_under = "friendlies"},
    {"invitations", show, SHOWS,
     .routes = "GET /api/invitations, GET /invitations/#, GET /api/table-results, GET /results/#",
     .listed_under = "friendlies"},
    {"settings", show, SHOWS, .routes = "GET /account, GET /account/mail, GET /account/leave",
     .listed_under = "account"},
    {"members", show, SHOWS, .routes = "GET /members"},
    {"profile", show_profile, SHOWS_REST(may_be_member), .routes = "GET /members/*"},
    {"ratings", show, SHOWS},
    {"records", show, SHOWS, .routes = "GET /api/archive/records"},
    {"announcements", show, SHOWS, .routes = "GET /announcements"},
    {"about", show, SHOWS, .routes = "GET /about"},
    {"archive", show_archive, SHOWS, .matches = archive_search_is_line,
     .routes = "GET /archive, GET /api/archive, GET /api/games"},
    {"replay", show_game, SHOWS_REST(is_moment),
     .routes = "GET /games/#/replay, GET /api/games/#/events, GET /api/games/#/note"},
    {"more", show_next, SHOWS},
    {"previous", show_previous, SHOWS},
    {0},
};

const MailSubject LOOKUP_MAIL = {"club", COMMANDS};
