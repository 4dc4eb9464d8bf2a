#include "daemon/demo/life.h"

#include "daemon/club/erase.h"
#include "daemon/club/ladder.h"
#include "daemon/club/rulings.h"
#include "daemon/club/scheduler.h"
#include "daemon/club/table_results.h"
#include "daemon/club/tournament.h"
#include "daemon/demo/visit.h"
#include "db/ladder.h"
#include "db/member.h"
#include "db/result.h"

enum { ORGANISER = 1, ROUNDS_A_DAY = 2, OUTAGE_DAYS = 9, SILENCE_DAYS = 16, TOURNAMENT_SIZE = 4 };

typedef struct {
    const LifePlan *plan;
    Rng rng;
    int day;
    int members; /* who are still there */
} Life;

static bool open_ladders(WriteTx *tx, Life *life, GError **error)
{
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++) {
        g_autofree char *name = g_strdup_printf("Ladder %c", (char)('A' + (kind - GAME_KINDS)));
        tx->member = ORGANISER;
        Id id = club_ladder_create(tx, name, &(GamePlan){(*kind)->name, NULL, 2}, error);
        if (!id || !club_ladder_set_season(tx, id, tx->now + life->plan->days * DAY * 2 / 3, error))
            return false;
        for (tx->member = life->members; tx->member > 0; tx->member--)
            if (!club_ladder_join(tx, id, error))
                return false;
    }
    return true;
}

static bool hold_tournament(WriteTx *tx, Life *life, GError **error)
{
    const char *name = life->day < life->plan->days / 2 ? "Club Cup" : "Second Cup";
    Id id =
        club_tournament_create(tx, &(TournamentPlan){name, {GAME_KINDS[0]->name, NULL, 2}}, error);
    bool entered = id != 0;
    for (Id member = 1; entered && member <= TOURNAMENT_SIZE; member++)
        entered = club_tournament_enter(tx, id, member, error);
    return entered && club_tournament_start(tx, id, error);
}

static bool play_at_a_table(WriteTx *tx, Life *life, GError **error)
{
    TableResult result = {GAME_KINDS[0]->name, NULL, 2, {2, 3 + rng_below(&life->rng, 4)}};
    for (int i = 0; i < result.seats; i++)
        result.scores[i] = 170 + rng_below(&life->rng, 60);
    tx->member = result.members[0];
    Id id = club_table_result_enter(tx, &result, error);
    tx->member = result.members[1];
    return id && club_table_result_answer(tx, id, true, error);
}

/* The first ladder game that had a loser goes to that loser, so much follows from it. */
static bool correct_a_result(WriteTx *tx, Life *life, GError **error)
{
    Result result = {0};
    for (Id id = 1; db_result(tx->db, id, &result); id++)
        if (result.contest == CONTEST_LADDER && result.seat[0].place != result.seat[1].place)
            return club_award_result(tx, id, WINNER(result.seat[0].place == 1 ? 2 : 1),
                                     "Both players asked for it.", error);
    return true;
}

static bool erase_a_member(WriteTx *tx, Life *life, GError **error)
{
    tx->member = life->members--;
    g_autoptr(Member) member = db_member(tx->db, tx->member);
    return member && club_member_erase(tx, member->id, member->name, SETTLE_RESIGN, NULL, error);
}

/* What happens once, by the hundredth of the run at which it does. */
static const struct {
    int percent;
    bool (*happen)(WriteTx *, Life *, GError **);
} OCCASIONS[] = {
    {0, open_ladders},      {10, hold_tournament}, {20, play_at_a_table}, {55, play_at_a_table},
    {70, correct_a_result}, {80, erase_a_member},  {92, hold_tournament},
};

/* Each member in turn goes silent for a while, without taking leave. */
static bool is_silent(const Life *life, Id member)
{
    return member > TOURNAMENT_SIZE &&
           member ==
               TOURNAMENT_SIZE + 1 + life->day / SILENCE_DAYS % (life->members - TOURNAMENT_SIZE);
}

static bool live_round(WriteTx *tx, Life *life, int round, GError **error)
{
    for (size_t i = 0; round == 0 && i < G_N_ELEMENTS(OCCASIONS); i++) {
        tx->member = ORGANISER;
        if (life->day == life->plan->days * OCCASIONS[i].percent / 100 &&
            !OCCASIONS[i].happen(tx, life, error))
            return false;
    }
    for (Id member = 1; member <= life->members; member++) {
        tx->member = member;
        if (!is_silent(life, member) && rng_below(&life->rng, 10) < 6 &&
            !visit(tx, life->plan->eagerness, &life->rng, error))
            return false;
    }
    return true;
}

bool life_run(Club *club, const LifePlan *plan, GError **error)
{
    Life life = {plan, {plan->seed}, .members = plan->members};
    for (; life.day < plan->days; life.day++) {
        if (life.day == plan->days * 2 / 5) {
            club->fixed_time += OUTAGE_DAYS * DAY;
            life.day += OUTAGE_DAYS;
        }
        for (int round = 0; round < ROUNDS_A_DAY; round++) {
            if (!scheduler_run_until(club, club->fixed_time + DAY / ROUNDS_A_DAY))
                return refuse(error, REFUSED_CANNOT_STORE, "club.cannot_store", NULL);
            WriteTx tx = write_begin(club, 0);
            if (!write_end(&tx, live_round(&tx, &life, round, error), error))
                return false;
        }
    }
    return true;
}
