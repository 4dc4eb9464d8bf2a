/* A GameView as JSON: for pages and mails, and for the API. */
#pragma once

#include "daemon/query/clock.h"
#include "daemon/query/game.h"
#include "db/result.h"

/* The sentence for a result's `unrated`; null for RATED. */
json_t *unrated_in_words(Unrated unrated);

/* The game as the JSON API gives it. */
json_t *game_view_for_api(const GameView *game_view);

/* {seat, and one of move, leave or agree} for each event. Swaps are hidden until the end. */
json_t *game_view_events(const GameView *game_view);

/* Those objects, newest first. A game that no longer replays is only {id, damaged}. */
json_t *query_games(ReadTx *tx, const GameFilter *filter, GError **error);

/* {id, kind, title, choices, turn, over, ending, on_turn (a name), seat, my_turn, still_in,
 *  players: [{seat, name, score, place, me, on_turn, gone}], opponents, winners, shared,
 *  won, can_agree, i_agree, offerers, facts (GameKind.describe), seed_hash, seed, chosen_seed,
 *  news: [{player, mine, event, forced, and what GameKind.describe_move gives}], clock, stakes} */
json_t *game_view_for_page(const GameView *game_view);

/* [{number, turn, player, event, name, points}], the newest `most`, newest first. `event` is
 * "move", "resign", "timeout" or "agree". */
json_t *game_view_history(const GameView *game_view, guint most);

/* [{name, text, at, mine}], the newest `most`, oldest first, for the players only. */
json_t *game_view_chat(const GameView *game_view, int most);

/* The last line of chat if the asker has neither written nor moved since, and else a JSON null. */
json_t *game_view_new_chat(const GameView *game_view);

/* The asker's own note on the game, or NULL. */
char *game_view_note(const GameView *game_view);

/* [{label, value}] for those of a game's options that apply and differ from the default. */
json_t *setup_choices(const Setup *setup);

/* {number, differences: [phrase]} if the setup's version of the rules plays differently from the
 * newest, or else NULL. */
json_t *setup_older_rules(const Setup *setup);
