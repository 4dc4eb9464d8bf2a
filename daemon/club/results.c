#include "daemon/club/results.h"

#include "daemon/club/filing.h"
#include "daemon/model/rating.h"
#include "db/member.h"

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
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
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
    const GameKind *kind = game_kind_find(result->kind, error);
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
