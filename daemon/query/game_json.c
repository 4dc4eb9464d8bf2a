#include "daemon/query/game_json.h"

#include <math.h>

#include "daemon/model/ladder.h"
#include "daemon/model/rating.h"
#include "daemon/model/score_cells.h"
#include "daemon/query/advance.h"
#include "daemon/query/decision.h"
#include "daemon/query/feedback.h"
#include "daemon/query/match.h"
#include "db/archive.h"
#include "db/chat.h"
#include "db/decision.h"

json_t *unrated_in_words(Unrated unrated)
{
    static const char *const CODES[] = {[UNRATED_VOID] = "result.unrated.void",
                                        [UNRATED_SEED] = "result.unrated.seed",
                                        [UNRATED_BOT] = "result.unrated.bot",
                                        [UNRATED_SEATS] = "result.unrated.seats",
                                        [UNRATED_LEARNING] = "result.unrated.learning",
                                        [UNRATED_NO_MOVE] = "result.unrated.no_move",
                                        [UNRATED_TIMEOUT_AGAIN] = "result.unrated.timeout_again"};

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

static json_t *contest_of(const GameView *game_view)
{
    const GameRow *row = &game_view->game->row;
    return row->contest ? json_pack("{s:s, s:I}", "kind", contest_kind_name(row->contest), "id",
                                    (json_int_t)row->contest_id)
                        : json_null();
}

static json_t *contest_name(Db *db, const GameRow *row)
{
    g_autofree char *name = db_contest_name(db, contest_kind_name(row->contest), row->contest_id);
    return json_string(name);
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
            json_pack("{s:o?, s:o}", "name", contest_name(game_view->tx->db, row), "path",
                      json_sprintf("/%s/%" G_GINT64_FORMAT, PAGES[row->contest], row->contest_id)));
    return contest;
}

/* The change is that of the whole numbers, so that what is shown adds up. */
static json_t *rating_in_words(const RatingStep *step, const char *name)
{
    long was = lround(step->was), now = lround(step->rating);
    return json_pack("{s:s, s:I, s:I, s:o}", "name", name, "was", (json_int_t)was, "now",
                     (json_int_t)now, "change", change_in_words(was, now));
}

static json_t *rating_in_figures(const RatingStep *step, const char *name)
{
    return json_pack("{s:s, s:f, s:f}", "name", name, "before", step->was, "after", step->rating);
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

/* Adds `stakes` to game_view_for_page's object: {contest: {kind, id, name, path}, unrated (a
 * phrase), awarded, why (an organiser's reason, for the players), ratings: [{name, was, now,
 * change}], rung (see db_ladder_news), corrected, decision (the latest, for the players)}. What
 * doesn't apply is null or empty. It also adds `match_totals` and `feedback`, where there are any.
 */
static void game_page_add_contest(json_t *page, const GameView *game_view)
{
    Result result = result_of(game_view);
    bool on_ladder = result.contest == CONTEST_LADDER;
    Db *db = game_view->tx->db;
    Id decision = game_view->over && game_view->seat ? db_decision_about(db, game_view->id, 0) : 0;
    json_object_set_new(page, "stakes",
                        json_pack("{s:b, s:o, s:o, s:o, s:b, s:o?, s:o, s:o?}", "corrected",
                                  result.id && db_decision_about(db, 0, result.id), "decision",
                                  query_decision(game_view->tx, decision), "contest",
                                  contest_in_words(game_view), "unrated",
                                  unrated_in_words(result.unrated), "awarded", result.awarded,
                                  "why", organisers_reason(game_view, &result), "ratings",
                                  ratings(game_view, &result, rating_in_words), "rung",
                                  on_ladder ? db_ladder_news_of_result(db, result.id) : NULL));
    const GameRow *row = &game_view->game->row;
    json_object_set_new(page, "match_totals", query_match_totals(game_view->tx, row));
    json_object_set_new(page, "feedback",
                        row->ending && game_view->seat ? query_own_feedback(game_view->tx, row->id)
                                                       : NULL);
}

/* Adds `contest`, `rated`, `unrated` (the reason's name), `awarded` and `rating_changes` to
 * game_view_for_api's object. */
static void game_api_add_contest(json_t *answer, const GameView *game_view)
{
    Result result = result_of(game_view);
    json_object_update_new(answer, json_pack("{s:o, s:b, s:s?, s:b, s:o}", "contest",
                                             contest_of(game_view), "rated", !result.unrated,
                                             "unrated", unrated_name(result.unrated), "awarded",
                                             result.awarded, "rating_changes",
                                             ratings(game_view, &result, rating_in_figures)));
}

/* The names by seat, and the scores. */
static json_t *game_view_players(const GameView *game_view)
{
    json_t *names = json_array();
    for (int seat = 1; seat <= game_view->status.seats; seat++)
        json_array_append_new(names, json_string(game_view_name(game_view, seat)));
    return names;
}

static json_t *game_view_scores(const GameView *game_view)
{
    json_t *scores = json_array();
    for (int i = 0; i < game_view->status.seats; i++)
        json_array_append_new(scores, json_integer(game_view->status.score[i]));
    return scores;
}

/* The names of those in first place; empty until the end. */
static json_t *game_view_winners(const GameView *game_view)
{
    json_t *names = json_array();
    for (int seat = 1; seat <= game_view->status.seats; seat++)
        if (game_view->status.place[seat - 1] == 1)
            json_array_append_new(names, json_string(game_view_name(game_view, seat)));
    return names;
}

json_t *game_view_events(const GameView *game_view)
{
    json_t *events = json_array();
    for (guint i = 0; i < game_view->game->events->len; i++) {
        const Event *event = &game_event(game_view->game, i)->event;
        json_t *entry = json_pack("{s:i}", "seat", event->seat);
        if (event->kind == EVENT_MOVE) {
            bool open = game_view->game->row.ending || event->seat == game_view->seat;
            g_autofree char *text =
                move_text(game_view->kind, &event->move, open ? MOVE_CANONICAL : MOVE_PUBLIC);
            json_object_set_new(entry, "move", json_string(text));
        } else {
            json_object_set_new(entry, event->kind == EVENT_LEAVE ? "leave" : "agree", json_true());
        }
        json_array_append_new(events, entry);
    }
    return events;
}

static json_t *offers(const GameView *game_view)
{
    json_t *names = json_array();
    for (int seat = 1; seat <= game_view->status.seats; seat++)
        if (game_view->game->row.seat[seat - 1].agrees)
            json_array_append_new(names, json_string(game_view_name(game_view, seat)));
    return names;
}

json_t *game_view_for_api(const GameView *game_view)
{
    const GameRow *row = &game_view->game->row;
    g_autoptr(GString) position = g_string_new(NULL);
    g_autoptr(GString) hand = g_string_new(NULL);
    game_view->kind->write_position(game_view->view, position);
    bool has_hand = game_view->seat && game_view->kind->write_hand(game_view->view, hand);
    g_autofree char *hash = seed_hash(row->seed);
    json_t *answer = json_pack(
        "{s:I, s:s, s:s, s:o, s:i, s:s?, s:o, s:s, s:s?, s:n, s:s, s:o, s:s?, s:O, s:b,"
        " s:o}",
        "id", (json_int_t)row->id, "game", row->kind, "status",
        game_view->over ? "finished" : "playing", "players", game_view_players(game_view), "turn",
        game_view->status.turn, "on_turn", game_view_name(game_view, game_view->status.on_turn),
        "scores", game_view_scores(game_view), "position", position->str, "hand",
        has_hand ? hand->str : NULL, "deadline", "seed_hash", hash, "winners",
        game_view_winners(game_view), "ending", ending_name(game_view->over ? row->ending : 0),
        "options", row->options, "chosen_seed", row->chosen_seed, "offers", offers(game_view));
    json_object_set_new(answer, "rules", json_integer(row->rules));
    game_api_add_clock(answer, game_view->tx, row);
    game_api_add_contest(answer, game_view);
    return answer;
}

json_t *query_games(ReadTx *tx, const GameFilter *filter, GError **error)
{
    if (!query_may_browse(tx, error))
        return NULL;
    g_autoptr(GArray) found = db_games_find(tx->db, filter);
    json_t *games = json_array();
    EACH_OF(Id, id, found) {
        g_autoptr(GameView) game_view = game_view_load(tx, *id, NULL);
        json_array_append_new(
            games, game_view ? game_view_for_api(game_view)
                             : json_pack("{s:I, s:b}", "id", (json_int_t)*id, "damaged", true));
    }
    return games;
}

json_t *setup_choices(const Setup *setup)
{
    json_t *choices = json_array();
    for (const OptionSpec *spec = setup->kind->options; spec && spec->name; spec++) {
        const char *value = setup_option(setup, spec->name);
        if (g_strcmp0(value, spec->fallback) == 0 || !setup_option_applies(setup, spec))
            continue;
        g_autofree char *label = g_strjoin(".", setup->kind->name, "option", spec->name, NULL);
        g_autofree char *choice = g_strjoin(".", label, value, NULL);
        json_array_append_new(choices,
                              json_pack("{s:o, s:o}", "label", phrase(label, NULL), "value",
                                        spec->choices ? phrase(choice, NULL) : json_string(value)));
    }
    return choices;
}

json_t *setup_older_rules(const Setup *setup)
{
    const GameKind *kind = setup->kind;
    json_auto_t *differences =
        kind->describe_older_rules ? kind->describe_older_rules(setup) : NULL;
    if (!json_array_size(differences))
        return NULL;
    return json_pack("{s:i, s:O}", "number", setup->rules_version, "differences", differences);
}

static json_t *news(const GameView *game_view)
{
    json_t *told = json_array();
    for (guint i = game_view_first_news(game_view); i < game_view->game->events->len; i++) {
        const GameEvent *done = game_event(game_view->game, i);
        g_autofree View *before = game_view_before(game_view->game, i, game_view->seat);
        json_t *item = done->kind == STORED_MOVE
                           ? game_view->kind->describe_move(before, &done->event.move)
                           : json_object();
        json_object_update_new(item, json_pack("{s:s, s:b, s:s, s:b, s:i}", "player",
                                               game_view_name(game_view, done->event.seat), "mine",
                                               done->event.seat == game_view->seat, "event",
                                               stored_kind_name(done->kind), "forced", done->forced,
                                               "number", (int)i + 1));
        json_object_set_new(item, "in_advance",
                            json_boolean(game_view_played_in_advance(game_view, i)));
        json_array_append_new(told, item);
    }
    return told;
}

static void add_players(json_t *page, const GameView *game_view)
{
    json_t *players = json_array(), *opponents = json_array(), *offerers = json_array();
    const Status *status = &game_view->status;
    for (int seat = 1; seat <= status->seats; seat++) {
        const Seat *row = &game_view->game->row.seat[seat - 1];
        json_array_append_new(
            players, json_pack("{s:i, s:s, s:i, s:i, s:b, s:b, s:b}", "seat", seat, "name",
                               row->name, "score", status->score[seat - 1], "place",
                               status->place[seat - 1], "me", seat == game_view->seat, "on_turn",
                               seat == status->on_turn, "gone", status->left[seat - 1]));
        if (seat == game_view->seat)
            json_object_set_new(page, "i_agree", json_boolean(row->agrees));
        else
            json_array_append_new(opponents, json_string(row->name));
        if (seat != game_view->seat && row->agrees)
            json_array_append_new(offerers, json_string(row->name));
    }
    json_object_update_new(page, json_pack("{s:o, s:o, s:o}", "players", players, "opponents",
                                           opponents, "offerers", offerers));
}

static void add_result(json_t *page, const GameView *game_view)
{
    const GameRow *row = &game_view->game->row;
    json_t *winners = game_view_winners(game_view);
    json_object_update_new(
        page, json_pack("{s:s, s:I, s:o, s:b, s:b, s:s}", "ending", ending_name(row->ending),
                        "ended", (json_int_t)row->ended, "winners", winners, "shared",
                        json_array_size(winners) > 1, "won",
                        game_view->seat && game_view->status.place[game_view->seat - 1] == 1,
                        "seed", row->seed));
}

json_t *game_view_for_page(const GameView *game_view)
{
    const GameKind *kind = game_view->kind;
    bool still_in =
        game_view->seat && !game_view->over && !game_view->status.left[game_view->seat - 1];
    g_autofree char *hash =
        kind->traits & GAME_HAS_HANDS ? seed_hash(game_view->game->row.seed) : NULL;
    json_t *page = json_pack(
        "{s:I, s:s, s:o, s:o, s:i, s:b, s:s?, s:i, s:b, s:b, s:b, s:o, s:s?, s:b, s:o}", "id",
        (json_int_t)game_view->id, "kind", kind->name, "title", game_kind_title(kind), "choices",
        setup_choices(&game_view->game->setup), "turn", game_view->status.turn, "over",
        game_view->over, "on_turn", game_view_name(game_view, game_view->status.on_turn), "seat",
        game_view->seat, "my_turn", game_view_is_on_turn(game_view), "still_in", still_in,
        "can_agree", still_in && kind->traits & GAME_ENDS_BY_AGREEMENT, "facts",
        kind->describe(game_view->view), "seed_hash", hash, "chosen_seed",
        game_view->game->row.chosen_seed, "news", news(game_view));
    json_t *older = setup_older_rules(&game_view->game->setup);
    if (older)
        json_object_set_new(page, "older_rules", older);
    add_players(page, game_view);
    json_object_set_new(page, "clock", query_clock(game_view->tx, &game_view->game->row));
    game_page_add_contest(page, game_view);
    if (game_view->over)
        add_result(page, game_view);
    EACH_ITEM(item, json_object_get(json_object_get(page, "facts"), "items"))
        json_object_set_new(item, "player",
                            json_string(game_view_name(game_view, (int)field_int(item, "seat"))));
    return page;
}

/* Applies the event to `play`, which is just before it. */
static json_t *history_row(const GameView *game_view, guint index, Play *play)
{
    const GameKind *kind = game_view->kind;
    const GameEvent *done = game_event(game_view->game, index);
    json_t *row = json_pack("{s:i, s:i, s:s, s:s, s:n, s:i}", "number", (int)index + 1, "turn",
                            done->turn, "player", game_view_name(game_view, done->event.seat),
                            "event", stored_kind_name(done->kind), "name", "points", done->points);
    if (done->kind == STORED_MOVE) {
        bool open = game_view->game->row.ending || done->event.seat == game_view->seat;
        g_autofree View *view = play_view(play, 0);
        json_auto_t *told = kind->describe_move(view, &done->event.move);
        json_object_update_new(
            row, json_pack("{s:o, s:O?}", "name",
                           kind->name_move(&done->event.move, open ? MOVE_CANONICAL : MOVE_PUBLIC),
                           "account", json_object_get(told, "account")));
    }
    Status before = play_status(play);
    play_apply(play, &done->event, NULL);
    Status after = play_status(play);
    json_object_set_new(row, "cells", score_cells(&before, &after));
    return row;
}

json_t *game_view_history(const GameView *game_view, guint most)
{
    guint count = game_view->game->events->len, first = count - MIN(most, count);
    g_autoptr(Play) play = game_play_before(game_view->game, first);
    json_auto_t *rows = json_array();
    for (guint i = first; i < count; i++)
        json_array_append_new(rows, history_row(game_view, i, play));
    json_t *newest_first = json_array();
    for (size_t i = json_array_size(rows); i > 0; i--)
        json_array_append(newest_first, json_array_get(rows, i - 1));
    return newest_first;
}

static json_t *chat_since(const GameView *game_view, guint events, int most)
{
    if (!game_view->seat)
        return json_array();
    json_t *lines = db_chat(game_view->tx->db, game_view->id, (int)events,
                            (int)game_view->game->events->len, most);
    EACH_ITEM(line, lines)
        json_object_set_new(line, "mine",
                            json_boolean(field_int(line, "member") == game_view->tx->asker));
    return lines;
}

json_t *game_view_chat(const GameView *game_view, int most)
{
    return chat_since(game_view, 0, most);
}

json_t *game_view_new_chat(const GameView *game_view)
{
    guint first = game_view_first_news(game_view);
    bool just_moved = first < game_view->game->events->len &&
                      game_event(game_view->game, first)->event.seat == game_view->seat;
    json_auto_t *lines = chat_since(game_view, first + just_moved, 1);
    json_t *last = json_array_get(lines, 0);
    return last && !field_flag(last, "mine") ? json_incref(last) : json_null();
}

char *game_view_note(const GameView *game_view)
{
    return game_view->seat ? db_game_note(game_view->tx->db, game_view->id, game_view->tx->asker)
                           : NULL;
}
