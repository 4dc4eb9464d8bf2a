#include "daemon/query/bot_names.h"

#include "daemon/model/member.h"
#include "db/bot.h"

/* The keys under which queries put a player: a name, an object with a `name`, or a list of those.
 */
static const char *const PLAYER_KEYS[] = {
    "first_name", "guests",   "hands",        "holder",   "loser",     "mover", "names",
    "offerer",    "offerers", "on_turn",      "opponent", "opponents", "order", "others",
    "player",     "players",  "profile",      "quitter",  "scores",    "seats", "second_name",
    "times",      "winner",   "winner_names", "winners",  NULL};

typedef struct {
    const json_t *bots; /* see db_bots_by_member_name */
    Language language;
} Naming;

/* NULL unless the value is the name of a bot's member. */
static json_t *plain_name(const Naming *naming, const json_t *value)
{
    const char *name = json_string_value(value),
               *bot = name ? field_text(naming->bots, name) : NULL;
    return bot ? json_string(bot_plain_name(bot, naming->language)) : NULL;
}

static void name_within(const Naming *naming, json_t *value, bool is_player)
{
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_t *item = json_array_get(value, i),
               *plain = is_player ? plain_name(naming, item) : NULL;
        if (plain)
            json_array_set_new(value, i, plain);
        else
            name_within(naming, item, is_player);
    }
    json_t *own = is_player ? plain_name(naming, json_object_get(value, "name")) : NULL;
    if (own) {
        json_object_set(value, "member_name", json_object_get(value, "name"));
        json_object_set_new(value, "name", own);
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        json_t *field = json_object_iter_value(at), *plain = plain_name(naming, field);
        bool matters = plain || json_is_array(field) || json_is_object(field);
        bool has_players = matters && g_strv_contains(PLAYER_KEYS, json_object_iter_key(at));
        if (plain && has_players)
            json_object_iter_set(value, at, plain);
        else if (matters)
            name_within(naming, field, has_players);
        json_decref(plain);
    }
}

void query_name_bots(ReadTx *tx, Language language, json_t *values)
{
    json_auto_t *bots = db_bots_by_member_name(tx->db);
    if (json_object_size(bots))
        name_within(&(Naming){bots, language}, values, false);
}

json_t *query_name_bots_among(ReadTx *tx, Language language, json_t *players)
{
    json_auto_t *values = json_pack("{s:O}", "players", players);
    query_name_bots(tx, language, values);
    return players;
}
