#include "daemon/query/home.h"

#include "daemon/query/invitation.h"
#include "db/game_list.h"
#include "db/invitation.h"
#include "engine/game.h"

enum { FINISHED_SHOWN = 5 };

void game_summary_complete(json_t *summary, Id asker)
{
    json_t *opponents = json_array(), *winners = json_array();
    bool my_turn = false, won = false;
    EACH_ITEM(seat, json_object_get(summary, "seats")) {
        json_t *name = json_object_get(seat, "name");
        bool me = field_int(seat, "member") == asker;
        bool on_turn = field_int(seat, "seat") == field_int(summary, "on_turn");
        json_object_set_new(seat, "me", json_boolean(me));
        if (!me)
            json_array_append(opponents, name);
        if (on_turn)
            json_object_set(summary, "waits_for", name);
        if (field_int(seat, "place") == 1)
            json_array_append(winners, name);
        my_turn |= me && on_turn;
        won |= me && field_int(seat, "place") == 1;
    }
    const GameKind *kind = game_kind_find(field_text(summary, "kind"), NULL);
    json_object_update_new(summary,
                           json_pack("{s:o?, s:o, s:o, s:b, s:b, s:b}", "title",
                                     kind ? game_kind_title(kind) : NULL, "opponents", opponents,
                                     "winners", winners, "shared", json_array_size(winners) > 1,
                                     "won", won, "my_turn", my_turn));
}

static json_t *open_invitations(Reading *reading)
{
    json_auto_t *open = db_invitations_open(reading->db, reading->asker);
    json_t *invitations = json_array();
    EACH_ITEM(row, open)
        json_array_append_new(invitations, query_invitation(reading, field_int(row, "id"), NULL));
    return invitations;
}

json_t *query_home(Reading *reading)
{
    json_t *mine = json_array(), *theirs = json_array();
    json_auto_t *running = db_games_running(reading->db, reading->asker);
    EACH_ITEM(game, running) {
        game_summary_complete(game, reading->asker);
        json_array_append(field_flag(game, "my_turn") ? mine : theirs, game);
    }
    json_t *finished = db_games_finished(reading->db, reading->asker, FINISHED_SHOWN);
    EACH_ITEM(game, finished)
        game_summary_complete(game, reading->asker);
    return json_pack("{s:o, s:o, s:o, s:o}", "mine", mine, "theirs", theirs, "finished", finished,
                     "invitations", open_invitations(reading));
}
