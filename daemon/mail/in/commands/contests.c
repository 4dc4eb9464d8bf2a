/* Taking part in ladders and tournaments, and giving up a match. */
#include "daemon/club/ladder.h"
#include "daemon/club/match.h"
#include "daemon/club/tournament.h"
#include "daemon/mail/in/wording.h"
#include "daemon/query/ladder.h"
#include "daemon/query/member.h"
#include "daemon/query/tournament.h"
#include "engine/typed.h"

enum { MOST_TOURNAMENTS = 100, LONGEST_ARGUMENT_IN_WORDS = 8 };

static bool is_join(const char *line)
{
    return wording_is(line, "command/join-ladder", "noun/ladder", false) &&
           !wording_is(line, "command/leave-ladder", "noun/ladder", false);
}

static bool is_leave(const char *line)
{
    return wording_is(line, "command/leave-ladder", "noun/ladder", false);
}

/* The ladders that the member is on, or else all that are open. */
static json_t *ladders(const Reply *reply, bool own)
{
    ReadTx read = write_as_read(reply->tx);
    json_auto_t *all = query_ladders(&read, NULL);
    json_t *wanted = json_array();
    EACH_ITEM(ladder, all)
        if (own ? field_flag(ladder, "rung") : !field_flag(ladder, "closed"))
            json_array_append(wanted, ladder);
    return wanted;
}

/* Returns whether there is a choice. */
static bool keep_choice(json_t *values, const char *key, const json_t *chosen)
{
    json_object_set(values, "id", json_object_get(chosen, "id"));
    json_object_set(values, key, json_object_get(chosen, "name"));
    return chosen != NULL;
}

static json_t *own_rung(const Reply *reply, const json_t *values)
{
    ReadTx read = write_as_read(reply->tx);
    json_auto_t *ladder = query_ladder(&read, field_int(values, "id"), NULL);
    return json_incref(json_object_get(ladder, "mine"));
}

static json_t *ask_join(const Reply *reply, const CommandCall *call, json_t *values, GError **error)
{
    g_autofree char *name = wording_read(call->text, "command/join-ladder", "noun/ladder");
    json_auto_t *open = ladders(reply, false);
    if (!keep_choice(values, "ladder", wording_choose(call, name, open, "ask.no_ladder", error)))
        return NULL;
    json_auto_t *rung = own_rung(reply, values);
    if (!rung || field_flag(rung, "leaving"))
        return wording_phrase("ask.join_ladder", values);
    refuse(error, REFUSED_BY_RULES, "ask.on_ladder", "{s:s, s:I}", "ladder",
           field_text(values, "ladder"), "rung", (json_int_t)field_int(rung, "rung"));
    return NULL;
}

static json_t *join(const Reply *reply, const json_t *values, GError **error)
{
    if (!club_ladder_join(reply->tx, field_int(values, "id"), error))
        return NULL;
    ReadTx read = write_as_read(reply->tx);
    json_auto_t *ladder = query_ladder_summary(&read, field_int(values, "id"), NULL);
    json_auto_t *rung = own_rung(reply, values);
    json_t *names = json_object_get(ladder, "may_challenge");
    return phrase(json_array_size(names) ? "done.join_ladder_challenge" : "done.join_ladder",
                  "{s:s, s:I, s:O?, s:O?}", "ladder", field_text(values, "ladder"), "rung",
                  (json_int_t)field_int(rung, "rung"), "names", names, "name",
                  json_array_get(names, 0));
}

static json_t *ask_leave(const Reply *reply, const CommandCall *call, json_t *values,
                         GError **error)
{
    g_autofree char *name = wording_read(call->text, "command/leave-ladder", "noun/ladder");
    json_auto_t *own = ladders(reply, true);
    return keep_choice(values, "ladder", wording_choose(call, name, own, "ask.off_ladder", error))
               ? wording_phrase("ask.leave_ladder", values)
               : NULL;
}

static json_t *leave(const Reply *reply, const json_t *values, GError **error)
{
    if (!club_ladder_leave(reply->tx, field_int(values, "id"), error))
        return NULL;
    json_auto_t *rung = own_rung(reply, values);
    return wording_phrase(rung ? "done.leaving_ladder" : "done.leave_ladder", values);
}

static bool is_challenge(const char *line)
{
    g_autofree char *argument = wording_argument(line, "command/challenge");
    g_auto(GStrv) words = typed_words(argument ? argument : "");
    return *words && g_strv_length(words) <= LONGEST_ARGUMENT_IN_WORDS;
}

/* Cuts "on the winter ladder" off the text, and returns the ladder's name in it, or NULL. */
static char *cut_ladder(char *text)
{
    for (char *gap = strchr(text, ' '); gap; gap = strchr(gap + 1, ' ')) {
        const char *after = wording_after(gap, "challenge/on");
        if (!after)
            continue;
        char *name = wording_read(gap, "challenge/on", "noun/ladder");
        name = name ? name : command_without_courtesies(after);
        *gap = '\0';
        return name;
    }
    return NULL;
}

/* Unless it is named, the ladder is one on which the defender may be challenged, if there is one.
 */
static json_t *ladders_to_challenge(const Reply *reply, Id defender)
{
    json_auto_t *own = ladders(reply, true);
    ReadTx read = write_as_read(reply->tx);
    json_auto_t *allowed = json_array();
    EACH_ITEM(ladder, own)
        if (query_may_challenge(&read, field_int(ladder, "id"), defender))
            json_array_append(allowed, ladder);
    return json_incref(json_array_size(allowed) ? allowed : own);
}

static json_t *ask_challenge(const Reply *reply, const CommandCall *call, json_t *values,
                             GError **error)
{
    g_autofree char *who = wording_argument(call->text, "command/challenge");
    g_autofree char *name = cut_ladder(who);
    Id defender = choose_member(reply, call, who, error);
    if (!defender)
        return NULL;
    json_auto_t *options =
        name && *name ? ladders(reply, true) : ladders_to_challenge(reply, defender);
    if (!keep_choice(values, "ladder",
                     wording_choose(call, name, options, "ask.off_ladder", error)))
        return NULL;
    ReadTx read = write_as_read(reply->tx);
    json_object_set_new(values, "defender", json_integer(defender));
    json_object_set_new(values, "name", query_name_json(&read, defender));
    return wording_phrase("ask.challenge", values);
}

static json_t *challenge(const Reply *reply, const json_t *values, GError **error)
{
    return club_ladder_challenge(reply->tx, field_int(values, "id"), field_int(values, "defender"),
                                 error)
               ? wording_phrase("done.challenge", values)
               : NULL;
}

static bool is_withdrawal(const char *line)
{
    return wording_is(line, "command/leave-tournament", "noun/tournament", false);
}

static char *entry_in(const char *line)
{
    char *name = wording_read(line, "command/enter-tournament", "noun/tournament");
    return name ? name : wording_read(line, "tournament/sign up", NULL);
}

static bool is_entry(const char *line)
{
    g_autofree char *name = entry_in(line);
    return name && !is_withdrawal(line);
}

/* Those that the member has entered, or else those that are open. If no name was typed, a mail
 * about one of them means that one. */
static json_t *tournaments(const Reply *reply, const char *name, bool own)
{
    const Mail *mail = reply->parsed->answered;
    Id about = g_str_has_prefix(mail->kind, "tournament-") ? field_int(mail->data, "id") : 0;
    ReadTx read = write_as_read(reply->tx);
    json_auto_t *all = query_tournaments(&read, NULL, 0, MOST_TOURNAMENTS);
    json_auto_t *wanted = json_array();
    EACH_ITEM(each, all) {
        bool open = field_flag(each, "takes_entries");
        if (own ? !field_flag(each, "entered") || field_int(each, "ended") : !open)
            continue;
        if (!*name && field_int(each, "id") == about)
            return json_pack("[O]", each);
        json_array_append(wanted, each);
    }
    return json_incref(wanted);
}

static json_t *ask_enter(const Reply *reply, const CommandCall *call, json_t *values,
                         GError **error)
{
    g_autofree char *name = entry_in(call->text);
    json_auto_t *open = tournaments(reply, name, false);
    json_t *chosen = wording_choose(call, name, open, "ask.no_tournament", error);
    return keep_choice(values, "tournament", chosen)
               ? wording_phrase("ask.enter_tournament", chosen)
               : NULL;
}

static json_t *enter(const Reply *reply, const json_t *values, GError **error)
{
    return club_tournament_enter(reply->tx, field_int(values, "id"), reply->tx->member, error)
               ? wording_phrase("done.enter_tournament", values)
               : NULL;
}

static json_t *ask_withdraw(const Reply *reply, const CommandCall *call, json_t *values,
                            GError **error)
{
    g_autofree char *name = wording_read(call->text, "command/leave-tournament", "noun/tournament");
    json_auto_t *own = tournaments(reply, name, true);
    json_t *chosen = wording_choose(call, name, own, "ask.not_entered", error);
    if (!keep_choice(values, "tournament", chosen))
        return NULL;
    bool started = field_flag(chosen, "groups");
    json_object_set_new(values, "started", json_boolean(started));
    if (!started)
        return wording_phrase("ask.leave_tournament", values);
    ReadTx read = write_as_read(reply->tx);
    json_auto_t *now = query_withdrawals(&read, field_int(values, "id"));
    bool struck = field_flag(json_object_get(now, "leaving"), "struck");
    json_object_set_new(values, "follows",
                        phrase(struck ? "ask.withdrawal_strikes" : "ask.withdrawal_loses", NULL));
    return wording_phrase("ask.leave_tournament_started", values);
}

/* A yes to a question from before the start must not end games that the question didn't name. */
static json_t *withdraw(const Reply *reply, const json_t *values, GError **error)
{
    ReadTx read = write_as_read(reply->tx);
    json_auto_t *now = query_tournament(&read, field_int(values, "id"), NULL);
    if (field_flag(now, "groups") && !field_flag(values, "started")) {
        refuse(error, REFUSED_TOO_LATE, "ask.started_since", NULL);
        return NULL;
    }
    return club_tournament_withdraw(reply->tx, field_int(values, "id"), reply->tx->member, error)
               ? wording_phrase("done.leave_tournament", values)
               : NULL;
}

static json_t *ask_give_up(const Reply *reply, const CommandCall *call, json_t *values,
                           GError **error)
{
    if (!reply->game || reply->game->row.contest != CONTEST_MATCH) {
        refuse(error, REFUSED_BY_RULES, "ask.no_match", NULL);
        return NULL;
    }
    json_object_set_new(values, "id", json_integer(reply->game->row.contest_id));
    return phrase("ask.give_up_match", NULL);
}

static json_t *give_up(const Reply *reply, const json_t *values, GError **error)
{
    return club_match_give_up(reply->tx, field_int(values, "id"), reply->tx->member, error)
               ? phrase("done.give_up_match", NULL)
               : NULL;
}

static const MailCommand COMMANDS[] = {
    {"join-ladder", .matches = is_join, .resolve = ask_join, .act = join,
     .routes = "POST /ladders/#/join"},
    {"challenge", .matches = is_challenge, .resolve = ask_challenge, .act = challenge,
     .routes = "POST /ladders/#/challenges"},
    {"leave-ladder", .matches = is_leave, .resolve = ask_leave, .act = leave,
     .routes = "POST /ladders/#/leave"},
    {"enter-tournament", .matches = is_entry, .resolve = ask_enter, .act = enter,
     .routes = "POST /tournaments/#/enter"},
    {"leave-tournament", .matches = is_withdrawal, .resolve = ask_withdraw, .act = withdraw,
     .routes = "POST /tournaments/#/withdraw"},
    {"give-up-match", .resolve = ask_give_up, .act = give_up, .routes = "POST /matches/#/give-up"},
    {0},
};

static const MailQuestion QUESTIONS[] = {{"tournament-open", "enter-tournament"}, {0}};

const MailSubject CONTESTS_MAIL = {"contests", COMMANDS, QUESTIONS};
