#include "daemon/query/clock.h"

#include "daemon/base/input.h"
#include "daemon/model/clock.h"
#include "daemon/model/club_rules.h"
#include "db/downtime.h"
#include "db/leave.h"

static bool is_paused(const ReadTx *tx, const GameClock *clock)
{
    return clock->held && db_downtime_since(tx->db, DOWNTIME_PAUSE);
}

/* Only members see who is away, also in a public club. */
static Time away_until(const ReadTx *tx, const GameRow *game, const Seat *seat)
{
    if (!tx->asker || game->ending || seat->gone)
        return 0;
    return db_leave_until(tx->db, seat->member, tx->now);
}

static json_t *who_is_away(const ReadTx *tx, const GameRow *game)
{
    json_t *away = json_array();
    for (const Seat *seat = game->seat; seat < game->seat + game->seats; seat++) {
        Time until = away_until(tx, game, seat);
        if (until)
            json_array_append_new(away,
                                  json_pack("{s:s, s:I, s:b}", "name", seat->name, "until",
                                            (json_int_t)until, "mine", seat->member == tx->asker));
    }
    return away;
}

static json_t *times(const ReadTx *tx, const GameRow *game, const GameClock *clock)
{
    json_t *list = json_array();
    for (int i = 0; i < game->seats; i++)
        if (!game->seat[i].gone)
            json_array_append_new(
                list, json_pack("{s:s, s:o}", "name", game->seat[i].name, "left",
                                clock_span_phrase(game_clock_left(clock, i + 1, tx->now))));
    return list;
}

static int gift_days(const ReadTx *tx, const GameRow *game, const GameClock *clock)
{
    for (int seat = 1; seat <= game->seats; seat++)
        if (game->seat[seat - 1].member == tx->asker && !game->seat[seat - 1].gone &&
            seat != clock->seat && !(clock->row.givers & 1U << seat))
            return club_rule(tx->db, RULE_GIFT_DAYS);
    return 0;
}

static json_t *running(const ReadTx *tx, const GameRow *game, const GameClock *clock)
{
    const Seat *on_turn = &game->seat[clock->seat - 1];
    bool paused = is_paused(tx, clock);
    return json_pack("{s:o, s:I, s:s, s:b, s:b, s:b, s:o, s:i}", "deadline",
                     paused ? json_null() : json_integer(clock->deadline), "earliest",
                     (json_int_t)clock->deadline, "player", on_turn->name, "mine",
                     on_turn->member == tx->asker, "paused", paused, "held", clock->held && !paused,
                     "times", times(tx, game, clock), "gift", gift_days(tx, game, clock));
}

json_t *query_clock(ReadTx *tx, const GameRow *game)
{
    Clock limit = {0};
    clock_parse(game->clock, &limit, NULL);
    json_t *shown = json_pack("{s:s, s:o, s:o}", "text", game->clock, "limit", clock_phrase(&limit),
                              "away", who_is_away(tx, game));
    g_auto(GameClock) clock = {0};
    if (game_clock_read(tx->db, game, tx->now, &clock))
        json_object_update_new(shown, running(tx, game, &clock));
    return shown;
}

json_t *json_from_time(Time at)
{
    g_autofree char *text = at ? text_from_time(at) : NULL;
    return text ? json_string(text) : json_null();
}

void game_api_add_clock(json_t *answer, const ReadTx *tx, const GameRow *game)
{
    g_auto(GameClock) clock = {0};
    bool runs = game_clock_read(tx->db, game, tx->now, &clock);
    json_t *left = runs ? json_array() : json_null(), *away = json_array();
    for (int i = 0; i < game->seats; i++) {
        gint64 seconds = runs && !game->seat[i].gone ? game_clock_left(&clock, i + 1, tx->now) : 0;
        /* The seat on turn has only `deadline`, so the answer doesn't change every second. */
        json_array_append_new(left, i + 1 == game->on_turn ? json_null() : json_integer(seconds));
        json_array_append_new(away, json_from_time(away_until(tx, game, &game->seat[i])));
    }
    json_object_set_new(answer, "deadline",
                        json_from_time(is_paused(tx, &clock) ? 0 : clock.deadline));
    json_object_set_new(answer, "clock", json_string(game->clock));
    json_object_set_new(answer, "seconds_left", left);
    json_object_set_new(answer, "away_until", away);
}
