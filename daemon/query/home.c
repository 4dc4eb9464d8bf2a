#include "daemon/query/home.h"

#include "daemon/model/ladder.h"
#include "daemon/model/other_game.h"
#include "daemon/query/agenda.h"
#include "daemon/query/announcement.h"
#include "daemon/query/clock.h"
#include "daemon/query/evening.h"
#include "daemon/query/invitation.h"
#include "daemon/query/mail.h"
#include "daemon/query/score_sheet.h"
#include "daemon/query/table_result.h"
#include "daemon/query/tournament.h"
#include "db/downtime.h"
#include "db/game.h"
#include "db/leave.h"
#include "engine/game.h"

enum { OFFERS_SHOWN = 3, TOURNAMENTS_SHOWN = 10 };
enum { ANNOUNCEMENTS_SHOWN = 3, ANNOUNCEMENTS_SHOWN_FOR = 14 * DAY };

/* For parts/home-events.html, as `events`. */
static json_t *query_home_events(ReadTx *tx)
{
    return json_pack("{s:o, s:o, s:o, s:o}", "sheets", query_open_score_sheets(tx, NULL),
                     "table_results", query_table_results_waiting(tx), "offers",
                     query_offers(tx, OFFERS_SHOWN), "tournaments",
                     query_tournaments(tx, "signup", 0, TOURNAMENTS_SHOWN));
}

enum { FINISHED_SHOWN = 5, AGENDA_SHOWN = 2 };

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
    json_object_update_new(summary,
                           json_pack("{s:o?, s:o, s:o, s:b, s:b, s:b}", "title",
                                     game_title(field_text(summary, "kind")), "opponents",
                                     opponents, "winners", winners, "shared",
                                     json_array_size(winners) > 1, "won", won, "my_turn", my_turn));
}

static void add_clock(ReadTx *tx, json_t *game)
{
    g_auto(GameRow) row = {0};
    if (!db_game(tx->db, field_int(game, "id"), &row))
        return;
    json_t *clock = query_clock(tx, &row);
    Time deadline = field_int(clock, "deadline");
    json_object_set_new(
        game, "urgent",
        json_boolean(field_flag(clock, "mine") && deadline && deadline - tx->now < DAY));
    json_object_set_new(game, "clock", clock);
}

/* Games without a clock go last, and keep their order. */
static int by_urgency(const void *a, const void *b)
{
    Time first = field_int(json_object_get(*(json_t *const *)a, "clock"), "earliest");
    Time second = field_int(json_object_get(*(json_t *const *)b, "clock"), "earliest");
    if (!first || !second)
        return !first - !second;
    return (first > second) - (first < second);
}

static json_t *running_games(ReadTx *tx)
{
    json_auto_t *running = db_games_running(tx->db, tx->asker);
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    EACH_ITEM(game, running) {
        game_summary_complete(game, tx->asker);
        add_clock(tx, game);
        g_ptr_array_add(sorted, game);
    }
    g_ptr_array_sort(sorted, by_urgency);
    json_t *mine = json_array(), *theirs = json_array();
    for (guint i = 0; i < sorted->len; i++)
        json_array_append(field_flag(sorted->pdata[i], "my_turn") ? mine : theirs,
                          sorted->pdata[i]);
    return json_pack("{s:o, s:o, s:b}", "mine", mine, "theirs", theirs, "idle", !sorted->len);
}

/* [{id, name, rest_ends}] of the open ladders on which the asker rests. */
static json_t *rests(ReadTx *tx)
{
    json_t *shown = json_array();
    g_autoptr(GArray) rungs = db_rungs_of(tx->db, tx->asker);
    EACH_OF(Rung, rung, rungs) {
        g_autoptr(Ladder) ladder = rung->rested ? db_ladder(tx->db, rung->ladder) : NULL;
        if (ladder && !ladder->closed)
            json_array_append_new(shown,
                                  json_pack("{s:I, s:s, s:I}", "id", (json_int_t)ladder->id, "name",
                                            ladder->name, "rest_ends",
                                            (json_int_t)ladder_rest_ends(tx->db, rung->rested)));
    }
    return shown;
}

json_t *query_home(ReadTx *tx)
{
    json_t *finished = db_games_finished(tx->db, tx->asker, FINISHED_SHOWN);
    EACH_ITEM(game, finished)
        game_summary_complete(game, tx->asker);
    Time until = db_leave_until(tx->db, tx->asker, tx->now);
    json_t *away = until ? json_pack("{s:I, s:b}", "until", (json_int_t)until, "mine", true) : NULL;
    json_t *home = running_games(tx);
    json_object_update_new(home,
                           json_pack("{s:o, s:o, s:o?, s:b}", "finished", finished, "invitations",
                                     query_invitations_open(tx), "away", away, "paused",
                                     db_downtime_since(tx->db, DOWNTIME_PAUSE) != 0));
    json_object_set_new(home, "events", query_home_events(tx));
    json_object_set_new(home, "evenings", query_evenings(tx, true, 0, TOURNAMENTS_SHOWN));
    json_object_set_new(home, "agenda", query_agenda_open(tx, AGENDA_SHOWN));
    json_object_set_new(home, "mail_paused", json_boolean(query_mail_is_paused(tx)));
    json_object_set_new(
        home, "announcements",
        query_announcements_since(tx, tx->now - ANNOUNCEMENTS_SHOWN_FOR, ANNOUNCEMENTS_SHOWN));
    json_object_set_new(home, "rests", rests(tx));
    return home;
}

char *query_home_version(ReadTx *tx)
{
    json_auto_t *shown =
        json_pack("[o, o]", db_games_running(tx->db, tx->asker), query_invitations_open(tx));
    g_autofree char *text = json_dumps(shown, JSON_COMPACT);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text ? text : "", -1);
}
