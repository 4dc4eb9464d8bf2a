#include "daemon/club/member.h"

#include <string.h>

#include "daemon/base/input.h"
#include "daemon/base/secret.h"
#include "daemon/club/application.h"
#include "daemon/club/bot.h"
#include "daemon/club/contest.h"
#include "daemon/club/decision.h"
#include "daemon/club/desk.h"
#include "daemon/club/game.h"
#include "daemon/club/ladder.h"
#include "daemon/club/leave.h"
#include "daemon/club/mail.h"
#include "daemon/club/notify.h"
#include "daemon/club/ruling.h"
#include "daemon/club/sign_in.h"
#include "daemon/model/member.h"
#include "db/earlier_detail.h"
#include "db/game.h"
#include "db/inbound.h"
#include "db/note.h"
#include "db/personal_data.h"
#include "db/push.h"
#include "db/request_key.h"
#include "engine/name.h"

/* A browser would take a name of dots, in a link to its member, for a step in the path. */
bool member_check_name(const char *name, GError **error)
{
    if (!name[strspn(name, ".")] || g_utf8_strlen(name, -1) > LONGEST_NAME)
        return refuse(error, REFUSED_BY_RULES, "member.name_length", "{s:i}", "most", LONGEST_NAME);
    g_autofree char *look = name_look(name);
    return *look || refuse(error, REFUSED_BY_RULES, "member.name_unseen", NULL);
}

bool member_check_address(const char *email, GError **error)
{
    if (!input_is_address(email))
        return refuse(error, REFUSED_BY_RULES, "member.bad_address", "{s:s}", "address", email);
    const char *domain = strchr(email, '@') + 1;
    return strchr(domain, '.') || !g_ascii_strcasecmp(domain, "localhost") ||
           refuse(error, REFUSED_BY_RULES, "member.short_address", "{s:s}", "address", email);
}

/* An organiser signs in by mail and is told of trouble by mail, so only others can do without. */
static bool check_address_or_none(const char *email, const char *name, bool organiser,
                                  GError **error)
{
    if (*email)
        return member_check_address(email, error);
    return !organiser ||
           refuse(error, REFUSED_BY_RULES, "member.organiser_needs_address", "{s:s}", "name", name);
}

/* Refuses if the club would have no organiser without this member. */
static bool check_not_last_organiser(Db *db, const Member *member, GError **error)
{
    g_autoptr(GArray) organisers = db_organisers(db);
    return !member->organiser || organisers->len > 1 ||
           refuse(error, REFUSED_BY_RULES, "member.last_organiser", "{s:s}", "name", member->name);
}

static bool refuse_taken(const char *name, GError **error)
{
    return refuse(error, REFUSED_BY_RULES, "member.name_taken", "{s:s}", "name", name);
}

static bool check_language(const char *code, Language *language, GError **error)
{
    if (!code || language_find(code, language))
        return true;
    json_t *known = json_array();
    for (Language each = 0; each < LANGUAGES; each++)
        json_array_append_new(known, json_string(language_code(each)));
    return refuse(error, REFUSED_BY_RULES, "member.bad_language", "{s:s, s:o}", "language", code,
                  "known", known);
}

static bool check_timezone(const char *name, GError **error)
{
    g_autoptr(GTimeZone) zone = name ? input_zone(name) : NULL;
    return !name || zone ||
           refuse(error, REFUSED_BY_RULES, "member.bad_timezone", "{s:s}", "zone", name);
}

static Id store_newcomer(WriteTx *tx, Member *member, GError **error)
{
    club_bot_gives_way(tx, member->name);
    g_autoptr(Member) holder = db_member(tx->db, db_name_holder(tx->db, member->name));
    if (!holder)
        return db_member_add(tx->db, member, tx->now);
    if (holder->standing != STANDING_PAST)
        return refuse_taken(member->name, error);
    member->id = holder->id;
    db_member_update(tx->db, member);
    return member->id;
}

Id club_member_add(WriteTx *tx, const Member *wanted, GError **error)
{
    g_autofree char *name = input_line(wanted->name);
    g_autofree char *email = input_line(wanted->email);
    Language language = tx->club->settings->club.language;
    if (!write_needs_organiser(tx, error) || !member_check_name(name, error) ||
        !check_address_or_none(email, name, wanted->organiser, error) ||
        !check_timezone(wanted->timezone, error) ||
        !check_language(wanted->language, &language, error))
        return 0;

    Member member = *wanted;
    member.name = name;
    member.email = email;
    member.language = (char *)language_code(language);
    return store_newcomer(tx, &member, error);
}

Id club_member_invite(WriteTx *tx, const Member *wanted, GError **error)
{
    Id id = club_member_add(tx, wanted, error);
    if (!id || (member_has_address(tx->db, id) && !club_member_welcome(tx, id, error)))
        return 0;
    club_journal(tx,
                 phrase(wanted->organiser ? "member.invited_organiser" : "member.invited", NULL),
                 id, "");
    return id;
}

Id club_member_find_or_add_past(WriteTx *tx, const char *name, GError **error)
{
    g_autofree char *tidy = input_line(name);
    if (!write_needs_organiser(tx, error))
        return 0;
    Id bot = club_bot_spelled(tx, tidy);
    if (bot)
        return bot;
    club_bot_gives_way(tx, tidy);
    Id holder = db_name_holder(tx->db, tidy);
    if (holder || !member_check_name(tidy, error))
        return holder;
    Member member = {.name = tidy,
                     .email = "",
                     .language = (char *)language_code(tx->club->settings->club.language),
                     .standing = STANDING_PAST};
    return db_member_add(tx->db, &member, tx->now);
}

/* An active person whom the actor may change: themselves or, for an organiser, anyone. */
static Member *member_to_change(WriteTx *tx, Id id, GError **error)
{
    if (id != tx->member && !write_needs_organiser(tx, error))
        return NULL;
    g_autoptr(Member) member = db_member(tx->db, id);
    if (member && member->standing == STANDING_ACTIVE && !member->bot)
        return g_steal_pointer(&member);
    refuse(error, REFUSED_NOT_FOUND, "member.gone", NULL);
    return NULL;
}

bool club_member_rename(WriteTx *tx, Id id, const char *name, GError **error)
{
    g_autofree char *tidy = input_line(name);
    g_autoptr(Member) member = member_to_change(tx, id, error);
    if (!member || !member_check_name(tidy, error))
        return false;
    club_bot_gives_way(tx, tidy);
    Id holder = db_name_holder(tx->db, tidy);
    if (holder && holder != id)
        return refuse_taken(tidy, error);
    if (id != tx->member && !g_str_equal(tidy, member->name))
        club_journal(tx, phrase("member.renamed", NULL), id, "");
    Member renamed = *member;
    renamed.name = tidy;
    db_member_update(tx->db, &renamed);
    return true;
}

bool club_member_prefer(WriteTx *tx, const char *language, const char *timezone, GError **error)
{
    g_autoptr(Member) stored = member_to_change(tx, tx->member, error);
    Language chosen = LANGUAGE_EN;
    const char *zone = timezone && *timezone ? timezone : NULL;
    if (!stored || !check_language(language, &chosen, error) || !check_timezone(zone, error))
        return false;

    Member member = *stored;
    if (language)
        member.language = (char *)language_code(chosen);
    if (timezone)
        member.timezone = (char *)zone;
    db_member_update(tx->db, &member);
    return true;
}

bool club_member_appoint(WriteTx *tx, Id id, bool organiser, GError **error)
{
    g_autoptr(Member) member =
        write_needs_organiser(tx, error) ? member_to_change(tx, id, error) : NULL;
    if (!member || (!organiser && !check_not_last_organiser(tx->db, member, error)))
        return false;
    if (member->organiser == organiser)
        return true;
    if (!*member->email && !check_address_or_none("", member->name, organiser, error))
        return false;
    member->organiser = organiser;
    db_member_update(tx->db, member);
    club_journal(tx, phrase(organiser ? "member.appointed" : "member.dismissed", NULL), id, "");
    json_auto_t *data = json_pack("{s:b}", "organiser", organiser);
    if (id != tx->member)
        club_notify(tx, &(Notification){id, "organiser", .data = data, .important = true});
    return true;
}

bool club_member_welcome(WriteTx *tx, Id id, GError **error)
{
    g_autoptr(Member) member =
        write_needs_organiser(tx, error) ? member_to_change(tx, id, error) : NULL;
    if (member && !*member->email)
        return refuse(error, REFUSED_BY_RULES, "member.no_address", "{s:s}", "name", member->name);
    return member && (club_mail_link(tx, id, "welcome", NULL, WELCOME_LIFE) ||
                      refuse(error, REFUSED_TOO_OFTEN, "member.too_many_mails", NULL));
}

/* So that an account can't be used to flood a stranger's mailbox. */
enum { CHANGES_A_DAY = 5 };

static void change_address(WriteTx *tx, const Member *member, const char *email)
{
    club_revoke_mailed(tx, member->id);
    json_auto_t *data =
        json_pack("{s:s, s:b}", "address", email, "by_organiser", member->id != tx->member);
    club_notify(
        tx, &(Notification){member->id, "address-changed", .data = data, .address = member->email});
    db_inbound_claim(tx->db, member->id, member->email);
    Member moved = *member;
    moved.email = (char *)email;
    db_member_update(tx->db, &moved);
    club_notify_turns(tx, member->id, NULL, NULL);
}

static bool ask_address(WriteTx *tx, const char *email, bool by_reply, GError **error)
{
    g_autofree char *tidy = input_line(email);
    g_autoptr(Member) member = member_to_change(tx, tx->member, error);
    if (!member || !member_check_address(tidy, error))
        return false;
    if (g_str_equal(tidy, member->email))
        return refuse(error, REFUSED_BY_RULES, "member.same_address", NULL);
    if (db_credentials_since(tx->db, CREDENTIAL_ADDRESS, member->id, tx->now - DAY) >=
        CHANGES_A_DAY)
        return refuse(error, REFUSED_TOO_OFTEN, "member.too_many_mails", NULL);
    g_autofree char *secret = club_credential(tx, CREDENTIAL_ADDRESS, member->id, tidy, LINK_LIFE);
    json_auto_t *data = json_pack("{s:b}", "by_reply", by_reply);
    club_notify(tx, &(Notification){member->id, "address-confirm", .data = data,
                                    .link_secret = secret, .address = tidy});
    return true;
}

bool club_address_ask(WriteTx *tx, const char *email, GError **error)
{
    return ask_address(tx, email, !tx->club->settings->club.web, error);
}

bool club_address_ask_by_mail(WriteTx *tx, const char *email, GError **error)
{
    return ask_address(tx, email, true, error);
}

static bool confirm_address(WriteTx *tx, const char *hash, GError **error)
{
    g_autofree char *email =
        db_credential_label(tx->db, CREDENTIAL_ADDRESS, hash, tx->member, tx->now);
    if (!email)
        return refuse(error, REFUSED_FORBIDDEN, "member.address_link_spent", NULL);
    g_autoptr(Member) member = member_to_change(tx, tx->member, error);
    if (member)
        change_address(tx, member, email);
    return member != NULL;
}

bool club_address_confirm(WriteTx *tx, const char *secret, GError **error)
{
    g_autofree char *hash = secret_hash(secret);
    return confirm_address(tx, hash, error);
}

bool club_address_confirm_by_mail(WriteTx *tx, const Mail *answered)
{
    return confirm_address(tx, answered->link_hash, NULL);
}

void club_address_withdraw(WriteTx *tx, const Mail *answered)
{
    db_credential_void(tx->db, answered->link_hash);
}

/* Whoever reads the new address can sign in and see the member's hands. So the old address is told,
 * the journal says who did it, and the member's browsers stay signed in to put it right. */
bool club_address_correct(WriteTx *tx, Id id, const char *email, GError **error)
{
    g_autofree char *tidy = input_line(email);
    g_autoptr(Member) member =
        write_needs_organiser(tx, error) ? member_to_change(tx, id, error) : NULL;
    if (member && g_str_equal(tidy, member->email))
        return true;
    if (!member || !check_address_or_none(tidy, member->name, member->organiser, error))
        return false;
    change_address(tx, member, tidy);
    club_journal(tx, phrase("member.address_corrected", NULL), id, "");
    return !*tidy || club_member_welcome(tx, id, error);
}

static bool resign_for(WriteTx *tx, Id member, Id id, const char *reason, GError **error)
{
    if (member != tx->member)
        club_journal_game(tx, phrase("member.resigned_for", NULL), id, member, reason);
    return club_decide_to_leave(tx, (DecisionRow){DECISION_SETTLEMENT, member, id}, error);
}

static bool end_games(WriteTx *tx, Id member, Settling how, const char *reason, GError **error)
{
    if (!club_contests_withdraw_member(tx, member, error))
        return false;
    g_autoptr(GArray) running = db_running_game_ids(tx->db, member);
    EACH_OF(Id, game, running)
        if (how == SETTLE_VOID ? !club_void_game(tx, *game, reason, error)
                               : !resign_for(tx, member, *game, reason, error))
            return false;
    return true;
}

/* The reason is empty for a member who erases themselves. */
static bool settle(WriteTx *tx, Id member, Settling how, const char *reason, GError **error)
{
    gint64 changes = club_changes(tx);
    g_auto(Decision) decision = decision_begin(tx, (DecisionRow){DECISION_SETTLEMENT, member});
    decision_watch_member(&decision, member);
    if (!end_games(tx, member, how, reason, error))
        return false;
    if (!*reason)
        club_ladders_drop(tx, member);
    else if (!club_ladders_remove(tx, member, reason, error))
        return false;
    if (club_changes(tx) != changes)
        decision_store(&decision);
    return true;
}

bool club_member_settle(WriteTx *tx, Id id, Settling games, const char *reason, GError **error)
{
    g_autofree char *line = organiser_reason(tx, reason, error);
    g_autoptr(Member) member = line ? member_to_change(tx, id, error) : NULL;
    gint64 changes = club_changes(tx);
    if (!member || !settle(tx, id, games, line, error))
        return false;
    if (club_changes(tx) != changes)
        club_journal(tx, phrase("member.settled", NULL), id, line);
    return true;
}

/* Links and records find a member by name, so the alias is numbered and in the club's language. */
static char *free_alias(WriteTx *tx)
{
    Locale locale = member_locale(tx->club, NULL);
    for (int number = 1;; number++) {
        json_auto_t *words = phrase("member.former", "{s:i}", "count", number);
        g_autofree char *alias = words_say(&locale, words);
        if (!db_name_holder(tx->db, alias))
            return g_steal_pointer(&alias);
    }
}

void club_member_forget(WriteTx *tx, Id id)
{
    g_autofree char *alias = free_alias(tx);
    db_earlier_details_settle(tx->db, id);
    club_join_forget_member(tx, id);
    club_forget_leave(tx, id);
    club_mail_erase(tx, id);
    db_erase_belongings(tx->db, id);
    db_request_keys_erase(tx->db, id);
    db_push_erase(tx->db, id);
    db_erase_mentions(tx->db, id, alias);
    db_earlier_details_erase(tx->db, id);
    db_member_update(tx->db,
                     &(Member){.id = id,
                               .name = alias,
                               .email = "",
                               .language = (char *)language_code(tx->club->settings->club.language),
                               .standing = STANDING_ERASED});
    db_note_set(tx->db, REWRITE_NOTE, "yes");
    club_sweep_soon(tx);
}

static bool check_typed_name(WriteTx *tx, const Member *member, const char *typed_name,
                             GError **error)
{
    g_autofree char *tidy = input_line(typed_name);
    return db_member_named(tx->db, tidy) == member->id ||
           refuse(error, REFUSED_BY_RULES, "member.type_name", "{s:s}", "name", member->name);
}

bool club_member_erase(WriteTx *tx, Id id, const char *typed_name, Settling games,
                       const char *reason, GError **error)
{
    bool own = id == tx->member;
    g_autofree char *line = own ? g_strdup("") : organiser_reason(tx, reason, error);
    g_autoptr(Member) member = line ? member_to_change(tx, id, error) : NULL;
    if (!member || !check_not_last_organiser(tx->db, member, error) ||
        !check_typed_name(tx, member, typed_name, error))
        return false;
    db_erase_reasons(tx->db, id); /* first, so that the reason for the erasure itself stays */
    if (!settle(tx, id, own ? SETTLE_RESIGN : games, line, error))
        return false;
    club_journal(tx, phrase(own ? "member.left" : "member.erased", NULL), id, line);
    club_member_forget(tx, id);
    return true;
}

bool club_member_erase_by_mail(WriteTx *tx, const json_t *answers, GError **error)
{
    g_autoptr(Member) member = member_to_change(tx, tx->member, error);
    if (!member || !club_member_erase(tx, member->id, member->name, SETTLE_RESIGN, NULL, error))
        return false;
    json_auto_t *data = json_pack("{s:o, s:s, s:b}", "note", phrase("done.erase_account", NULL),
                                  "language", member->language, "forget", true);
    club_notify(
        tx, &(Notification){0, "done", .data = data, .answers = answers, .address = member->email});
    return true;
}

void club_sweep_soon(WriteTx *tx)
{
    g_autofree char *now = g_strdup_printf("%" G_GINT64_FORMAT, tx->now);
    db_note_set(tx->db, SWEEP_NOTE, now);
}

Id club_member_named(WriteTx *tx, const char *name, RefusalKind kind, GError **error)
{
    return member_find(tx->db, name, kind, error);
}
