#include "daemon/model/other_game.h"

#include "daemon/base/words.h"
#include "db/other_game.h"

static const GameKind *interned_kind(const char *name)
{
    static GMutex lock;
    static GHashTable *kinds;
    g_mutex_lock(&lock);
    if (!kinds)
        kinds = g_hash_table_new(g_str_hash, g_str_equal);
    GameKind *kind = g_hash_table_lookup(kinds, name);
    if (!kind) {
        kind = g_new(GameKind, 1);
        *kind = (GameKind){g_strdup(name), .min_seats = 2, .max_seats = MAX_SEATS};
        g_hash_table_insert(kinds, (char *)kind->name, kind);
    }
    g_mutex_unlock(&lock);
    return kind;
}

const GameKind **club_games(Db *db)
{
    GPtrArray *games = g_ptr_array_new();
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        g_ptr_array_add(games, (void *)*kind);
    json_auto_t *others = db_other_games(db);
    EACH_ITEM(other, others)
        g_ptr_array_add(games, (void *)interned_kind(field_text(other, "name")));
    g_ptr_array_add(games, NULL);
    return (const GameKind **)g_ptr_array_free(games, false);
}

static bool same_text(const char *a, const char *b)
{
    g_autofree char *first = g_utf8_casefold(a, -1), *second = g_utf8_casefold(b, -1);
    return g_str_equal(first, second);
}

const GameKind *club_game_find(Db *db, const char *name, GError **error)
{
    const GameKind *refereed = game_kind_find(name, NULL);
    if (refereed)
        return refereed;
    json_auto_t *names = json_array();
    g_autofree const GameKind **games = club_games(db);
    for (const GameKind **kind = games; *kind; kind++) {
        if (name && !game_has_referee(*kind) && same_text(name, (*kind)->name))
            return *kind;
        json_array_append_new(names, json_string((*kind)->name));
    }
    refuse(error, REFUSED_BY_RULES, "options.unknown_game", "{s:s, s:O}", "name", name ? name : "",
           "choices", names);
    return NULL;
}

const GameKind *club_game_called(Db *db, const char *name)
{
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++) {
        json_auto_t *title = game_kind_title(*kind);
        for (Language language = 0; language < LANGUAGES; language++) {
            g_autofree char *words = words_say(&(Locale){language}, title);
            if (same_text(name, (*kind)->name) || same_text(name, words))
                return *kind;
        }
    }
    return club_game_find(db, name, NULL);
}

json_t *game_title(const char *kind)
{
    const GameKind *refereed = game_kind_find(kind, NULL);
    if (refereed)
        return game_kind_title(refereed);
    return kind && *kind ? game_kind_title(&(GameKind){kind}) : NULL;
}
