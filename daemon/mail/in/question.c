#include "daemon/mail/in/question.h"

#include "daemon/club/clock.h"
#include "daemon/club/inbox.h"
#include "daemon/mail/in/choose.h"
#include "daemon/mail/in/new_mail.h"
#include "daemon/mail/in/plain_answer.h"
#include "daemon/mail/in/reply.h"
#include "engine/typed.h"
#include "engine/typed/courtesy.h"
#include "engine/typed/talk.h"

enum { QUESTION_LIFE = 7 * DAY };

/* Returns act's phrase. The change is kept only if `keep`. */
static json_t *try_act(const Reply *reply, const MailCommand *command, const json_t *values,
                       bool keep, GError **error)
{
    write_part_begin(reply->tx);
    json_t *done = command->act(reply, values, error);
    if (!write_within_share(reply->tx, done ? error : NULL))
        g_clear_pointer(&done, json_decref);
    write_part_end(reply->tx, done && keep);
    return done;
}

static const char *act(const Reply *reply, const MailCommand *command, const json_t *values)
{
    g_autoptr(GError) refusal = NULL;
    json_t *done = try_act(reply, command, values, true, &refusal);
    if (!done)
        return answer_refusal(reply, refusal);
    if (!json_is_null(done))
        answer_changed(reply, done);
    return "done";
}

/* A question that is asked again keeps the kind and the data of the mail that first asked it. */
static const json_t *asked_values(const Mail *mail)
{
    const json_t *values = json_object_get(mail->data, "asked_values");
    return values ? values : mail->data;
}

static bool mail_asks_for(const Mail *mail, const MailCommand *command, json_t *values)
{
    const MailQuestion *asked = command_question(mail);
    if (!asked || (command != command_named(asked->yes) && command != command_named(asked->no)))
        return false;
    const char *key;
    json_t *value;
    json_object_foreach(values, key, value)
        if (!json_equal(value, json_object_get(asked_values(mail), key)))
            return false;
    return true;
}

const char *question_ask_about_lines(const Reply *reply, const char *lines)
{
    g_autofree char *echo = answer_echo(lines);
    answer_aside(reply, "question",
                 json_pack("{s:o, s:{s:s}}", "question",
                           phrase("question.new_mail", "{s:s}", "typed", echo), "call", "lines",
                           lines));
    return "asked";
}

static const char *run_lines(const Reply *reply, const char *lines)
{
    g_autoptr(ParsedReply) parsed = parse_commands(lines, CONFIRMED_MAIL);
    Reply confirmed = {reply->tx, parsed, reply->thread};
    reply_run_commands(&confirmed);
    return confirmed.outcome ? confirmed.outcome : "nothing";
}

static const char *ask(const Reply *reply, const MailCommand *command, json_t *values,
                       json_t *question)
{
    g_autoptr(GError) refusal = NULL;
    json_auto_t *possible = try_act(reply, command, values, false, &refusal);
    if (!possible)
        return answer_refusal(reply, refusal);
    answer_aside(reply, "question",
                 json_pack("{s:O, s:{s:s, s:O}}", "question", question, "call", "command",
                           command->name, "values", values));
    return "asked";
}

const char *question_run_values(const Reply *reply, const MailCommand *command, json_t *values,
                                json_t *question)
{
    return question ? ask(reply, command, values, question) : act(reply, command, values);
}

const char *question_run_call(const Reply *reply, const CommandCall *call)
{
    const MailCommand *command = call->command;
    if (command->run)
        return command->run(reply, call);
    g_autoptr(GError) refusal = NULL;
    json_auto_t *values = json_object();
    json_auto_t *question = command->resolve(reply, call, values, &refusal);
    if (question && !reply->parsed->unsure &&
        mail_asks_for(reply->parsed->answered, command, values))
        return act(reply, command, values);
    return question ? ask(reply, command, values, question) : answer_refusal(reply, refusal);
}

bool question_is_asked(const Mail *mail)
{
    return mail_is(mail, "question") || command_question(mail);
}

Id question_first_asked_in(const Mail *mail)
{
    return field_int(mail->data, "first") ? field_int(mail->data, "first") : mail->id;
}

const char *question_ask_again(const Reply *reply)
{
    const Mail *mail = reply->parsed->answered;
    json_t *data =
        json_pack("{s:b, s:I}", "again", true, "first", (json_int_t)question_first_asked_in(mail));
    const MailQuestion *asked = command_question(mail);
    if (asked) {
        g_autofree char *code = g_strconcat("asked.", asked->kind, NULL);
        json_object_update_new(data, json_pack("{s:s, s:O?, s:o}", "asked_kind", asked->kind,
                                               "asked_values", asked_values(mail), "question",
                                               phrase(code, NULL)));
    }
    static const char *const KEPT[] = {"question", "call", "choice", "sender"};
    for (size_t i = 0; mail_is(mail, "question") && i < G_N_ELEMENTS(KEPT); i++)
        json_object_set(data, KEPT[i], json_object_get(mail->data, KEPT[i]));
    answer_aside(reply, "question", data);
    return "asked";
}

/* Returns NULL and closes the question if it is open. Otherwise it answers, with the outcome. */
static const char *close_once(const Reply *reply)
{
    Time asked = club_close_question(reply->tx, question_first_asked_in(reply->parsed->answered));
    if (!asked)
        return answer_no(reply, "question.answered");
    return reply->tx->arrived - asked > QUESTION_LIFE ? answer_no(reply, "question.expired") : NULL;
}

static const char *drop(const Reply *reply)
{
    answer_aside(reply, "note", json_pack("{s:o}", "note", phrase("question.dropped", NULL)));
    return "answered";
}

/* The option that the line names by its number or its name, or NULL. */
static json_t *option_in(const char *line, const json_t *options)
{
    g_autofree char *text = command_without_courtesies(line);
    g_auto(GStrv) words = typed_words(text);
    guint64 number = 0;
    if (!*words || talk_is_question(line) || talk_has_doubt(line))
        return NULL;
    if (!words[1] &&
        g_ascii_string_to_unsigned(*words, 10, 1, json_array_size(options), &number, NULL))
        return json_array_get(options, number - 1);
    json_auto_t *fitting = choose_fitting(text, options);
    return json_array_size(fitting) == 1 ? json_array_get(fitting, 0) : NULL;
}

json_t *question_option_chosen(const ParsedReply *parsed, const json_t *options)
{
    /* A later line may be a signature, which has a name too. */
    g_auto(GStrv) lines = g_strsplit(parsed->rest->str, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *text = command_without_courtesies(*line);
        if (*text)
            return option_in(*line, options);
    }
    return NULL;
}

static const char *take_choice(const Reply *reply, const json_t *choice)
{
    json_t *option = question_option_chosen(reply->parsed, json_object_get(choice, "options"));
    const MailCommand *command = command_named(field_text(choice, "command"));
    if (!option || !command)
        return NULL;
    json_auto_t *chosen = json_array();
    json_array_extend(chosen, json_object_get(choice, "chosen"));
    json_t *latest = json_copy(option);
    json_object_set(latest, "typed", json_object_get(choice, "typed"));
    json_array_append_new(chosen, latest);
    const char *text = field_text(choice, "text");
    return question_run_call(reply, &(CommandCall){command, field_int(choice, "number"), text,
                                                   text ? strlen(text) : 0, chosen});
}

bool question_only_thanks(const Reply *reply)
{
    return !reply_says_no(reply) && !reply_has(reply, INTENT_YES) &&
           !reply_has(reply, INTENT_ACCEPT) && !reply_has(reply, INTENT_AGREE) &&
           plain_mentions("answer/thanks", reply->parsed->typed->str);
}

static bool is_firm_enough(const Reply *reply, const json_t *call)
{
    const MailCommand *command = command_named(field_text(call, "command"));
    return !command || !(command->flags & COMMAND_NEEDS_FIRM_YES) || reply_has(reply, INTENT_YES);
}

const char *question_take_answer(const Reply *reply)
{
    const Mail *mail = reply->parsed->answered;
    const json_t *call = json_object_get(mail->data, "call");
    const json_t *choice = json_object_get(mail->data, "choice");
    if (!question_is_asked(mail))
        return NULL;
    bool no = reply_says_no(reply), yes = reply_says_yes(reply);
    if (choice)
        return no ? drop(reply) : take_choice(reply, choice);
    if (json_object_get(mail->data, "sender"))
        return no ? drop(reply) : new_mail_take_sender(reply);
    const MailQuestion *asked = command_question(mail);
    if ((!yes && !no) || (asked && question_only_thanks(reply)))
        return NULL;
    if (yes == no ||
        (yes ? reply->parsed->unsure || !is_firm_enough(reply, call) : reply->parsed->hedged))
        return question_ask_again(reply);
    const char *closed = asked ? NULL : close_once(reply);
    if (closed)
        return closed;
    if (yes && field_text(call, "lines"))
        return run_lines(reply, field_text(call, "lines"));
    const MailCommand *command = command_named(asked ? (yes ? asked->yes : asked->no)
                                               : yes ? field_text(call, "command")
                                                     : NULL);
    if (!command)
        return drop(reply);
    return act(reply, command, asked ? asked_values(mail) : json_object_get(call, "values"));
}
