#include "daemon/model/move_list.h"

#include "daemon/model/score_cells.h"

MoveList *move_list_new(Play *start, const char *moves, GError **error)
{
    if (!start)
        return NULL;
    g_autoptr(MoveList) move_list = g_new(MoveList, 1);
    *move_list = (MoveList){start, play_copy(start), g_array_new(false, false, sizeof(Event))};
    g_auto(GStrv) texts = g_strsplit(moves, ";", -1);
    for (char **text = texts; *text; text++) {
        Move move = {0};
        if (!start->kind->parse_move(*text, &move, error) ||
            !move_list_add(move_list, &move, error))
            return NULL;
    }
    return g_steal_pointer(&move_list);
}

void move_list_free(MoveList *move_list)
{
    play_free(move_list->start);
    play_free(move_list->now);
    g_array_unref(move_list->events);
    g_free(move_list);
}

bool move_list_add(MoveList *move_list, const Move *move, GError **error)
{
    Event event = {EVENT_MOVE, play_status(move_list->now).on_turn, *move};
    if (!play_apply(move_list->now, &event, error))
        return false;
    g_array_append_val(move_list->events, event);
    return true;
}

char *move_list_text(const MoveList *move_list, guint count)
{
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        g_string_append(out, i ? ";" : "");
        move_list->now->kind->write_move(&move_list_event(move_list, i)->move, MOVE_CANONICAL, out);
    }
    return g_string_free(out, false);
}

static Play *play_after(const MoveList *move_list, guint count)
{
    Play *play = play_copy(move_list->start);
    for (guint i = 0; i < count; i++)
        play_apply(play, move_list_event(move_list, i), NULL);
    return play;
}

View *move_list_view_after(const MoveList *move_list, guint count, int seat)
{
    g_autoptr(Play) play = play_after(move_list, count);
    return play_view(play, seat);
}

json_t *move_list_told(const MoveList *move_list, guint first, int seat, const json_t *players)
{
    json_t *told = json_array();
    g_autoptr(Play) play = play_after(move_list, first);
    for (guint i = first; i < move_list->events->len; i++) {
        const Event *event = move_list_event(move_list, i);
        g_autofree View *before = play_view(play, seat);
        json_t *item = play->kind->describe_move(before, &event->move);
        json_object_update_new(item, json_pack("{s:i, s:o, s:i, s:O}", "number", (int)i + 1, "name",
                                               play->kind->name_move(&event->move, MOVE_PUBLIC),
                                               "seat", event->seat, "player",
                                               json_array_get(players, event->seat - 1)));
        Status was = play_status(play);
        play_apply(play, event, NULL);
        Status now = play_status(play);
        json_object_set_new(item, "cells", score_cells(&was, &now));
        json_array_append_new(told, item);
    }
    return told;
}

json_t *move_list_scores(const MoveList *move_list, const json_t *players)
{
    Status status = play_status(move_list->now);
    json_t *scores = json_array();
    for (int i = 0; i < status.seats; i++)
        json_array_append_new(scores, json_pack("{s:O, s:i, s:i, s:b, s:b}", "name",
                                                json_array_get(players, i), "seat", i + 1, "score",
                                                status.score[i], "on_turn", status.on_turn == i + 1,
                                                "won", status.place[i] == 1));
    return scores;
}
