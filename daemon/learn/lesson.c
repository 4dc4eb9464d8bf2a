#include "daemon/learn/lesson.h"

#include "daemon/model/material.h"
#include "engine/bots/bot.h"

static const char OPPONENT[] = "greedy";

json_t *lessons_listed(const GameKind *kind)
{
    json_auto_t *lessons = material_data(kind, "lessons.json");
    json_t *listed = json_array();
    EACH_ITEM(lesson, lessons) {
        const char *name = field_text(lesson, "name");
        g_autofree char *file = g_strconcat("lessons/", name, ".html", NULL);
        g_autofree char *words = material_path(kind, file);
        json_array_append_new(listed,
                              json_pack("{s:s, s:i, s:o, s:s, s:s?, s:{s:s}, s:{s:s}}", "name",
                                        name, "number", (int)lesson_index + 1, "url",
                                        json_sprintf("/learn/%s/%s", kind->name, name), "words",
                                        words, "preset", field_text(lesson, "preset"), "title",
                                        "part", "title", "about", "part", "about"));
    }
    return listed;
}

static const json_t *script_of(const Lesson *lesson)
{
    return json_object_get(json_array_get(lesson->all, lesson->index), "script");
}

/* How many of the moves so far are the script's. */
static guint moves_as_scripted(const Lesson *lesson)
{
    guint count = 0;
    for (; count < lesson->move_list->events->len; count++) {
        g_autofree char *made = move_text(
            lesson->kind, &move_list_event(lesson->move_list, count)->move, MOVE_CANONICAL);
        if (g_strcmp0(made, field_text(json_array_get(script_of(lesson), count), "move")) != 0)
            break;
    }
    return count;
}

const json_t *lesson_scripted(const Lesson *lesson)
{
    guint made = lesson->move_list->events->len;
    return moves_as_scripted(lesson) == made ? json_array_get(script_of(lesson), made) : NULL;
}

Move lesson_advice(const Lesson *lesson)
{
    const Play *now = lesson->move_list->now;
    const char *scripted = field_text(lesson_scripted(lesson), "move");
    Move move = {0};
    if (scripted && lesson->kind->parse_move(scripted, &move, NULL))
        return move;
    g_autofree View *view = play_view(now, play_status(now).on_turn);
    /* Seeded by the turn, so that a reload shows the same answer. */
    Rng rng = {lesson->move_list->events->len};
    return bot_find(lesson->kind, OPPONENT, NULL)->choose(view, &rng, 0);
}

static bool play_on(Lesson *lesson, GError **error)
{
    for (;;) {
        Status status = play_status(lesson->move_list->now);
        if (!status.on_turn || (status.on_turn == lesson->seat && !status.forced))
            return true;
        Move move = lesson_advice(lesson);
        if (!move_list_add(lesson->move_list, &move, error))
            return false;
    }
}

static const json_t *find_lesson(Lesson *lesson, const char *name)
{
    EACH_ITEM(each, lesson->all) {
        lesson->index = each_index;
        if (g_str_equal(field_text(each, "name"), name))
            return each;
    }
    return NULL;
}

Lesson *lesson_open(const GameKind *kind, const char *name, const char *moves, GError **error)
{
    g_autoptr(Lesson) lesson = g_new(Lesson, 1);
    *lesson = (Lesson){kind, material_data(kind, "lessons.json")};
    const json_t *found = find_lesson(lesson, name);
    if (!found) {
        refuse(error, REFUSED_NOT_FOUND, "web.not_found", NULL);
        return NULL;
    }
    lesson->seat = field_int(found, "seat") == 2 ? 2 : 1;
    lesson->move_list =
        move_list_new(material_start(kind, field_text(found, "options"), NULL), moves, NULL);
    if (!lesson->move_list)
        refuse(error, REFUSED_NOT_FOUND, "lesson.lost", NULL);
    return lesson->move_list && play_on(lesson, error) ? g_steal_pointer(&lesson) : NULL;
}

void lesson_free(Lesson *lesson)
{
    json_decref(lesson->all);
    g_clear_pointer(&lesson->move_list, move_list_free);
    g_free(lesson);
}

int lesson_last_choice(const Lesson *lesson)
{
    int last = -1;
    g_autoptr(Play) play = play_copy(lesson->move_list->start);
    for (guint i = 0; i < lesson->move_list->events->len; i++) {
        if (move_list_event(lesson->move_list, i)->seat == lesson->seat &&
            !play_status(play).forced)
            last = (int)i;
        play_apply(play, move_list_event(lesson->move_list, i), NULL);
    }
    return last;
}

static int count_steps(const json_t *script, size_t entries)
{
    int steps = 0;
    for (size_t i = 0; i < entries; i++)
        steps += field_text(json_array_get(script, i), "say") != NULL;
    return steps;
}

json_t *lesson_coach(const Lesson *lesson)
{
    const json_t *script = script_of(lesson), *next = lesson_scripted(lesson);
    size_t length = json_array_size(script);
    if (!play_status(lesson->move_list->now).on_turn)
        return json_pack("{s:s}", "part", "end");
    if (next)
        return json_pack("{s:s?, s:i, s:i}", "part", field_text(next, "say"), "step",
                         count_steps(script, lesson->move_list->events->len + 1), "steps",
                         count_steps(script, length));
    bool just_done =
        moves_as_scripted(lesson) == length && lesson_last_choice(lesson) < (int)length;
    return json_pack("{s:s}", "part", just_done ? "free" : "tip");
}
