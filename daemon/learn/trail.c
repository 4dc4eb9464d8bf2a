#include "daemon/learn/trail.h"

Trail *trail_new(Play *start, const char *moves, GError **error)
{
    if (!start)
        return NULL;
    g_autoptr(Trail) trail = g_new(Trail, 1);
    *trail = (Trail){start, play_copy(start), g_array_new(false, false, sizeof(Event))};
    g_auto(GStrv) texts = g_strsplit(moves, ";", -1);
    for (char **text = texts; *text; text++) {
        Move move = {0};
        if (!start->kind->parse_move(*text, &move, error) || !trail_add(trail, &move, error))
            return NULL;
    }
    return g_steal_pointer(&trail);
}

void trail_free(Trail *trail)
{
    play_free(trail->start);
    play_free(trail->now);
    g_array_unref(trail->events);
    g_free(trail);
}

bool trail_add(Trail *trail, const Move *move, GError **error)
{
    Event event = {EVENT_MOVE, play_status(trail->now).on_turn, *move};
    if (!play_apply(trail->now, &event, error))
        return false;
    g_array_append_val(trail->events, event);
    return true;
}

char *trail_text(const Trail *trail, guint count)
{
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        g_string_append(out, i ? ";" : "");
        trail->now->kind->write_move(&trail_event(trail, i)->move, MOVE_CANONICAL, out);
    }
    return g_string_free(out, false);
}

static Play *play_after(const Trail *trail, guint count)
{
    Play *play = play_copy(trail->start);
    for (guint i = 0; i < count; i++)
        play_apply(play, trail_event(trail, i), NULL);
    return play;
}

View *trail_view_after(const Trail *trail, guint count, int seat)
{
    g_autoptr(Play) play = play_after(trail, count);
    return play_view(play, seat);
}

json_t *trail_told(const Trail *trail, guint first, int seat, const json_t *players)
{
    json_t *told = json_array();
    g_autoptr(Play) play = play_after(trail, first);
    for (guint i = first; i < trail->events->len; i++) {
        const Event *event = trail_event(trail, i);
        g_autofree View *before = play_view(play, seat);
        json_t *item = play->kind->tell_move(before, &event->move);
        json_object_update_new(item, json_pack("{s:i, s:o, s:i, s:O}", "number", (int)i + 1, "name",
                                               play->kind->name_move(&event->move, MOVE_PUBLIC),
                                               "seat", event->seat, "player",
                                               json_array_get(players, event->seat - 1)));
        json_array_append_new(told, item);
        play_apply(play, event, NULL);
    }
    return told;
}

json_t *trail_scores(const Trail *trail, const json_t *players)
{
    Status status = play_status(trail->now);
    json_t *scores = json_array();
    for (int i = 0; i < status.seats; i++)
        json_array_append_new(scores, json_pack("{s:O, s:i, s:i, s:b, s:b}", "name",
                                                json_array_get(players, i), "seat", i + 1, "score",
                                                status.score[i], "on_turn", status.on_turn == i + 1,
                                                "won", status.place[i] == 1));
    return scores;
}
