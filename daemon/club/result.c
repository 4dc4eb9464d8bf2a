#include "daemon/club/result.h"

#include "daemon/model/archive.h"
#include "daemon/model/other_game.h"
#include "daemon/model/rating.h"
#include "db/member.h"

typedef struct {
    Db *db;
    const Result *result;
    ResultOrder order;
} Filing;

static void file_tags(const Filing *filing, const Game *game)
{
    const char *variant = game ? variant_of(game->kind, game->setup.options) : NULL;
    if (archive_has(filing->db, filing->order)) {
        g_auto(GStrv) stale = archive_possible_tags(filing->result, variant);
        for (char **tag = stale; *tag; tag++)
            db_tag_remove(filing->db, *tag, filing->order);
    }
    g_auto(GStrv) tags = archive_tags(filing->result, variant);
    for (char **tag = tags; *tag; tag++)
        db_tag_add(filing->db, *tag, filing->order);
}

static void file_feat(const Filing *filing, const Feat *feat)
{
    if (feat->value > 0)
        db_feat_add(filing->db, filing->order, filing->result->kind, feat);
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

void club_unfile_result(WriteTx *tx, const Result *result)
{
    g_autoptr(Game) game = result->game ? game_load(tx->db, result->game, NULL) : NULL;
    g_auto(GStrv) tags =
        archive_tags(result, game ? variant_of(game->kind, game->setup.options) : NULL);
    for (char **tag = tags; *tag; tag++)
        db_tag_remove(tx->db, *tag, (ResultOrder){result->ended, result->id});
    db_feats_remove(tx->db, result->id);
}

typedef struct {
    Db *db;
    const char *kind;
} RatingList;

static void store_step(const RatingStep *step, void *data)
{
    const RatingList *list = data;
    db_rating_add(list->db, list->kind, step);
}

static void rate_from(Db *db, const char *kind, ResultOrder from)
{
    db_ratings_forget(db, kind, from);
    ratings_replay(db, kind, from, store_step, &(RatingList){db, kind});
}

void club_ratings_follow(WriteTx *tx, const Result *result)
{
    rate_from(tx->db, result->kind, (ResultOrder){result->ended, result->id});
}

void club_ratings_replay(WriteTx *tx)
{
    g_autofree const GameKind **kinds = club_games(tx->db);
    for (const GameKind **kind = kinds; *kind; kind++)
        rate_from(tx->db, (*kind)->name, (ResultOrder){0});
}

static bool has_moved(const Game *game, int seat)
{
    for (guint i = 0; i < game->events->len; i++) {
        const GameEvent *done = game_event(game, i);
        if (done->kind == STORED_MOVE && !done->forced && done->event.seat == seat)
            return true;
    }
    return false;
}

Result result_of_game(const Game *game)
{
    const GameRow *row = &game->row;
    Result result = {.game = row->id,
                     .kind = game->kind->name,
                     .ended = row->ended,
                     .ending = row->ending,
                     .contest = row->contest,
                     .contest_id = row->contest_id,
                     .bar = game_bar(game),
                     .seats = row->seats};
    for (int i = 0; i < row->seats; i++) {
        result.seat[i] = (ResultSeat){row->seat[i].member, row->seat[i].score, row->seat[i].place};
        if (!result.bar && !has_moved(game, i + 1))
            result.bar = UNRATED_NO_MOVE;
    }
    return result;
}

static bool check_result(const WriteTx *tx, const Result *result, GError **error)
{
    const GameKind *kind = club_game_find(tx->db, result->kind, error);
    if (!kind)
        return false;
    if (result->seats < kind->min_seats || result->seats > kind->max_seats)
        return refuse(error, REFUSED_BY_RULES, "result.seats", "{s:o, s:i}", "title",
                      game_kind_title(kind), "count", result->seats);
    for (int i = 0; i < result->seats; i++)
        for (int j = 0; j < i; j++)
            if (result->seat[i].member == result->seat[j].member)
                return refuse(error, REFUSED_BY_RULES, "game.player_twice", NULL);
    return (result->ended > 0 && result->ended <= tx->now) ||
           refuse(error, REFUSED_BY_RULES, "result.date", NULL);
}

int result_place_by_score(const Result *result, int seat)
{
    int place = 1;
    for (int i = 0; i < result->seats; i++)
        place += result->seat[i].score > result->seat[seat - 1].score;
    return place;
}

static void settle_places(Result *result)
{
    bool given = false;
    for (int i = 0; i < result->seats; i++)
        given = given || result->seat[i].place;
    for (int i = 0; i < result->seats; i++) {
        if (result->ending == ENDING_VOID)
            result->seat[i].place = 0;
        else if (!given)
            result->seat[i].place = result_place_by_score(result, i + 1);
    }
}

static Unrated bar_of(Db *db, const Result *result)
{
    if (result->bar && result->bar != UNRATED_VOID)
        return result->bar;
    for (int i = 0; i < result->seats; i++) {
        g_autoptr(Member) member = db_member(db, result->seat[i].member);
        if (member && member->bot)
            return UNRATED_BOT;
    }
    return result->seats == 2 ? RATED : UNRATED_SEATS;
}

Id club_result_add(WriteTx *tx, const Result *result, RateWhen when, GError **error)
{
    if (!check_result(tx, result, error))
        return 0;
    Result whole = *result;
    whole.ending = whole.ending ? whole.ending : ENDING_PLAYED;
    whole.bar = bar_of(tx->db, result);
    settle_places(&whole);
    whole.id = db_result_add(tx->db, &whole);
    if (!whole.id)
        return refuse(error, REFUSED_CANNOT_STORE, "club.cannot_store", NULL);
    club_file_result(tx, &whole);
    if (when == RATE_NOW)
        club_ratings_follow(tx, &whole);
    return whole.id;
}
