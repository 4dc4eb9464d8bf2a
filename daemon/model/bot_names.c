#include "daemon/model/bot_names.h"

#include "db/bot.h"
#include "db/member.h"
#include "engine/game.h"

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

const char *bot_called(Db *db, const char *name)
{
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        for (const Bot *bot = (*kind)->bots; bot && bot->name; bot++) {
            g_autofree char *own = bot_member_name(db, bot->name);
            if (!g_ascii_strcasecmp(name, bot->name) || !g_ascii_strcasecmp(name, own))
                return bot->name;
        }
    return NULL;
}
