/* Games for people: what pages and mails show. */
#pragma once

#include "daemon/query/game_view.h"

/* {id, kind, title, choices, turn, over, ending, on_turn (a name), seat, my_turn, still_in,
 *  players: [{seat, name, score, place, me, on_turn, gone}], opponents, winners, shared,
 *  won, can_agree, i_agree, offerers, facts (GameKind.describe), seed_hash, seed, chosen_seed,
 *  news: [{player, mine, event, forced, and what GameKind.tell_move gives}]} */
json_t *game_view_for_page(const GameView *game_view);

/* [{number, turn, player, event, name, points}], the newest `most`, newest first. `event` is
 * "move", "resign", "timeout" or "agree". */
json_t *game_view_history(const GameView *game_view, guint most);

/* [{name, text, at, mine}], oldest first, for the players only. With `news_only`, just what others
 * said since the asker's last move. */
json_t *game_view_chat(const GameView *game_view, bool news_only);

/* The asker's own note on the game, or NULL. */
char *game_view_note(const GameView *game_view);

/* [{label, value}] for those of a game's options that apply and differ from the default. */
json_t *setup_choices(const Setup *setup);
