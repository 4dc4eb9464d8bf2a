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
} Gathering;

bool gap_is_outage(Db *db, gint64 seconds)
{
    /* The first test spares nearly every move a look at the rules. */
    return seconds > (gint64)CLUB_RULE_SPECS[RULE_OUTAGE_MINUTES].least * MINUTE &&
           seconds > (gint64)club_rule(db, RULE_OUTAGE_MINUTES) * MINUTE;
}

static void add_stop(Time begins, Time ends, bool mail, void *data)
{
    Gathering *gathering = data;
    Time owed = begins, left = ends;
    if (mail && !db_turn_mail_wait(gathering->db, gathering->game, begins, &owed, &left))
        return;
    begins = MAX(begins, owed);
    ends = MIN(ends, left);
    gathering->clock->held |= ends == STILL_GOING;
    Stop stop = {begins, ends == STILL_GOING ? gathering->now : ends};
    if (stop.ends > stop.begins)
        g_array_append_val(gathering->clock->stops, stop);
}

/* Call it in the order of `begins`, so that mails which bounce side by side count once. */
static void add_bouncing(Gathering *gathering, Time begins, Time ends)
{
    begins = MAX(begins, MAX(gathering->bounces_counted_until, gathering->clock->row.since));
    Time limit = begins + MOST_FOR_BOUNCES - gathering->bounce_credit;
    Time until = MIN(MIN(ends, limit), gathering->now);
    if (until < begins)
        return;
    gathering->bounce_credit += until - begins;
    gathering->bounces_counted_until = until;
    add_stop(begins, MIN(ends, limit) > gathering->now ? STILL_GOING : until, false, gathering);
}

static void add_delay(Gathering *gathering, const json_t *delay)
{
    Time begins = field_int(delay, "begins"), ends = field_int(delay, "ends");
    Time first_bounce = field_int(delay, "bouncing_from");
    Time next_try = field_int(delay, "bouncing_until");
    add_stop(begins, first_bounce ? MIN(ends, first_bounce) : ends, false, gathering);
    if (!first_bounce)
        return;
    add_bouncing(gathering, MAX(begins, first_bounce), MIN(ends, next_try));
    if (next_try <= gathering->now)
        add_stop(MAX(begins, next_try), ends, false, gathering);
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
    Gathering gathering = {db, game, now, clock};
    db_stops(db, game->seat[clock->seat - 1].member, clock->row.since, add_stop, &gathering);
    json_auto_t *delays = db_turn_mail_delays(db, game, clock->row.since);
    EACH_ITEM(delay, delays)
        add_delay(&gathering, delay);
    Time beat = db_moment(db, MOMENT_HEARTBEAT);
    if (beat && gap_is_outage(db, now - beat))
        add_stop(beat, now, false, &gathering); /* the scheduler has yet to store this outage */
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
