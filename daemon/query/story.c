#include "daemon/query/story.h"

#include "daemon/query/clock.h"
#include "daemon/query/stakes.h"
#include "daemon/query/summary.h"
#include "db/chat.h"
#include "db/game_note.h"

enum { CHAT_LINES = 200, CHAT_NEWS_LINES = 20 };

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
                              pack("{s:o, s:o}", "label", phrase(label, NULL), "value",
                                   spec->choices ? phrase(choice, NULL) : json_string(value)));
    }
    return choices;
}

static json_t *news(const GameView *game_view)
{
    json_t *told = json_array();
    for (guint i = game_view_first_news(game_view); i < game_view->game->events->len; i++) {
        const GameEvent *done = game_event(game_view->game, i);
        g_autofree View *before = game_view_before(game_view->game, i, game_view->seat);
        json_t *item = done->kind == STORED_MOVE
                           ? game_view->kind->tell_move(before, &done->event.move)
                           : json_object();
        json_object_update_new(item, pack("{s:s, s:b, s:s, s:b, s:i}", "player",
                                          game_view_name(game_view, done->event.seat), "mine",
                                          done->event.seat == game_view->seat, "event",
                                          stored_kind_name(done->kind), "forced", done->forced,
                                          "number", (int)i + 1));
        json_array_append_new(told, item);
    }
    return told;
}

static void add_players(json_t *story, const GameView *game_view)
{
    json_t *players = json_array(), *opponents = json_array(), *offerers = json_array();
    const Status *status = &game_view->status;
    for (int seat = 1; seat <= status->seats; seat++) {
        const Seat *row = &game_view->game->row.seat[seat - 1];
        json_array_append_new(
            players, pack("{s:i, s:s, s:i, s:i, s:b, s:b, s:b}", "seat", seat, "name", row->name,
                          "score", status->score[seat - 1], "place", status->place[seat - 1], "me",
                          seat == game_view->seat, "on_turn", seat == status->on_turn, "gone",
                          status->left[seat - 1]));
        if (seat == game_view->seat)
            json_object_set_new(story, "i_agree", json_boolean(row->agrees));
        else
            json_array_append_new(opponents, json_string(row->name));
        if (seat != game_view->seat && row->agrees)
            json_array_append_new(offerers, json_string(row->name));
    }
    json_object_update_new(story, pack("{s:o, s:o, s:o}", "players", players, "opponents",
                                       opponents, "offerers", offerers));
}

static void add_result(json_t *story, const GameView *game_view)
{
    const GameRow *row = &game_view->game->row;
    json_t *winners = game_view_winners(game_view);
    json_object_update_new(
        story,
        pack("{s:s, s:I, s:o, s:b, s:b, s:s}", "ending", ending_name(row->ending), "ended",
             (json_int_t)row->ended, "winners", winners, "shared", json_array_size(winners) > 1,
             "won", game_view->seat && game_view->status.place[game_view->seat - 1] == 1, "seed",
             row->seed));
}

json_t *game_view_for_page(const GameView *game_view)
{
    const GameKind *kind = game_view->kind;
    bool still_in =
        game_view->seat && !game_view->over && !game_view->status.left[game_view->seat - 1];
    g_autofree char *hash =
        kind->traits & GAME_HAS_HANDS ? seed_hash(game_view->game->row.seed) : NULL;
    json_t *story = pack(
        "{s:I, s:s, s:o, s:o, s:i, s:b, s:s?, s:i, s:b, s:b, s:b, s:o, s:s?, s:b, s:o}", "id",
        (json_int_t)game_view->id, "kind", kind->name, "title", game_kind_title(kind), "choices",
        setup_choices(&game_view->game->setup), "turn", game_view->status.turn, "over",
        game_view->over, "on_turn", game_view_name(game_view, game_view->status.on_turn), "seat",
        game_view->seat, "my_turn", game_view_is_on_turn(game_view), "still_in", still_in,
        "can_agree", still_in && kind->traits & GAME_ENDS_BY_AGREEMENT, "facts",
        kind->describe(game_view->view), "seed_hash", hash, "chosen_seed",
        game_view->game->row.chosen_seed, "news", news(game_view));
    add_players(story, game_view);
    game_page_add_clock(story, game_view);
    game_page_add_contest(story, game_view);
    if (game_view->over)
        add_result(story, game_view);
    EACH_ITEM(item, json_object_get(json_object_get(story, "facts"), "items"))
        json_object_set_new(item, "player",
                            json_string(game_view_name(game_view, (int)field_int(item, "seat"))));
    return story;
}

json_t *game_view_history(const GameView *game_view, guint most)
{
    json_t *history = json_array();
    for (guint number = game_view->game->events->len; number > 0 && most > 0; number--, most--) {
        const GameEvent *done = game_event(game_view->game, number - 1);
        bool open = game_view->game->row.ending || done->event.seat == game_view->seat;
        json_t *name = done->kind != STORED_MOVE
                           ? NULL
                           : game_view->kind->name_move(&done->event.move,
                                                        open ? MOVE_CANONICAL : MOVE_PUBLIC);
        json_array_append_new(history, pack("{s:i, s:i, s:s, s:s, s:o?, s:i}", "number",
                                            (int)number, "turn", done->turn, "player",
                                            game_view_name(game_view, done->event.seat), "event",
                                            stored_kind_name(done->kind), "name", name, "points",
                                            done->points));
    }
    return history;
}

json_t *game_view_chat(const GameView *game_view, bool news_only)
{
    json_t *shown = json_array();
    if (!game_view->seat)
        return shown;
    json_auto_t *lines = db_chat(
        game_view->tx->db, game_view->id, news_only ? (int)game_view_first_news(game_view) : 0,
        (int)game_view->game->events->len, news_only ? CHAT_NEWS_LINES : CHAT_LINES);
    EACH_ITEM(line, lines) {
        bool mine = field_int(line, "member") == game_view->tx->asker;
        json_object_set_new(line, "mine", json_boolean(mine));
        if (!news_only || !mine)
            json_array_append(shown, line);
    }
    return shown;
}

char *game_view_note(const GameView *game_view)
{
    return game_view->seat ? db_game_note(game_view->tx->db, game_view->id, game_view->tx->asker)
                           : NULL;
}
