#include "daemon/club/bot.h"

#include "daemon/base/input.h"
#include "daemon/model/member.h"
#include "db/bot.h"
#include "engine/bots/bot.h"

static Id member_of_bot(WriteTx *tx, const char *bot)
{
    Id known = db_bot_member(tx->db, bot);
    if (known)
        return known;
    g_autofree char *name = bot_free_name(tx->db, bot);
    Member member = {.name = name,
                     .email = "",
                     .language = (char *)language_code(tx->club->settings->club.language),
                     .bot = (char *)bot};
    return db_member_add(tx->db, &member, tx->now);
}

Id club_bot_member(WriteTx *tx, const GameKind *kind, const char *bot, GError **error)
{
    return bot_find(kind, bot, error) ? member_of_bot(tx, bot) : 0;
}

Id club_player_named(WriteTx *tx, const char *kind, const char *name, GError **error)
{
    g_autofree char *tidy = input_line(name);
    const char *bot = db_member_named(tx->db, tidy) ? NULL : bot_called(tx->db, tidy);
    if (!bot)
        return member_find(tx->db, tidy, REFUSED_BY_RULES, error);
    const GameKind *game = game_kind_find(kind, error);
    return game ? club_bot_member(tx, game, bot, error) : 0;
}

Id club_bot_spelled(WriteTx *tx, const char *name)
{
    g_autoptr(Member) holder = db_member(tx->db, db_name_holder(tx->db, name));
    if (holder)
        return holder->bot && g_str_equal(holder->name, name) ? holder->id : 0;
    g_autofree char *word = g_str_has_suffix(name, " (bot)")
                                ? g_strndup(name, strlen(name) - strlen(" (bot)"))
                                : g_strdup(name);
    return g_strcmp0(bot_called(tx->db, word), word) == 0 ? member_of_bot(tx, word) : 0;
}

void club_bot_gives_way(WriteTx *tx, const char *name)
{
    g_autoptr(Member) holder = db_member(tx->db, db_name_holder(tx->db, name));
    if (!holder || !holder->bot)
        return;
    g_free(holder->name);
    holder->name = bot_free_name(tx->db, holder->bot);
    db_member_update(tx->db, holder);
}

void club_call_bot(WriteTx *tx, const GameRow *game)
{
    if (!game->ending && game->on_turn && game->seat[game->on_turn - 1].bot)
        db_bot_call(tx->db, game->id, 0);
}

void club_offer_to_bots(WriteTx *tx, const GameRow *game)
{
    for (const Seat *seat = game->seat; seat < game->seat + game->seats; seat++)
        if (seat->bot && !seat->gone && !seat->agrees)
            db_bot_call(tx->db, game->id, 0);
}
