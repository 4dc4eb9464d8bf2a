#include "daemon/club/filing.h"

#include "daemon/model/archive.h"
#include "daemon/model/game.h"

typedef struct {
    Db *db;
    const Result *result;
    Shelf shelf;
} Filing;

static void file_tags(const Filing *filing, const Game *game)
{
    const char *variant = game ? variant_of(game->kind, game->setup.options) : NULL;
    if (archive_has(filing->db, filing->shelf)) {
        g_auto(GStrv) stale = archive_possible_tags(filing->result, variant);
        for (char **tag = stale; *tag; tag++)
            db_tag_remove(filing->db, *tag, filing->shelf);
    }
    g_auto(GStrv) tags = archive_tags(filing->result, variant);
    for (char **tag = tags; *tag; tag++)
        db_tag_add(filing->db, *tag, filing->shelf);
}

static void file_feat(const Filing *filing, const Feat *feat)
{
    if (feat->value > 0)
        db_feat_add(filing->db, filing->shelf, filing->result->kind, feat);
}

static void file_best_seat(const Filing *filing, const char *name, const int *values)
{
    Feat best = {name};
    for (int i = 0; i < filing->result->seats; i++)
        if (values[i] > best.value)
            best = (Feat){name, values[i], filing->result->seat[i].member};
    file_feat(filing, &best);
}

static void file_moves(const Filing *filing, const Game *game)
{
    Feat best = {"archive.best_turn"};
    for (guint i = 0; i < game->events->len; i++) {
        const GameEvent *done = game_event(game, i);
        if (done->points > best.value)
            best = (Feat){best.name, done->points, game->row.seat[done->event.seat - 1].member,
                          (int)i + 1};
    }
    file_feat(filing, &best);
    file_feat(filing, &(Feat){"archive.longest_game", game->row.turn - 1});
}

static void file_own_feat(const Filing *filing, const Game *game)
{
    int counts[MAX_SEATS] = {0};
    g_autoptr(Play) play = game_play_before(game, 0);
    for (guint i = 0; i < game->events->len; i++) {
        const Event *event = &game_event(game, i)->event;
        if (event->kind == EVENT_MOVE) {
            g_autofree View *before = play_view(play, event->seat);
            counts[event->seat - 1] += game->kind->count_feats(before, &event->move);
        }
        play_apply(play, event, NULL);
    }
    g_autofree char *name = g_strconcat(game->kind->name, ".most_feats", NULL);
    file_best_seat(filing, name, counts);
}

static void file_feats(const Filing *filing, const Game *game)
{
    const Result *result = filing->result;
    db_feats_remove(filing->db, result->id);
    bool counts = result->ending != ENDING_VOID && !result->no_scores;
    int scores[MAX_SEATS] = {0};
    for (int i = 0; i < result->seats; i++) {
        scores[i] = result->seat[i].score;
        counts = counts && !(game && game->row.seat[i].bot);
    }
    if (!counts)
        return;
    file_best_seat(filing, "archive.highest_score", scores);
    if (game)
        file_moves(filing, game);
    if (game && game->kind->count_feats)
        file_own_feat(filing, game);
}

void club_file_result(WriteTx *tx, const Result *result)
{
    g_autoptr(Game) game = result->game ? game_load(tx->db, result->game, NULL) : NULL;
    Filing filing = {tx->db, result, {result->ended, result->id}};
    file_tags(&filing, game);
    file_feats(&filing, game);
}
