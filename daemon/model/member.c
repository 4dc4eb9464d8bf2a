#include "daemon/model/member.h"

#include "daemon/base/catalogue.h"
#include "daemon/base/input.h"
#include "db/bot.h"
#include "engine/game.h"
#include "engine/name.h"

char *bot_free_name(Db *db, const char *bot)
{
    char *name = g_strdup(bot);
    for (int tried = 1; db_name_holder(db, name); tried++) {
        g_free(name);
        name = tried == 1 ? g_strdup_printf("%s (bot)", bot)
                          : g_strdup_printf("%s (bot %d)", bot, tried);
    }
    return name;
}

char *bot_member_name(Db *db, const char *bot)
{
    g_autoptr(Member) member = db_member(db, db_bot_member(db, bot));
    return member ? g_strdup(member->name) : bot_free_name(db, bot);
}

const char *bot_plain_name(const char *bot, Language language)
{
    g_autofree char *code = g_strconcat("bot.name.", bot, NULL);
    const char *name = catalogue_word(language, code);
    return name == code ? bot : name;
}

json_t *bot_label(const char *bot)
{
    g_autofree char *code = g_strconcat("bot.name.", bot, NULL);
    return phrase(code, NULL);
}

static bool is_plain_name(const char *name, const char *bot)
{
    for (Language language = 0; language < LANGUAGES; language++)
        if (!g_ascii_strcasecmp(name, bot_plain_name(bot, language)))
            return true;
    return false;
}

const char *bot_called(Db *db, const char *name)
{
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        for (const Bot *bot = (*kind)->bots; bot && bot->name; bot++) {
            g_autofree char *own = bot_member_name(db, bot->name);
            if (!g_ascii_strcasecmp(name, bot->name) || !g_ascii_strcasecmp(name, own) ||
                is_plain_name(name, bot->name))
                return bot->name;
        }
    return NULL;
}

static Id only_one_fitting(const json_t *people, const char *name, RefusalKind kind, GError **error)
{
    enum { MOST_NAMED = 8 };
    json_auto_t *found = name_search(name, people);
    size_t count = json_array_size(found);
    if (count == 1)
        return field_int(json_array_get(found, 0), "id");
    if (!count)
        return refuse(error, kind, "member.not_found", "{s:s}", "name", name);
    json_t *names = json_array();
    for (size_t i = 0; i < MIN(count, MOST_NAMED); i++)
        json_array_append(names, json_object_get(json_array_get(found, i), "name"));
    return refuse(error, kind, "member.which", "{s:s, s:i, s:o}", "name", name, "count", (int)count,
                  "names", names);
}

Id member_find(Db *db, const char *name, RefusalKind kind, GError **error)
{
    g_autofree char *tidy = input_line(name);
    Id member = db_member_named(db, tidy);
    if (member)
        return member;
    if (bot_called(db, tidy))
        return refuse(error, kind, "bot.not_a_person", "{s:s}", "name", tidy);
    json_auto_t *members = db_members(db);
    return only_one_fitting(members, tidy, kind, error);
}

Id member_find_any(Db *db, const char *name, GError **error)
{
    g_autofree char *tidy = input_line(name);
    Id holder = db_name_holder(db, tidy);
    if (holder)
        return holder;
    const char *bot = bot_called(db, tidy);
    Id its_member = bot ? db_bot_member(db, bot) : 0;
    if (its_member)
        return its_member;
    json_auto_t *people = db_members_and_past(db);
    return only_one_fitting(people, tidy, REFUSED_NOT_FOUND, error);
}

/* Zones are few and slow to read, so each is kept for good. */
static GTimeZone *zone_named(const char *name)
{
    static GMutex lock;
    static GHashTable *zones;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    if (!zones)
        zones = g_hash_table_new(g_str_hash, g_str_equal);
    if (!g_hash_table_contains(zones, name))
        g_hash_table_insert(zones, g_strdup(name), input_zone(name));
    return g_hash_table_lookup(zones, name);
}

Locale member_locale(const Club *club, const Member *member)
{
    Locale locale = {club->settings->club.language, club->settings->club.timezone};
    if (!member)
        return locale;
    language_find(member->language, &locale.language);
    GTimeZone *own = member->timezone ? zone_named(member->timezone) : NULL;
    if (own)
        locale.zone = own;
    return locale;
}

bool member_has_address(Db *db, Id id)
{
    g_autoptr(Member) member = db_member(db, id);
    return member && *member->email;
}

bool member_check_within_reach(Db *db, Id id, GError **error)
{
    g_autoptr(Member) member = db_member_is_out_of_reach(db, id) ? db_member(db, id) : NULL;
    return !member ||
           refuse(error, REFUSED_BY_RULES, "member.out_of_reach", "{s:s}", "name", member->name);
}
