#include "daemon/model/clock.h"

#include "daemon/model/club_rules.h"
#include "db/downtime.h"

/* An address that is dead, or whose owner forges bounces, must not hold a game up for ever. */
enum { MOST_FOR_BOUNCES = 14 * DAY };

typedef struct {
    Db *db;
    const GameRow *game;
    Time now;
    GameClock *clock;
    gint64 bounce_credit; /* the seconds given for bounces so far */
    Time bounces_counted_until;
} StopCollector;

bool gap_is_outage(Db *db, gint64 seconds)
{
    return seconds > (gint64)club_rule(db, RULE_OUTAGE_MINUTES) * MINUTE;
}

static void add_stop(Time begins, Time ends, bool mail, void *data)
{
    StopCollector *collector = data;
    Time queued = begins, left = ends;
    if (mail && !db_turn_mail_wait(collector->db, collector->game, begins, &queued, &left))
        return;
    begins = MAX(begins, queued);
    ends = MIN(ends, left);
    collector->clock->held |= ends == STILL_GOING;
    Stop stop = {begins, ends == STILL_GOING ? collector->now : ends};
    if (stop.ends > stop.begins)
        g_array_append_val(collector->clock->stops, stop);
}

/* Call it in the order of `begins`, so that mails which bounce side by side count once. */
static void add_bouncing(StopCollector *collector, Time begins, Time ends)
{
    begins = MAX(begins, MAX(collector->bounces_counted_until, collector->clock->row.since));
    Time limit = begins + MOST_FOR_BOUNCES - collector->bounce_credit;
    Time until = MIN(MIN(ends, limit), collector->now);
    if (until < begins)
        return;
    collector->bounce_credit += until - begins;
    collector->bounces_counted_until = until;
    add_stop(begins, MIN(ends, limit) > collector->now ? STILL_GOING : until, false, collector);
}

static void add_delay(StopCollector *collector, const MailDelay *delay)
{
    Time begins = delay->begins, ends = delay->ends;
    Time first_bounce = delay->bouncing_from;
    Time next_try = delay->bouncing_until;
    add_stop(begins, first_bounce ? MIN(ends, first_bounce) : ends, false, collector);
    if (!first_bounce)
        return;
    add_bouncing(collector, MAX(begins, first_bounce), MIN(ends, next_try));
    if (next_try <= collector->now)
        add_stop(MAX(begins, next_try), ends, false, collector);
}

static int by_beginning(const void *a, const void *b)
{
    const Stop *first = a, *second = b;
    return (first->begins > second->begins) - (first->begins < second->begins);
}

bool game_clock_read(Db *db, const GameRow *game, Time now, GameClock *clock)
{
    *clock = (GameClock){.seat = game->on_turn};
    if (game->ending || !game->on_turn || !db_clock(db, game->id, &clock->row))
        return false;
    clock->stops = g_array_new(false, false, sizeof(Stop));
    StopCollector collector = {db, game, now, clock};
    db_stops(db, game->seat[clock->seat - 1].member, clock->row.since, add_stop, &collector);
    g_autoptr(GArray) delays = db_turn_mail_delays(db, game, clock->row.since);
    EACH_OF(MailDelay, delay, delays)
        add_delay(&collector, delay);
    Time beat = db_moment(db, MOMENT_HEARTBEAT);
    if (beat && gap_is_outage(db, now - beat))
        add_stop(beat, now, false, &collector); /* the scheduler has yet to store this outage */
    g_array_sort(clock->stops, by_beginning);
    clock->deadline = game_clock_when_left(clock, 0);
    return true;
}

void game_clock_clear(GameClock *clock)
{
    g_clear_pointer(&clock->stops, g_array_unref);
}

static const Stop *stops_of(const GameClock *clock)
{
    return (const void *)clock->stops->data;
}

gint64 game_clock_left(const GameClock *clock, int seat, Time at)
{
    gint64 ran = seat == clock->seat
                     ? clock_ran(stops_of(clock), clock->stops->len, clock->row.since, at)
                     : 0;
    return MAX(clock->row.time[seat - 1] - ran, 0);
}

Time game_clock_when_left(const GameClock *clock, gint64 seconds)
{
    return clock_runs_out(stops_of(clock), clock->stops->len, clock->row.since,
                          clock->row.time[clock->seat - 1] - seconds);
}
