#include "daemon/club/bots.h"

#include "daemon/core/bot_names.h"
#include "daemon/core/input.h"
#include "daemon/core/member.h"
#include "db/bot.h"
#include "engine/bots/bot.h"

static Id member_of_bot(Act *act, const char *bot)
{
    Id known = db_bot_member(act->db, bot);
    if (known)
        return known;
    g_autofree char *name = bot_free_name(act->db, bot);
    Member member = {.name = name,
                     .email = "",
                     .language = (char *)language_code(act->club->settings->club.language),
                     .bot = (char *)bot};
    return db_member_add(act->db, &member, act->now);
}

Id club_player_named(Act *act, const char *kind, const char *name, GError **error)
{
    g_autofree char *tidy = input_line(name);
    const char *bot = db_member_named(act->db, tidy) ? NULL : bot_called(act->db, tidy);
    if (!bot)
        return member_find(act->db, tidy, REFUSED_BY_RULES, error);
    const GameKind *game = game_kind_find(kind, error);
    return game && bot_find(game, bot, error) ? member_of_bot(act, bot) : 0;
}

Id club_bot_spelled(Act *act, const char *name)
{
    g_autoptr(Member) holder = db_member(act->db, db_name_holder(act->db, name));
    if (holder)
        return holder->bot && g_str_equal(holder->name, name) ? holder->id : 0;
    g_autofree char *word = g_str_has_suffix(name, " (bot)")
                                ? g_strndup(name, strlen(name) - strlen(" (bot)"))
                                : g_strdup(name);
    return g_strcmp0(bot_called(act->db, word), word) == 0 ? member_of_bot(act, word) : 0;
}

void club_bot_gives_way(Act *act, const char *name)
{
    g_autoptr(Member) holder = db_member(act->db, db_name_holder(act->db, name));
    if (!holder || !holder->bot)
        return;
    g_free(holder->name);
    holder->name = bot_free_name(act->db, holder->bot);
    db_member_update(act->db, holder);
}

void club_call_bot(Act *act, const GameRow *game)
{
    if (!game->ending && game->on_turn && game->seat[game->on_turn - 1].bot)
        db_bot_call(act->db, game->id, 0);
}

void club_offer_to_bots(Act *act, const GameRow *game)
{
    for (const Seat *seat = game->seat; seat < game->seat + game->seats; seat++)
        if (seat->bot && !seat->gone && !seat->agrees)
            db_bot_call(act->db, game->id, 0);
}
