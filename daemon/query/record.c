#include "daemon/query/record.h"

#include "daemon/query/summary.h"

enum { RECORD_FORMAT = 1 };

json_t *sight_record(const Sight *sight, GError **error)
{
    if (!sight->over) {
        refuse(error, REFUSED_TOO_LATE, "game.not_over", NULL);
        return NULL;
    }
    const GameRow *row = &sight->game->row;
    json_t *options = json_deep_copy(row->options);
    json_object_set_new(options, "players", json_sprintf("%d", row->seats));
    json_object_set_new(options, "seed", json_string(row->seed));
    g_autofree char *hash = seed_hash(row->seed);
    return json_pack("{s:i, s:s, s:i, s:o, s:s, s:o, s:o, s:o, s:o, s:s}", "format", RECORD_FORMAT,
                     "game", row->kind, "rules", row->rules, "options", options, "seed_hash", hash,
                     "players", sight_players(sight), "events", sight_events(sight), "scores",
                     sight_scores(sight), "winners", sight_winners(sight), "ending",
                     ending_name(row->ending));
}
