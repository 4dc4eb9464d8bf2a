#include "engine/play.h"

#include <string.h>

Play *play_new(const Setup *setup, GError **error)
{
    const GameKind *kind = setup->kind;
    if (setup->rules_version < 1 || setup->rules_version > kind->rules_version) {
        refuse(error, REFUSED_BY_RULES, "options.unknown_rules", "{s:i}", "version",
               setup->rules_version);
        return NULL;
    }
    g_autoptr(Play) play = g_new(Play, 1);
    *play = (Play){kind, g_malloc0(kind->state_size)};
    return kind->start(play->state, setup, error) ? g_steal_pointer(&play) : NULL;
}

Play *play_copy(const Play *play)
{
    Play *copy = g_new(Play, 1);
    *copy = (Play){play->kind, g_memdup2(play->state, play->kind->state_size)};
    return copy;
}

void play_free(Play *play)
{
    g_free(play->state);
    g_free(play);
}

Status play_status(const Play *play)
{
    return play->kind->status(play->state);
}

View *play_view(const Play *play, int seat)
{
    View *view = g_malloc0(play->kind->view_size);
    play->kind->view(play->state, seat, view);
    return view;
}

bool play_apply(Play *play, const Event *event, GError **error)
{
    return play->kind->apply(play->state, event, error);
}

bool play_move(Play *play, const char *canonical, GError **error)
{
    Event event = {EVENT_MOVE, play_status(play).on_turn};
    return play->kind->parse_move(canonical, &event.move, error) && play_apply(play, &event, error);
}

typedef struct {
    const GameKind *kind;
    GPtrArray *texts;
} Listing;

static bool list_move(const Move *move, void *data)
{
    Listing *listing = data;
    g_ptr_array_add(listing->texts, move_text(listing->kind, move, MOVE_CANONICAL));
    return true;
}

static int by_bytes(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *view_legal_moves(const GameKind *kind, const View *view)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    if (!kind->each_move(view, list_move, &(Listing){kind, texts}))
        return NULL;
    g_ptr_array_sort(texts, by_bytes);
    return g_steal_pointer(&texts);
}

char *move_text(const GameKind *kind, const Move *move, MoveText text)
{
    GString *out = g_string_sized_new(63);
    kind->write_move(move, text, out);
    return g_string_free(out, false);
}

json_t *move_typed(const GameKind *kind, const View *view, const Move *move)
{
    g_auto(GStrv) texts = g_new0(char *, LANGUAGES + 1);
    for (Language language = 0; language < LANGUAGES; language++) {
        GString *out = g_string_new(NULL);
        kind->write_typed(view, move, language, out);
        texts[language] = g_string_free(out, false);
    }
    return phrase_in_languages((const char *const *)texts);
}
