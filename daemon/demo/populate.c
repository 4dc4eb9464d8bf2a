#include "daemon/demo/populate.h"

#include "daemon/club/game.h"
#include "daemon/club/invitation.h"
#include "daemon/club/ladder.h"
#include "daemon/club/leave.h"
#include "daemon/club/member.h"
#include "daemon/club/notify.h"
#include "daemon/club/ruling.h"
#include "daemon/club/scheduler.h"
#include "daemon/club/table_result.h"
#include "daemon/club/tournament.h"
#include "daemon/demo/agenda.h"
#include "daemon/demo/evenings.h"
#include "daemon/demo/voice.h"
#include "db/game.h"
#include "db/ladder.h"
#include "db/mail.h"
#include "db/member.h"
#include "db/result.h"
#include "engine/bots/bot.h"

/* The player on turn makes the move that scores most. */
static bool visit_move(WriteTx *tx, Game *game, Rng *rng, GError **error)
{
    g_autofree View *view = play_view(game->play, game->row.on_turn);
    Move move = bot_find(game->kind, "greedy", NULL)->choose(view, rng, 0);
    g_autofree char *text = move_text(game->kind, &move, MOVE_CANONICAL);
    tx->member = game->row.seat[game->row.on_turn - 1].member;
    return club_play(tx, game, game->row.turn, text, error);
}

static bool move_where_awaited(WriteTx *tx, Rng *rng, GError **error)
{
    g_autoptr(GArray) awaiting = db_awaiting_game_ids(tx->db, tx->member);
    EACH_OF(Id, id, awaiting) {
        g_autoptr(Game) game = game_load(tx->db, *id, error);
        if (!game || !visit_move(tx, game, rng, error))
            return false;
    }
    return true;
}

/* The rules often say no, as they do to real members. */
static void try_a_challenge(WriteTx *tx, Rng *rng)
{
    json_auto_t *ladders = db_ladders(tx->db, tx->member);
    const json_t *ladder =
        json_array_get(ladders, (size_t)rng_below(rng, (int)json_array_size(ladders)));
    Id id = field_int(ladder, "id");
    g_autoptr(GArray) order = db_ladder_order(tx->db, id);
    int above = (int)field_int(ladder, "rung") - 2 - rng_below(rng, 5);
    write_part_begin(tx);
    write_part_end(tx, club_ladder_join(tx, id, NULL) &&
                           (above < 0 ||
                            club_ladder_challenge(tx, id, g_array_index(order, Id, above), NULL)));
}

/* The actor moves in each game that waits, and now and then challenges someone or takes leave. */
static bool visit(WriteTx *tx, int eagerness, Rng *rng, GError **error)
{
    if (!move_where_awaited(tx, rng, error))
        return false;
    if (rng_below(rng, 1000) < eagerness) {
        club_ladders_back(tx);
        try_a_challenge(tx, rng);
    }
    if (rng_below(rng, 400) == 0) {
        write_part_begin(tx);
        write_part_end(tx, club_take_leave(tx, 3 + rng_below(rng, 12), NULL));
    }
    return true;
}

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

/* The first `players` members take part. */
static bool start_tournament(WriteTx *tx, const TournamentPlan *plan, int players, GError **error)
{
    Id id = club_tournament_create(tx, plan, error);
    bool entered = id != 0;
    for (Id member = 1; entered && member <= players; member++)
        entered = club_tournament_enter(tx, id, member, error);
    return entered && club_tournament_start(tx, id, error);
}

static bool hold_tournament(WriteTx *tx, Life *life, GError **error)
{
    const char *name = life->day < life->plan->days / 2 ? "Club Cup" : "Second Cup";
    TournamentPlan plan = {name, {GAME_KINDS[0]->name, NULL, 2}};
    return start_tournament(tx, &plan, TOURNAMENT_SIZE, error);
}

static bool hold_swiss(WriteTx *tx, Life *life, GError **error)
{
    TournamentPlan plan = {"Swiss Open", {GAME_KINDS[0]->name, NULL, 2}, .format = "swiss"};
    return start_tournament(tx, &plan, MIN(life->members, 7), error);
}

static bool hold_knockout(WriteTx *tx, Life *life, GError **error)
{
    TournamentPlan plan = {"Knock-out Cup", {GAME_KINDS[0]->name, NULL, 2}, .format = "knockout"};
    return start_tournament(tx, &plan, MIN(life->members, 6), error);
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
    {0, open_ladders},     {10, hold_tournament},  {20, play_at_a_table},
    {55, play_at_a_table}, {70, correct_a_result}, {80, erase_a_member},
    {92, hold_tournament}, {15, hold_swiss},       {50, hold_knockout},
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

enum { ADA = 1, BRAM, CLEO, DAAN, DAYS_PAST = 300 };

/* They take the languages in turn. The last is erased along the way. */
static const char *const NAMES[] = {"Ada",  "Bram", "Cleo", "Daan", "Edith",
                                    "Fien", "Gus",  "Hein", "Iris"};

static bool add_members(WriteTx *tx, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *lower = g_ascii_strdown(NAMES[i], -1);
        g_autofree char *email = g_strconcat(lower, "@demo.example", NULL);
        Member member = {.name = (char *)NAMES[i],
                         .email = email,
                         .language = (char *)language_code((Language)i % LANGUAGES),
                         .organiser = i == 0};
        if (!club_member_add(tx, &member, error))
            return false;
    }
    return true;
}

/* Plays at least `moves` moves, and on until it is the turn of the plan's first member. */
static bool add_game(WriteTx *tx, GamePlan plan, int moves, GError **error)
{
    Rng rng = {(guint64)moves};
    Id id = club_start(tx, &plan, error);
    g_autoptr(Game) game = id ? game_load(tx->db, id, error) : NULL;
    bool played = game != NULL;
    while (played && game->row.on_turn && (game->row.turn <= moves || game->row.on_turn != 1))
        played = visit_move(tx, game, &rng, error);
    return played;
}

static bool add_games(WriteTx *tx, const GameKind *kind, GError **error)
{
    return add_game(tx, (GamePlan){kind->name, NULL, 2, {ADA, BRAM}}, 12, error) &&
           add_game(tx, (GamePlan){kind->name, NULL, 2, {CLEO, DAAN}}, 6, error) &&
           add_game(tx, (GamePlan){kind->name, NULL, 2, {DAAN, BRAM}}, 3, error) &&
           add_game(tx, (GamePlan){kind->name, NULL, kind->max_seats, {BRAM, ADA, CLEO, DAAN}}, 16,
                    error);
}

/* The mailbox starts with what can be answered today, not with a year's mail. */
static void forget_past_mail(WriteTx *tx)
{
    json_auto_t *owed = db_mail_due(tx->db, G_MAXINT64, G_MAXINT);
    EACH_ITEM(mail, owed)
        db_mail_tried(tx->db, field_int(mail, "id"), MAIL_DROPPED, tx->now, NULL, NULL);
    for (Id member = G_N_ELEMENTS(NAMES); member > 0; member--)
        club_notify_turns(tx, member, NULL, NULL);
}

/* The highest two neighbours on the first ladder whom its rules allow play at a table. */
static bool challenge_at_a_table(WriteTx *tx, GError **error)
{
    enum { LADDER = 1 };
    tx->member = ORGANISER;
    if (!club_ladder_take_table_results(tx, LADDER, true, error))
        return false;
    g_autoptr(GArray) order = db_ladder_order(tx->db, LADDER);
    for (guint i = 1; i < order->len; i++) {
        Id lower = g_array_index(order, Id, i), higher = g_array_index(order, Id, i - 1);
        TableResult result = {GAME_KINDS[0]->name, NULL,       2,
                              {lower, higher},     {214, 197}, .ladder = LADDER};
        tx->member = lower;
        Id id = club_table_result_enter(tx, &result, NULL);
        tx->member = higher;
        if (id)
            return club_table_result_answer(tx, id, true, error);
    }
    return true;
}

static bool add_today(WriteTx *tx, GError **error)
{
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        if (!add_games(tx, *kind, error))
            return false;
    if (!demo_add_voice(tx, error) || !demo_add_agenda(tx, error))
        return false;
    if (!demo_add_evenings(tx, G_N_ELEMENTS(NAMES) - 1, error))
        return false;
    if (!challenge_at_a_table(tx, error))
        return false;
    forget_past_mail(tx);
    tx->member = CLEO;
    return club_invite(tx, &(GamePlan){GAME_KINDS[0]->name, NULL, 2, {CLEO, ADA}}, true, error);
}

bool demo_populate(Club *club, GError **error)
{
    club->fixed_time = club_now(club) - DAYS_PAST * DAY;
    WriteTx tx = write_begin(club, 0);
    if (!write_end(&tx, add_members(&tx, error), error) ||
        !life_run(club, &(LifePlan){G_N_ELEMENTS(NAMES), DAYS_PAST, 25, 1}, error))
        return false;
    club->fixed_time = 0;
    tx = write_begin(club, 0);
    return write_end(&tx, add_today(&tx, error), error);
}
