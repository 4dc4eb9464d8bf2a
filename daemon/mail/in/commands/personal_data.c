/* A member's address, a copy of their data, and erasing their account. Each waits for a yes to a
 * question that goes to the stored address. */
#include "daemon/mail/in/commands/personal_data.h"

#include <string.h>

#include "daemon/club/member.h"
#include "daemon/mail/in/answer.h"
#include "daemon/mail/in/wording.h"

enum { LONGEST_ANSWER = 4000 };

/* The first address in the text, or NULL. Outlook writes "a@b.nl<mailto:a@b.nl>". */
static char *address_in(const char *text)
{
    g_autoptr(GRegex) address =
        g_regex_new("[^\\s<>()\\[\\]\"“”‘,;:]+@[^\\s<>()\\[\\]\"“”,;:]*[\\pL\\pN]", 0, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(address, valid, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
}

/* "New address: Main Street 1" is not meant for us. */
static bool is_new_address(const char *line)
{
    const char *rest = wording_after(line, "command/new-address");
    return rest && (strchr(rest, '@') || wording_is(line, "command/new-address", NULL, true));
}

static json_t *ask_address(const Reply *reply, const CommandCall *call, json_t *values,
                           GError **error)
{
    g_autofree char *address = address_in(call->text);
    if (!address) {
        refuse(error, REFUSED_UNREADABLE, "ask.which_address", NULL);
        return NULL;
    }
    json_object_set_new(values, "address", json_string(address));
    return wording_phrase("ask.new_address", values);
}

static json_t *mail_new_address(const Reply *reply, const json_t *values, GError **error)
{
    return club_address_ask_by_mail(reply->tx, field_text(values, "address"), error)
               ? wording_phrase("done.new_address", values)
               : NULL;
}

bool new_address_is_asked(const Mail *mail)
{
    return mail_is(mail, "address-confirm") && field_flag(mail->data, "by_reply");
}

/* Our answer goes to the stored address, since the new one may be a stranger's. */
const char *new_address_take_answer(WriteTx *tx, const Mail *answered, const char *typed,
                                    const json_t *thread)
{
    g_autofree char *start = g_utf8_make_valid(typed, (gssize)MIN(strlen(typed), LONGEST_ANSWER));
    g_autoptr(ParsedReply) parsed = parse_answer(start);
    Reply reply = {tx, parsed, thread};
    json_auto_t *values = json_pack("{s:s}", "address", answered->address);
    bool yes = reply_says_yes(&reply), no = reply_says_no(&reply);
    if (no && !yes && !parsed->hedged) {
        club_address_withdraw(tx, answered);
        answer_note(&reply, wording_phrase("address.declined", values));
        return "declined";
    }
    if (!yes || no || parsed->unsure) {
        answer_note(&reply, wording_phrase("address.unclear", values));
        return "unclear";
    }
    if (!club_address_confirm_by_mail(tx, answered)) {
        answer_note(&reply, wording_phrase("address.expired", values));
        return "late";
    }
    answer_changed(&reply, wording_phrase("address.changed", values));
    return "done";
}

static bool is_my_data(const char *line)
{
    return wording_is(line, "command/my-data", NULL, true);
}

static json_t *ask_data(const Reply *reply, const CommandCall *call, json_t *values, GError **error)
{
    return phrase("ask.my_data", NULL);
}

static json_t *send_data(const Reply *reply, const json_t *values, GError **error)
{
    answer_aside(reply, "done",
                 json_pack("{s:o, s:b}", "note", phrase("done.my_data", NULL), "with_data", true));
    return json_null();
}

static bool is_erasing(const char *line)
{
    return wording_is(line, "command/erase-account", NULL, true);
}

static json_t *ask_erase(const Reply *reply, const CommandCall *call, json_t *values,
                         GError **error)
{
    return phrase("ask.erase_account", "{s:[o]}", "details",
                  phrase("ask.erase_account_means", NULL));
}

static json_t *erase(const Reply *reply, const json_t *values, GError **error)
{
    return club_member_erase_by_mail(reply->tx, reply->thread, error) ? json_null() : NULL;
}

static const MailCommand COMMANDS[] = {
    {"new-address", .matches = is_new_address, .resolve = ask_address, .act = mail_new_address,
     .routes = "POST /account/address, GET /account/address/*, POST /account/address/*",
     .flags = COMMAND_NEEDS_FIRM_YES, .listed_under = "account"},
    {"my-data", .matches = is_my_data, .resolve = ask_data, .act = send_data,
     .routes = "GET /account/data", .listed_under = "account"},
    {"erase-account", .matches = is_erasing, .resolve = ask_erase, .act = erase,
     .routes = "GET /account/erase, POST /account/erase", .flags = COMMAND_NEEDS_FIRM_YES,
     .listed_under = "account"},
    {0},
};

const MailSubject PERSONAL_DATA_MAIL = {"personal-data", COMMANDS};
