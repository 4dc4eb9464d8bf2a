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

static json_t *news(const Sight *sight)
{
    json_t *told = json_array();
    for (guint i = sight_first_news(sight); i < sight->game->events->len; i++) {
        const GameEvent *done = game_event(sight->game, i);
        g_autofree View *before = game_view_before(sight->game, i, sight->seat);
        json_t *item = done->kind == STORED_MOVE ? sight->kind->tell_move(before, &done->event.move)
                                                 : json_object();
        json_object_update_new(
            item, pack("{s:s, s:b, s:s, s:b, s:i}", "player", sight_name(sight, done->event.seat),
                       "mine", done->event.seat == sight->seat, "event",
                       stored_kind_name(done->kind), "forced", done->forced, "number", (int)i + 1));
        json_array_append_new(told, item);
    }
    return told;
}

static void add_players(json_t *story, const Sight *sight)
{
    json_t *players = json_array(), *opponents = json_array(), *offerers = json_array();
    const Status *status = &sight->status;
    for (int seat = 1; seat <= status->seats; seat++) {
        const Seat *row = &sight->game->row.seat[seat - 1];
        json_array_append_new(players,
                              pack("{s:i, s:s, s:i, s:i, s:b, s:b, s:b}", "seat", seat, "name",
                                   row->name, "score", status->score[seat - 1], "place",
                                   status->place[seat - 1], "me", seat == sight->seat, "on_turn",
                                   seat == status->on_turn, "gone", status->left[seat - 1]));
        if (seat == sight->seat)
            json_object_set_new(story, "i_agree", json_boolean(row->agrees));
        else
            json_array_append_new(opponents, json_string(row->name));
        if (seat != sight->seat && row->agrees)
            json_array_append_new(offerers, json_string(row->name));
    }
    json_object_update_new(story, pack("{s:o, s:o, s:o}", "players", players, "opponents",
                                       opponents, "offerers", offerers));
}

static void add_result(json_t *story, const Sight *sight)
{
    const GameRow *row = &sight->game->row;
    json_t *winners = sight_winners(sight);
    json_object_update_new(
        story,
        pack("{s:s, s:I, s:o, s:b, s:b, s:s}", "ending", ending_name(row->ending), "ended",
             (json_int_t)row->ended, "winners", winners, "shared", json_array_size(winners) > 1,
             "won", sight->seat && sight->status.place[sight->seat - 1] == 1, "seed", row->seed));
}

json_t *sight_story(const Sight *sight)
{
    const GameKind *kind = sight->kind;
    bool still_in = sight->seat && !sight->over && !sight->status.left[sight->seat - 1];
    g_autofree char *hash = kind->traits & GAME_HAS_HANDS ? seed_hash(sight->game->row.seed) : NULL;
    json_t *story = pack(
        "{s:I, s:s, s:o, s:o, s:i, s:b, s:s?, s:i, s:b, s:b, s:b, s:o, s:s?, s:b, s:o}", "id",
        (json_int_t)sight->id, "kind", kind->name, "title", game_kind_title(kind), "choices",
        setup_choices(&sight->game->setup), "turn", sight->status.turn, "over", sight->over,
        "on_turn", sight_name(sight, sight->status.on_turn), "seat", sight->seat, "my_turn",
        sight_is_on_turn(sight), "still_in", still_in, "can_agree",
        still_in && kind->traits & GAME_ENDS_BY_AGREEMENT, "facts", kind->describe(sight->view),
        "seed_hash", hash, "chosen_seed", sight->game->row.chosen_seed, "news", news(sight));
    add_players(story, sight);
    story_add_clock(story, sight);
    story_add_stakes(story, sight);
    if (sight->over)
        add_result(story, sight);
    EACH_ITEM(item, json_object_get(json_object_get(story, "facts"), "items"))
        json_object_set_new(item, "player",
                            json_string(sight_name(sight, (int)field_int(item, "seat"))));
    return story;
}

json_t *sight_history(const Sight *sight, guint most)
{
    json_t *history = json_array();
    for (guint number = sight->game->events->len; number > 0 && most > 0; number--, most--) {
        const GameEvent *done = game_event(sight->game, number - 1);
        bool open = sight->game->row.ending || done->event.seat == sight->seat;
        json_t *name =
            done->kind != STORED_MOVE
                ? NULL
                : sight->kind->name_move(&done->event.move, open ? MOVE_CANONICAL : MOVE_PUBLIC);
        json_array_append_new(
            history, pack("{s:i, s:i, s:s, s:s, s:o?, s:i}", "number", (int)number, "turn",
                          done->turn, "player", sight_name(sight, done->event.seat), "event",
                          stored_kind_name(done->kind), "name", name, "points", done->points));
    }
    return history;
}

json_t *sight_chat(const Sight *sight, bool news_only)
{
    json_t *shown = json_array();
    if (!sight->seat)
        return shown;
    json_auto_t *lines =
        db_chat(sight->reading->db, sight->id, news_only ? (int)sight_first_news(sight) : 0,
                (int)sight->game->events->len, news_only ? CHAT_NEWS_LINES : CHAT_LINES);
    EACH_ITEM(line, lines) {
        bool mine = field_int(line, "member") == sight->reading->asker;
        json_object_set_new(line, "mine", json_boolean(mine));
        if (!news_only || !mine)
            json_array_append(shown, line);
    }
    return shown;
}

char *sight_note(const Sight *sight)
{
    return sight->seat ? db_game_note(sight->reading->db, sight->id, sight->reading->asker) : NULL;
}
