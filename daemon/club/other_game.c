#include "daemon/club/other_game.h"

#include "daemon/base/input.h"
#include "daemon/club/desk.h"
#include "daemon/club/result.h"
#include "daemon/model/other_game.h"
#include "db/other_game.h"

/* `own` is the name of the game that is being renamed, or NULL. */
static bool check_name(Db *db, const char *name, const char *own, GError **error)
{
    if (!*name || g_utf8_strlen(name, -1) > LONGEST_GAME_NAME)
        return refuse(error, REFUSED_BY_RULES, "other_game.name", "{s:i}", "most",
                      LONGEST_GAME_NAME);
    const GameKind *same = club_game_called(db, name);
    return !same || g_strcmp0(same->name, own) == 0 ||
           refuse(error, REFUSED_BY_RULES, "other_game.exists", "{s:o}", "title",
                  game_kind_title(same));
}

Id club_other_game_add(WriteTx *tx, const char *name, GError **error)
{
    g_autofree char *tidy = input_line(name);
    if (!write_needs_organiser(tx, error) || !check_name(tx->db, tidy, NULL, error))
        return 0;
    json_auto_t *games = db_other_games(tx->db);
    if (json_array_size(games) >= MOST_OTHER_GAMES)
        return refuse(error, REFUSED_BY_RULES, "other_game.too_many", "{s:i}", "most",
                      MOST_OTHER_GAMES);
    club_journal(tx, phrase("other_game.deed.added", "{s:s}", "title", tidy), 0, "");
    return db_other_game_add(tx->db, tidy);
}

static char *name_for_organiser(WriteTx *tx, Id id, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return NULL;
    char *name = db_other_game_name(tx->db, id);
    if (!name)
        refuse(error, REFUSED_NOT_FOUND, "other_game.not_found", NULL);
    return name;
}

static void for_each_result(WriteTx *tx, const GArray *ids, void (*act)(WriteTx *, const Result *))
{
    EACH_OF(Id, id, ids) {
        Result result = {0};
        if (db_result(tx->db, *id, &result))
            act(tx, &result);
    }
}

bool club_other_game_rename(WriteTx *tx, Id id, const char *name, GError **error)
{
    g_autofree char *old_name = name_for_organiser(tx, id, error), *tidy = input_line(name);
    if (!old_name || !check_name(tx->db, tidy, old_name, error))
        return false;
    if (g_str_equal(old_name, tidy))
        return true;
    g_autoptr(GArray) results = db_other_game_results(tx->db, old_name);
    for_each_result(tx, results, club_unfile_result);
    db_other_game_rename(tx->db, old_name, tidy);
    for_each_result(tx, results, club_file_result);
    club_journal(
        tx, phrase("other_game.deed.renamed", "{s:s, s:s}", "was", old_name, "title", tidy), 0, "");
    return true;
}

bool club_other_game_remove(WriteTx *tx, Id id, GError **error)
{
    g_autofree char *name = name_for_organiser(tx, id, error);
    if (!name)
        return false;
    if (db_other_game_is_used(tx->db, name))
        return refuse(error, REFUSED_TOO_LATE, "other_game.used", "{s:s}", "title", name);
    db_other_game_remove(tx->db, id);
    club_journal(tx, phrase("other_game.deed.removed", "{s:s}", "title", name), 0, "");
    return true;
}
