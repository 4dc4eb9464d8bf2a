#include "daemon/query/stakes.h"

#include <math.h>

#include "daemon/model/ladder.h"
#include "daemon/model/rating.h"
#include "db/tournament.h"

json_t *unrated_in_words(const char *name)
{
    static const char *const CODES[] = {[UNRATED_VOID] = "result.unrated.void",
                                        [UNRATED_SEED] = "result.unrated.seed",
                                        [UNRATED_BOT] = "result.unrated.bot",
                                        [UNRATED_SEATS] = "result.unrated.seats",
                                        [UNRATED_LEARNING] = "result.unrated.learning",
                                        [UNRATED_NO_MOVE] = "result.unrated.no_move",
                                        [UNRATED_TIMEOUT_AGAIN] = "result.unrated.timeout_again"};
    Unrated unrated = unrated_named(name);
    return unrated ? phrase(CODES[unrated], NULL) : json_null();
}

/* Before the end it holds only why the game will not be rated. */
static Result result_of(const GameView *game_view)
{
    Db *db = game_view->tx->db;
    Result result = {.unrated = game_bar(game_view->game)};
    if (game_view->over)
        db_result(db, db_result_of_game(db, game_view->id), &result);
    return result;
}

bool game_view_was_awarded(const GameView *game_view)
{
    return result_of(game_view).awarded;
}

static json_t *contest_of(const GameView *game_view)
{
    const GameRow *row = &game_view->game->row;
    return row->contest ? pack("{s:s, s:I}", "kind", contest_kind_name(row->contest), "id",
                               (json_int_t)row->contest_id)
                        : json_null();
}

static json_t *contest_name(Db *db, const GameRow *row)
{
    if (row->contest == CONTEST_LADDER) {
        g_autoptr(Ladder) ladder = db_ladder(db, row->contest_id);
        return ladder ? json_string(ladder->name) : NULL;
    }
    json_auto_t *tournament =
        row->contest == CONTEST_TOURNAMENT ? db_tournament(db, row->contest_id) : NULL;
    return json_incref(json_object_get(tournament, "name"));
}

static json_t *contest_in_words(const GameView *game_view)
{
    static const char *const PAGES[] = {[CONTEST_LADDER] = "ladders",
                                        [CONTEST_TOURNAMENT] = "tournaments",
                                        [CONTEST_MATCH] = "matches"};
    const GameRow *row = &game_view->game->row;
    json_t *contest = contest_of(game_view);
    if (row->contest)
        json_object_update_new(
            contest,
            pack("{s:o?, s:o}", "name", contest_name(game_view->tx->db, row), "path",
                 json_sprintf("/%s/%" G_GINT64_FORMAT, PAGES[row->contest], row->contest_id)));
    return contest;
}

/* The change is that of the whole numbers, so that what is shown adds up. */
static json_t *rating_in_words(const RatingStep *step, const char *name)
{
    long was = lround(step->was), now = lround(step->rating);
    return pack("{s:s, s:I, s:I, s:o}", "name", name, "was", (json_int_t)was, "now",
                (json_int_t)now, "change",
                json_sprintf("%s%ld", now < was ? "−" : "+", labs(now - was)));
}

static json_t *rating_in_figures(const RatingStep *step, const char *name)
{
    return pack("{s:s, s:f, s:f}", "name", name, "before", step->was, "after", step->rating);
}

static json_t *ratings(const GameView *game_view, const Result *result,
                       json_t *(*show)(const RatingStep *, const char *))
{
    json_t *list = json_array();
    RatingStep step;
    for (int i = 0; i < result->seats; i++)
        if (db_rating_of_result(game_view->tx->db, result->id, result->seat[i].member, &step))
            json_array_append_new(list, show(&step, game_view_name(game_view, i + 1)));
    return list;
}

static json_t *organisers_reason(const GameView *game_view, const Result *result)
{
    if (!game_view->seat || (!result->awarded && result->ending != ENDING_VOID))
        return NULL;
    json_auto_t *rulings = db_rulings(game_view->tx->db, result);
    return json_incref(json_object_get(json_array_get(rulings, 0), "reason"));
}

void game_page_add_contest(json_t *story, const GameView *game_view)
{
    Result result = result_of(game_view);
    bool on_ladder = result.contest == CONTEST_LADDER;
    json_object_set_new(
        story, "stakes",
        pack("{s:o, s:o, s:b, s:o?, s:o, s:o?}", "contest", contest_in_words(game_view), "unrated",
             unrated_in_words(unrated_name(result.unrated)), "awarded", result.awarded, "why",
             organisers_reason(game_view, &result), "ratings",
             ratings(game_view, &result, rating_in_words), "rung",
             on_ladder ? db_ladder_news_of_result(game_view->tx->db, result.id) : NULL));
}

void game_api_add_contest(json_t *summary, const GameView *game_view)
{
    Result result = result_of(game_view);
    json_object_update_new(summary,
                           pack("{s:o, s:b, s:s?, s:b, s:o}", "contest", contest_of(game_view),
                                "rated", !result.unrated, "unrated", unrated_name(result.unrated),
                                "awarded", result.awarded, "rating_changes",
                                ratings(game_view, &result, rating_in_figures)));
}
