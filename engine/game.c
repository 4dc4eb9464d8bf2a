#include "engine/game.h"

#include "engine/kwantum/kwantum.h"
#include "engine/qwirkle/qwirkle.h"

const GameKind *const GAME_KINDS[] = {&QWIRKLE, &KWANTUM, NULL};

const GameKind *game_kind_find(const char *name, GError **error)
{
    json_auto_t *names = json_array();
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++) {
        if (g_strcmp0((*kind)->name, name) == 0)
            return *kind;
        json_array_append_new(names, json_string((*kind)->name));
    }
    refuse(error, REFUSED_BY_RULES, "options.unknown_game", "{s:s, s:O}", "name", name ? name : "",
           "choices", names);
    return NULL;
}

json_t *game_kind_title(const GameKind *kind)
{
    if (!kind->start) /* an organiser named it, and it has no rules here */
        return phrase("other_game.title", "{s:s}", "name", kind->name);
    g_autofree char *code = g_strconcat(kind->name, ".title", NULL);
    return phrase(code, NULL);
}
