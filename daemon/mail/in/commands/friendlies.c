/* Invitations, open offers and rematches, and what a player does beside a game. */
#include "daemon/club/bot.h"
#include "daemon/club/clock.h"
#include "daemon/club/game.h"
#include "daemon/club/invitation.h"
#include "daemon/mail/in/typed_terms.h"
#include "daemon/mail/in/wording.h"
#include "daemon/query/fields.h"
#include "daemon/query/game_json.h"
#include "daemon/query/home.h"
#include "daemon/query/invitation.h"
#include "daemon/query/member.h"
#include "daemon/query/plan.h"

enum { MOST_OFFERS = 100 };

static char *invitation_in(const char *line)
{
    char *text = wording_argument(line, "command/invite");
    text = text ? text : wording_argument(line, "invite/play");
    /* In Dutch the verb may stand in the middle. It is then one of the fillers among the terms. */
    return text                                    ? text
           : wording_has(line, "invite/play/last") ? command_without_courtesies(line)
                                                   : NULL;
}

/* "Play" also starts a move, so it takes the name of a game or the word "computer". */
static bool is_invitation(const char *line)
{
    g_autofree char *text = invitation_in(line);
    g_autofree char *invited = text ? wording_argument(line, "command/invite") : NULL;
    g_auto(TypedTerms) terms = typed_terms_read(text ? text : "");
    for (guint i = 0; i < terms.names->len; i++)
        if (!invited && (terms.has_prose || strpbrk(terms.names->pdata[i], "0123456789")))
            return false;
    bool names_game = terms.kind && (terms.has_with || !json_object_size(terms.options));
    return invited ? terms.names->len || terms.any_bot
                   : names_game || (terms.has_with && (terms.any_bot || terms.games > 1));
}

static bool is_offer(const char *line)
{
    g_autofree char *text = wording_argument(line, "command/offer");
    g_auto(TypedTerms) terms = typed_terms_read(text ? text : "");
    return text && !terms.names->len && !terms.any_bot;
}

/* Keeps the terms in `values`, also in words. Returns the game. */
static const GameKind *keep_terms(const Reply *reply, const CommandCall *call,
                                  const TypedTerms *terms, json_t *values, GError **error)
{
    const GameKind *kind = terms->kind ? terms->kind : wording_choose_game(reply, call, error);
    GamePlan plan = {kind ? kind->name : NULL, terms->options, 2, .clock = terms->clock};
    if (!kind || !plan_check_unseeded(&plan, error))
        return NULL;
    ReadTx read = write_as_read(reply->tx);
    json_object_update_new(values, query_plan_terms(&read, &plan));
    json_object_set_new(values, "games", json_integer(terms->games));
    json_object_set_new(values, "on_points", json_boolean(terms->on_points));
    return kind;
}

/* "a match of 4 games of …", with the options and the clock as sentences of their own. */
static json_t *plan_question(const char *code, const json_t *values)
{
    json_t *question = wording_phrase(code, values), *lines = json_array();
    if (field_int(values, "games") > 1)
        json_object_set_new(question, "title", wording_phrase("ask.match", values));
    if (field_flag(values, "on_points"))
        json_array_append_new(lines, phrase("match.on_points", NULL));
    EACH_ITEM(choice, json_object_get(values, "choices"))
        json_array_append_new(lines, wording_phrase("ask.option", choice));
    json_array_append_new(lines, wording_phrase("ask.clock", values));
    json_object_set_new(question, "details", lines);
    return question;
}

/* "The computer" is the bot of middle strength, or the weaker of the middle two. */
static const char *usual_bot(const GameKind *kind)
{
    size_t count = 0;
    while (kind->bots && kind->bots[count].name)
        count++;
    return count ? kind->bots[(count - 1) / 2].name : "";
}

static bool add_guest(const Reply *reply, Id guest, json_t *values)
{
    ReadTx read = write_as_read(reply->tx);
    json_array_append_new(json_object_get(values, "guests"), json_integer(guest));
    json_array_append_new(json_object_get(values, "names"), query_name_json(&read, guest));
    return guest != 0;
}

static json_t *ask_invite(const Reply *reply, const CommandCall *call, json_t *values,
                          GError **error)
{
    g_autofree char *text = invitation_in(call->text);
    g_auto(TypedTerms) terms = typed_terms_read(text ? text : "");
    if (!terms.names->len && !terms.any_bot) {
        refuse(error, REFUSED_UNREADABLE, "ask.with_whom", NULL);
        return NULL;
    }
    const GameKind *kind = keep_terms(reply, call, &terms, values, error);
    json_object_update_new(values, json_pack("{s:[], s:[]}", "guests", "names"));
    for (guint i = 0; kind && i < terms.names->len; i++) {
        Id guest = club_player_named(reply->tx, kind->name, terms.names->pdata[i], NULL);
        guest = guest ? guest : choose_member(reply, call, terms.names->pdata[i], error);
        if (!add_guest(reply, guest, values))
            return NULL;
    }
    if (!kind || (terms.any_bot &&
                  !add_guest(reply,
                             club_bot_member(reply->tx, kind,
                                             terms.bot ? terms.bot : usual_bot(kind), error),
                             values)))
        return NULL;
    size_t guests = json_array_size(json_object_get(values, "guests"));
    json_object_set_new(values, "seats", json_integer(1 + (json_int_t)guests));
    return plan_question(terms.names->len ? "ask.invite" : "ask.play_bot", values);
}

static json_t *ask_offer(const Reply *reply, const CommandCall *call, json_t *values,
                         GError **error)
{
    g_autofree char *text = wording_argument(call->text, "command/offer");
    g_auto(TypedTerms) terms = typed_terms_read(text);
    json_object_set_new(values, "seats", json_integer(terms.seats ? terms.seats : 2));
    return keep_terms(reply, call, &terms, values, error) ? plan_question("ask.offer", values)
                                                          : NULL;
}

/* What has become of an invitation that the member has just made or accepted. */
static json_t *invitation_state(const Reply *reply, Id id, GError **error)
{
    ReadTx read = write_as_read(reply->tx);
    json_auto_t *shown = id ? query_invitation(&read, id, error) : NULL;
    if (!shown)
        return NULL;
    if (field_int(shown, "game"))
        return wording_phrase("done.started", shown);
    if (!field_flag(shown, "offer"))
        return wording_phrase("done.invite", shown);
    return wording_phrase(field_flag(shown, "hosting") ? "done.offer" : "done.take_offer", shown);
}

static json_t *propose(const Reply *reply, const json_t *values, GError **error)
{
    Proposal proposal = {{field_text(values, "kind"), json_object_get(values, "options"),
                          (int)field_int(values, "seats"), .members = {reply->tx->member},
                          .clock = field_text(values, "clock")},
                         true,
                         (int)field_int(values, "games"),
                         .on_points = field_flag(values, "on_points")};
    for (int i = 1; i < MAX_SEATS; i++)
        proposal.plan.members[i] =
            json_integer_value(json_array_get(json_object_get(values, "guests"), i - 1));
    return invitation_state(reply, club_propose(reply->tx, &proposal, error), error);
}

/* Gives each row the name by which it is chosen, from the phrase `code`. */
static void name_rows(const Reply *reply, json_t *rows, const char *code)
{
    EACH_ITEM(row, rows) {
        json_auto_t *label = wording_phrase(code, row);
        g_autofree char *name = wording_say(reply, label);
        json_object_set_new(row, "name", json_string(name));
    }
}

static bool is_taking(const char *line)
{
    return wording_is(line, "command/take-offer", "noun/offer", false) &&
           !wording_is(line, "command/withdraw", "noun/offer", false);
}

static json_t *ask_take(const Reply *reply, const CommandCall *call, json_t *values, GError **error)
{
    g_autofree char *name = wording_read(call->text, "command/take-offer", "noun/offer");
    ReadTx read = write_as_read(reply->tx);
    json_auto_t *offers = query_offers(&read, MOST_OFFERS);
    name_rows(reply, offers, "ask.offer_name");
    json_t *offer = wording_choose(call, name, offers, "ask.no_offer", error);
    json_object_set(values, "id", json_object_get(offer, "id"));
    return offer ? plan_question("ask.take_offer", offer) : NULL;
}

static json_t *take(const Reply *reply, const json_t *values, GError **error)
{
    Id id = field_int(values, "id");
    return club_answer_invitation(reply->tx, id, true, error) ? invitation_state(reply, id, error)
                                                              : NULL;
}

static bool is_withdrawal(const char *line)
{
    return wording_is(line, "command/withdraw", "noun/offer", false) ||
           wording_is(line, "command/withdraw", "noun/invitation", false);
}

static json_t *ask_withdraw(const Reply *reply, const CommandCall *call, json_t *values,
                            GError **error)
{
    g_autofree char *name = wording_read(call->text, "command/withdraw", "noun/offer");
    bool offer = name != NULL;
    name = offer ? name : wording_read(call->text, "command/withdraw", "noun/invitation");
    ReadTx read = write_as_read(reply->tx);
    json_auto_t *open = query_invitations_open(&read);
    json_auto_t *own = json_array();
    EACH_ITEM(each, open)
        if (field_flag(each, "offer") == offer)
            json_array_append(own, each);
    name_rows(reply, own, "ask.invitation_name");
    json_t *chosen = wording_choose(call, name, own, "ask.nothing_open", error);
    json_object_set(values, "id", json_object_get(chosen, "id"));
    if (!chosen)
        return NULL;
    if (!field_flag(chosen, "hosting"))
        return wording_phrase("ask.step_out", chosen);
    return wording_phrase(offer ? "ask.withdraw_offer" : "ask.withdraw_invitation", chosen);
}

static json_t *withdraw(const Reply *reply, const json_t *values, GError **error)
{
    return club_answer_invitation(reply->tx, field_int(values, "id"), false, error)
               ? phrase("done.withdraw", NULL)
               : NULL;
}

/* One of the games in a list of query_home. Unless a name was typed, the answered mail's game is
 * meant if it is in the list. */
static json_t *choose_own_game(const Reply *reply, const CommandCall *call, const char *name,
                               const char *list, const char *none, GError **error)
{
    ReadTx read = write_as_read(reply->tx);
    json_auto_t *home = query_home(&read);
    json_t *games = json_object_get(home, list);
    name_rows(reply, games, "ask.game_name");
    json_auto_t *fitting = choose_fitting(name, games);
    EACH_ITEM(game, json_array_size(fitting) ? fitting : games)
        if (field_int(game, "id") == reply->parsed->answered->game)
            return json_incref(game);
    return json_incref(wording_choose(call, name, games, none, error));
}

static bool is_rematch(const char *line)
{
    return wording_is(line, "command/rematch", NULL, true) ||
           wording_is(line, "command/rematch", "rematch/with", false);
}

static json_t *ask_rematch(const Reply *reply, const CommandCall *call, json_t *values,
                           GError **error)
{
    g_autofree char *name = wording_read(call->text, "command/rematch", NULL);
    const Mail *mail = reply->parsed->answered;
    if ((!name || !*name) && mail_is(mail, "match-over")) {
        json_object_set(values, "match", json_object_get(mail->data, "match"));
        return phrase("ask.rematch_match", "{s:O}", "title", json_object_get(mail->data, "title"));
    }
    json_auto_t *game =
        choose_own_game(reply, call, name ? name : "", "finished", "ask.no_finished", error);
    json_object_set(values, "id", json_object_get(game, "id"));
    return game ? wording_phrase("ask.rematch", game) : NULL;
}

static json_t *rematch(const Reply *reply, const json_t *values, GError **error)
{
    Id match = field_int(values, "match");
    Id invitation = match ? club_rematch_match(reply->tx, match, error)
                          : club_rematch(reply->tx, field_int(values, "id"), error);
    return invitation_state(reply, invitation, error);
}

static bool is_gift(const char *line)
{
    return wording_is(line, "command/give-time", "noun/time", false) &&
           !wording_is(line, "give-time/me", "noun/time", false);
}

static json_t *ask_give_time(const Reply *reply, const CommandCall *call, json_t *values,
                             GError **error)
{
    g_autofree char *name = wording_read(call->text, "command/give-time", "noun/time");
    json_auto_t *game = choose_own_game(reply, call, name, "theirs", "ask.nobody_waits", error);
    fields_copy(values, game, "id", "turn", "waits_for", "title", NULL);
    return game ? wording_phrase("ask.give_time", values) : NULL;
}

static json_t *give_time(const Reply *reply, const json_t *values, GError **error)
{
    g_autoptr(Game) game = club_own_game(reply->tx, field_int(values, "id"), error);
    return game && club_give_time(reply->tx, game, (int)field_int(values, "turn"), error)
               ? wording_phrase("done.give_time", values)
               : NULL;
}

static json_t *ask_note(const Reply *reply, const CommandCall *call, json_t *values, GError **error)
{
    if (!reply->game) {
        refuse(error, REFUSED_UNREADABLE, "post.no_game", NULL);
        return NULL;
    }
    json_object_update_new(
        values, json_pack("{s:I, s:s}", "id", (json_int_t)reply->game->row.id, "text", call->text));
    return wording_phrase("ask.note", values);
}

/* The line is added, since whoever writes by mail can't edit what is there. */
static json_t *add_note(const Reply *reply, const json_t *values, GError **error)
{
    g_autoptr(Game) game = club_own_game(reply->tx, field_int(values, "id"), error);
    ReadTx read = write_as_read(reply->tx);
    g_autoptr(GameView) view =
        game ? game_view_load_at(&read, game->row.id, (int)game->events->len, error) : NULL;
    if (!view)
        return NULL;
    g_autofree char *old = game_view_note(view);
    g_autofree char *text =
        g_strconcat(old ? old : "", old ? "\n" : "", field_text(values, "text"), NULL);
    return club_keep_note(reply->tx, game, text, error)
               ? phrase("done.note", "{s:I, s:s}", "id", (json_int_t)game->row.id, "text", text)
               : NULL;
}

static const MailCommand COMMANDS[] = {
    {"rematch", .matches = is_rematch, .resolve = ask_rematch, .act = rematch,
     .routes = "POST /games/#/rematch, POST /matches/#/rematch"},
    {"invite", .matches = is_invitation, .resolve = ask_invite, .act = propose,
     .routes = "GET /invitations/new, POST /invitations/new"},
    {"offer", .matches = is_offer, .resolve = ask_offer, .act = propose,
     .routes = "GET /offers/new, POST /offers/new"},
    {"take-offer", .matches = is_taking, .resolve = ask_take, .act = take,
     .routes = "POST /invitations/#/accept"},
    {"withdraw", .matches = is_withdrawal, .resolve = ask_withdraw, .act = withdraw,
     .routes = "POST /invitations/#/decline"},
    {"give-time", .matches = is_gift, .resolve = ask_give_time, .act = give_time,
     .routes = "POST /games/#/gift"},
    {"note", .argument = ARGUMENT_TEXT, .flags = COMMAND_NEEDS_GAME, .resolve = ask_note,
     .act = add_note, .routes = "POST /games/#/note"},
    {0},
};

const MailSubject FRIENDLIES_MAIL = {"friendlies", COMMANDS};
