#include "daemon/mail/in/new_mail.h"

#include "daemon/base/input.h"
#include "daemon/club/application.h"
#include "daemon/club/inbox.h"
#include "daemon/club/mail.h"
#include "daemon/mail/in/choose.h"
#include "daemon/mail/in/question.h"
#include "daemon/mail/in/reply.h"
#include "engine/typed/lexicon.h"
#include "engine/typed/talk.h"

enum { LONGEST_READ = 4000, MOST_WORDS_IN_A_NAME = 5, MOST_WORDS_WITHOUT_CAPITALS = 3 };

/* The subject of a reply or a forwarded mail is not the sender's own. */
static bool has_own_subject(const Incoming *incoming)
{
    return !*incoming->references &&
           !g_regex_match_simple("^\\s*\\pL{1,6}\\s*:", incoming->subject, 0, 0);
}

ParsedReply *new_mail_read(const Incoming *incoming)
{
    g_autofree char *typed = incoming_typed(incoming, NULL);
    g_autofree char *text =
        g_strconcat(has_own_subject(incoming) ? incoming->subject : "", "\n", typed, NULL);
    if (strlen(text) > LONGEST_READ) {
        text[LONGEST_READ] = '\0';
        *strrchr(text, '\n') = '\0';
    }
    return parse_commands(text, NEW_MAIL);
}

/* Whether a line says "join" and no more, and in which language. */
static bool asks_to_join(const ParsedReply *parsed, Language *language)
{
    g_auto(GStrv) lines = g_strsplit(parsed->typed->str, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *text = command_without_courtesies(*line);
        if (lexicon_spells("joining/ask", text, language))
            return true;
    }
    return false;
}

static bool has_call_to_run(const ParsedReply *parsed)
{
    for (guint i = 0; i < parsed->calls->len; i++)
        if (!g_array_index(parsed->calls, CommandCall, i).command->intent)
            return true;
    return false;
}

static bool may_have_lost_a_turn(const ParsedReply *parsed)
{
    for (guint i = 0; i < parsed->calls->len; i++) {
        const MailCommand *command = g_array_index(parsed->calls, CommandCall, i).command;
        if (command == command_named("games") || command == command_named("help"))
            return true;
    }
    return parsed->misplaced;
}

static const char *run_as(WriteTx *tx, Id member, ParsedReply *parsed, const json_t *thread)
{
    Id before = tx->member;
    tx->member = member;
    Reply reply = {tx, parsed, thread};
    reply_run_commands(&reply);
    tx->member = before;
    return reply.outcome ? reply.outcome : "nothing";
}

static const char *ask_sender(WriteTx *tx, json_t *members, const ParsedReply *parsed,
                              const json_t *thread)
{
    tx->member = field_int(json_array_get(members, 0), "id");
    answer_aside(&(Reply){tx, parsed, thread}, "question",
                 json_pack("{s:{s:o, s:s}}", "sender", "options", choose_numbered(members), "lines",
                           parsed->command_lines->str));
    tx->member = 0;
    return "asked";
}

const char *new_mail_act(WriteTx *tx, const char *from, ParsedReply *parsed, const json_t *thread)
{
    json_auto_t *members = club_people_at(tx, from);
    Language language = 0;
    if (!json_array_size(members))
        return asks_to_join(parsed, &language) && club_join_ask(tx, from, language, NULL)
                   ? "joining"
                   : "stranger";
    bool has_call = has_call_to_run(parsed);
    if (!has_call || may_have_lost_a_turn(parsed))
        club_mail_refresh(tx, from, thread, !has_call);
    if (!has_call)
        return "no-token";
    return json_array_size(members) > 1
               ? ask_sender(tx, members, parsed, thread)
               : run_as(tx, field_int(json_array_get(members, 0), "id"), parsed, thread);
}

/* Either member may have moved to another address since the question. */
static bool shares_address(WriteTx *tx, Id member)
{
    json_auto_t *members = club_people_with_actor(tx);
    EACH_ITEM(row, members)
        if (field_int(row, "id") == member)
            return true;
    return false;
}

const char *new_mail_take_sender(const Reply *reply)
{
    const json_t *sender = json_object_get(reply->parsed->answered->data, "sender");
    json_t *option =
        sender ? question_option_chosen(reply->parsed, json_object_get(sender, "options")) : NULL;
    if (!option)
        return NULL;
    if (!shares_address(reply->tx, field_int(option, "id")))
        return answer_no(reply, "question.moved");
    g_autoptr(ParsedReply) parsed = parse_commands(field_text(sender, "lines"), NEW_MAIL);
    return run_as(reply->tx, field_int(option, "id"), parsed, reply->thread);
}

/* What follows "my name is", up to the end of the clause, or NULL. */
static char *introduced_name(const char *line)
{
    static GRegex *introduction;
    if (g_once_init_enter(&introduction))
        g_once_init_leave(&introduction,
                          lexicon_regex("(?:^|[,.!] )<joining/name is>[: ]+"
                                        "((?:\\b\\pL\\.|[^,.!])+?)(?:[,.!]| <play/and> |$)"));
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(introduction, line, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static bool may_be_name(const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", MOST_WORDS_IN_A_NAME + 1);
    guint count = g_strv_length(words);
    if (!count || count > MOST_WORDS_IN_A_NAME || strpbrk(text, "?!,@0123456789") ||
        command_intent(text) || lexicon_spells("joining/ask", text, NULL) ||
        lexicon_spells("command/stop", text, NULL) || lexicon_spells("command/help", text, NULL))
        return false;
    bool capitals = g_unichar_isupper(g_utf8_get_char(text)) &&
                    g_unichar_isupper(g_utf8_get_char(words[count - 1]));
    return capitals || (count <= MOST_WORDS_WITHOUT_CAPITALS && !talk_has_doubt(text));
}

/* "Eva de Wit", alone or after "my name is". Otherwise NULL, or "" for a mere greeting. */
static char *name_in(const char *line)
{
    g_autofree char *name = introduced_name(line), *plain = command_without_courtesies(line);
    if (!name && !*plain)
        return g_strdup("");
    return may_be_name(name ? name : line) ? g_strdup(name ? name : line) : NULL;
}

const char *new_mail_apply(WriteTx *tx, const Mail *answered, const char *typed)
{
    g_autofree char *start = g_utf8_make_valid(typed, (gssize)MIN(strlen(typed), LONGEST_READ));
    g_auto(GStrv) lines = g_strsplit(start, "\n", -1);
    char **line = lines;
    g_autofree char *name = g_strdup("");
    for (; *line && name && !*name; line++) {
        g_autofree char *tidy = input_line(*line);
        g_free(name);
        name = name_in(tidy);
    }
    if (name && !*name)
        return "nothing";
    g_autofree char *rest = g_strjoinv(" ", line);
    g_autofree char *note =
        g_utf8_substring(rest, 0, MIN(g_utf8_strlen(rest, -1), LONGEST_INTRODUCTION));
    return club_join_reply(tx, answered, name, note) ? "applied" : "refused";
}
