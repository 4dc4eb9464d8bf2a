/* Games for people: what pages and mails show. */
#pragma once

#include "daemon/query/sight.h"

/* {id, kind, title, choices, turn, over, ending, on_turn (a name), seat, my_turn, still_in,
 *  players: [{seat, name, score, place, me, on_turn, gone}], opponents, winners, shared,
 *  won, can_agree, i_agree, offerers, facts (GameKind.describe), seed_hash, seed, chosen_seed,
 *  news: [{player, mine, event, forced, and what GameKind.tell_move gives}]} */
json_t *sight_story(const Sight *sight);

/* [{number, turn, player, event, name, points}], the newest `most`, newest first. `event` is
 * "move", "resign", "timeout" or "agree". */
json_t *sight_history(const Sight *sight, guint most);

/* [{name, text, at, mine}], oldest first, for the players only. With `news_only`, just what others
 * said since the asker's last move. */
json_t *sight_chat(const Sight *sight, bool news_only);

/* The asker's own note on the game, or NULL. */
char *sight_note(const Sight *sight);

/* [{label, value}] for those of a game's options that apply and differ from the default. */
json_t *setup_choices(const Setup *setup);
