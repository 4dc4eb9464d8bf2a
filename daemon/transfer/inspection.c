#include "daemon/transfer/inspection.h"

#include "daemon/base/progress.h"
#include "daemon/base/words.h"
#include "daemon/model/game.h"
#include "daemon/query/audit.h"
#include "daemon/store/read_tx.h"
#include "db/game.h"
#include "db/result.h"
#include "db/upkeep.h"

static void compare(Inspection *inspection, const Game *game, int seat, const char *what,
                    int stored, int due)
{
    if (stored == due)
        return;
    g_autofree char *whose = seat ? g_strdup_printf(", seat %d", seat) : g_strdup("");
    g_ptr_array_add(inspection->problems,
                    g_strdup_printf("game %" G_GINT64_FORMAT
                                    "%s: %s is stored as %d, but a replay gives %d",
                                    game->row.id, whose, what, stored, due));
}

static void inspect_game(Inspection *inspection, Db *db, Id id)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Game) game = game_load(db, id, &error);
    if (!game) {
        g_ptr_array_add(inspection->problems, words_for_error(&(Locale){LANGUAGE_EN}, error));
        return;
    }
    const GameRow *row = &game->row;
    Status status = game->status;
    Result result = {0};
    db_result(db, db_result_of_game(db, id), &result);
    bool overruled = row->ending == ENDING_VOID || result.awarded;
    compare(inspection, game, 0, "the number of events", row->events, (int)game->events->len);
    compare(inspection, game, 0, "the turn", row->turn, status.turn);
    compare(inspection, game, 0, "the seat on turn", row->on_turn, overruled ? 0 : status.on_turn);
    compare(inspection, game, 0, "being over", row->ending != ENDING_NONE,
            overruled || !status.on_turn);
    for (int i = 0; i < row->seats; i++) {
        compare(inspection, game, i + 1, "the score", row->seat[i].score, status.score[i]);
        compare(inspection, game, i + 1, "having left", row->seat[i].gone, status.left[i]);
        if (!overruled)
            compare(inspection, game, i + 1, "the place", row->seat[i].place, status.place[i]);
    }
}

/* Takes over the phrases. */
static void add_differences(Inspection *inspection, json_t *differences)
{
    EACH_ITEM(difference, differences)
        g_ptr_array_add(inspection->problems, words_say(&(Locale){LANGUAGE_EN}, difference));
    json_decref(differences);
}

Inspection inspect_database(Db *db, bool shows_progress)
{
    Inspection inspection = {db_games_count(db), g_ptr_array_new_with_free_func(g_free)};
    json_auto_t *damage = db_problems(db);
    EACH_ITEM(row, damage)
        g_ptr_array_add(inspection.problems,
                        g_strconcat("database: ", field_text(row, "problem"), NULL));

    gint64 done = 0;
    for (Id id = 0; (id = db_game_after(db, id));) {
        inspect_game(&inspection, db, id);
        if (shows_progress)
            progress_show("Replaying games", ++done, inspection.games);
    }
    add_differences(&inspection, audit_results(db));
    add_differences(&inspection, audit_ratings(db));
    add_differences(&inspection, audit_ladders(db));
    add_differences(&inspection, audit_tags(db));
    if (db_failure(db))
        g_ptr_array_add(inspection.problems, g_strconcat("database: ", db_failure(db), NULL));
    return inspection;
}

Inspection inspect_club(Club *club)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    return inspect_database(tx.db, true);
}

void inspection_clear(Inspection *inspection)
{
    g_ptr_array_unref(inspection->problems);
}
