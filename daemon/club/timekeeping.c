#include "daemon/club/timekeeping.h"

#include "daemon/club/clocks.h"
#include "daemon/club/leave.h"
#include "daemon/club/rulings.h"
#include "db/clock.h"
#include "db/downtime.h"
#include "db/game_list.h"
#include "db/journal.h"
#include "engine/contest/clock.h"

enum { LONGEST_EXTENSION = 365 * DAY };

/* Takes over `deed`. */
static bool write_down(WriteTx *tx, json_t *deed, Id game, Id member, const char *reason)
{
    db_journal_add(tx->db, tx->member, deed, game, member, reason, tx->now);
    json_decref(deed);
    return true;
}

/* Returns whose clock it was, or 0. */
static Id extend_game(WriteTx *tx, Id id, Id member, gint64 seconds, GError **error)
{
    g_autoptr(Game) game = game_load(tx->db, id, error);
    if (!game)
        return 0;
    int seat = member ? game_seat_of(game, member) : game->row.on_turn;
    if (member && (!seat || game->row.seat[seat - 1].gone))
        return refuse(error, REFUSED_BY_RULES, "clock.not_their_game", NULL);
    if (!club_clock_add(tx, game, seat, seconds))
        return refuse(error, REFUSED_BY_RULES, "clock.not_running", NULL);
    return game->row.seat[seat - 1].member;
}

static bool extend_all(WriteTx *tx, Id member, gint64 seconds, GError **error)
{
    bool any = false;
    json_auto_t *games = db_games_running(tx->db, member);
    EACH_ITEM(game, games)
        any |= extend_game(tx, field_int(game, "id"), member, seconds, NULL) != 0;
    return any || refuse(error, REFUSED_BY_RULES, "clock.not_running", NULL);
}

bool club_extend(WriteTx *tx, Id game, Id member, gint64 seconds, const char *reason,
                 GError **error)
{
    g_autofree char *why = organiser_reason(tx, reason, error);
    if (!why)
        return false;
    if (seconds < 1 || seconds > LONGEST_EXTENSION)
        return refuse(error, REFUSED_BY_RULES, "clock.extension", NULL);
    if (!game && !member)
        return refuse(error, REFUSED_BY_RULES, "clock.extend_what", NULL);
    if (game)
        member = extend_game(tx, game, member, seconds, error);
    if (game ? !member : !extend_all(tx, member, seconds, error))
        return false;
    return write_down(tx,
                      phrase(game ? "clock.deed_extended" : "clock.deed_extended_all", "{s:o}",
                             "added", clock_span_phrase(seconds)),
                      game, member, why);
}

bool club_grant_leave(WriteTx *tx, Id member, const char *date, gint64 days, const char *reason,
                      GError **error)
{
    g_autofree char *why = organiser_reason(tx, reason, error);
    return why && club_add_free_leave(tx, member, date, days, error) &&
           write_down(tx, phrase("leave.deed_granted", "{s:i}", "count", (int)days), 0, member,
                      why);
}

bool club_pause(WriteTx *tx, bool paused, const char *reason, GError **error)
{
    g_autofree char *why = organiser_reason(tx, reason, error);
    if (!why)
        return false;
    if (paused == (db_downtime_since(tx->db, DOWNTIME_PAUSE) != 0))
        return true;
    if (paused) {
        db_downtime_add(tx->db, DOWNTIME_PAUSE, tx->now, STILL_GOING);
    } else {
        db_downtime_end(tx->db, DOWNTIME_PAUSE, tx->now);
        db_clocks_wake_parked(tx->db, tx->now);
    }
    return write_down(tx, phrase(paused ? "clock.deed_paused" : "clock.deed_resumed", NULL), 0, 0,
                      why);
}
