#include "daemon/bots/work.h"

#include <sys/resource.h>

#include "daemon/base/log.h"
#include "daemon/club/bot.h"
#include "daemon/club/game.h"
#include "daemon/model/game.h"
#include "daemon/store/read_tx.h"
#include "daemon/store/review_queue.h"
#include "daemon/store/write_tx.h"
#include "db/bot.h"
#include "db/member.h"
#include "engine/bots/bot.h"
#include "engine/sha256.h"

typedef struct {
    void (*think)(void *data);
    void *data;
} Task;

static void *run(void *data)
{
    const Task *task = data;
    /* On Linux this is the calling thread's alone. If it is refused, we think all the same. */
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + THINKING_NICENESS);
    task->think(task->data);
    return NULL;
}

void think_gently(void (*think)(void *data), void *data)
{
    Task task = {think, data};
    GThread *thread = g_thread_try_new("thinking", run, &task, NULL);
    if (thread)
        g_thread_join(thread);
    else
        think(data);
}

/* A bot sees only its own view, never the whole game. */
typedef struct {
    const Bot *bot;
    const View *view;
    Rng rng;
    Move move;
} Choice;

static void choose(void *data)
{
    Choice *choice = data;
    choice->move = choice->bot->choose(choice->view, &choice->rng, 0);
}

/* A hash, so that the bot's random choices repeat with the seed but reveal no draws. */
static Rng rng_for(const GameRow *row)
{
    g_autofree char *text = g_strdup_printf("bot %d %s", row->turn, row->seed);
    g_autofree char *hash = sha256_hex(text, strlen(text));
    hash[2 * sizeof(uint64_t)] = '\0';
    return (Rng){g_ascii_strtoull(hash, NULL, 16)};
}

static void think_about(const Game *game, const char *bot, BotTurn *turn)
{
    int seat = game->row.on_turn;
    g_autofree View *view = play_view(game->play, seat);
    if (game->status.on_turn != seat || !view_lists_moves(game->kind, view)) {
        refuse(&turn->damage, REFUSED_BY_RULES, "bot.no_moves", NULL);
        return;
    }
    Choice choice = {bot_find(game->kind, bot, &turn->damage), view, rng_for(&game->row)};
    if (!choice.bot)
        return;
    think_gently(choose, &choice);
    turn->turn = game->row.turn;
    turn->move = move_text(game->kind, &choice.move, MOVE_CANONICAL);
}

static Member *member_on_turn(Db *db, const GameRow *row)
{
    return row->ending || !row->on_turn ? NULL : db_member(db, row->seat[row->on_turn - 1].member);
}

bool bot_turn_think(Club *club, BotTurn *turn)
{
    ReadTx tx = read_begin(club, 0);
    *turn = (BotTurn){db_bot_call_next(tx.db, tx.now)};
    g_autoptr(Game) game = turn->game ? game_load(tx.db, turn->game, &turn->damage) : NULL;
    g_autoptr(Member) member = game ? member_on_turn(tx.db, &game->row) : NULL;
    if (!read_end(&tx, NULL) || !turn->game)
        return false;
    turn->events = game ? (int)game->events->len : 0;
    if (member && member->bot)
        think_about(game, member->bot, turn);
    return true;
}

void bot_turn_clear(BotTurn *turn)
{
    g_clear_pointer(&turn->move, g_free);
    g_clear_error(&turn->damage);
}

static bool takes_offer(const GameRow *row, const Seat *mine)
{
    bool offered = false, behind = false;
    for (const Seat *other = row->seat; other < row->seat + row->seats; other++) {
        offered |= !other->gone && other->agrees;
        behind |= !other->gone && other->score > mine->score;
    }
    return mine->bot && !mine->gone && !row->ending && offered && !behind;
}

static bool answer_offers(WriteTx *tx, Game *game, GError **error)
{
    for (const Seat *seat = game->row.seat; seat < game->row.seat + game->row.seats; seat++) {
        WriteTx as_bot = *tx;
        as_bot.member = seat->member;
        if (takes_offer(&game->row, seat) && !club_agree(&as_bot, game, error))
            return false;
    }
    return true;
}

static bool serve(WriteTx *tx, const BotTurn *turn, GError **error)
{
    g_autoptr(Game) game = game_load(tx->db, turn->game, error);
    if (!game || !answer_offers(tx, game, error))
        return false;
    db_bot_call_remove(tx->db, turn->game);
    /* A third player who leaves changes the position, though not the turn. */
    if (!turn->move || game->row.ending || (int)game->events->len != turn->events) {
        club_call_bot(tx, &game->row);
        return true;
    }
    WriteTx as_bot = *tx;
    as_bot.member = game->row.seat[game->row.on_turn - 1].member;
    return club_play(&as_bot, game, turn->turn, turn->move, error);
}

bool bot_turn_play(Club *club, const BotTurn *turn)
{
    g_autoptr(GError) error = turn->damage ? g_error_copy(turn->damage) : NULL;
    WriteTx tx = write_begin(club, 0);
    write_part_begin(&tx);
    bool served = write_part_end(&tx, !error && serve(&tx, turn, &error));
    if (!served)
        db_bot_call(tx.db, turn->game, tx.now + HOUR);
    if (!write_end(&tx, true, NULL))
        return false;
    if (!served)
        log_event("no bot's move in game %" G_GINT64_FORMAT " for an hour: %s", turn->game,
                  error ? error->message : "no reason");
    return true;
}

typedef struct {
    Game *game;
    Play *play; /* after the events that were looked at */
    guint seen;
    json_t *marks;
} Review;

/* NULL if the game has a review, is not over, or can't be read. */
static Review *review_begin(Club *club, Id id)
{
    ReadTx tx = read_begin(club, 0);
    json_auto_t *known = db_review(tx.db, id);
    g_autoptr(Game) game = known ? NULL : game_load(tx.db, id, NULL);
    if (!read_end(&tx, NULL) || !game || !game->row.ending)
        return NULL;
    Review review = {.play = game_play_before(game, 0), .marks = json_array()};
    review.game = g_steal_pointer(&game);
    return g_memdup2(&review, sizeof review);
}

static void review_free(Review *review)
{
    game_free(review->game);
    play_free(review->play);
    json_decref(review->marks);
    g_free(review);
}

static void judge(void *data)
{
    Review *review = data;
    const GameKind *kind = review->game->kind;
    const Event *made = &game_event(review->game, review->seen)->event;
    g_autofree View *view = play_view(review->play, made->seat);
    Advice advice = {0};
    if (!bot_review(kind, view, &made->move, &advice))
        return;
    g_autofree char *better = move_text(kind, &advice.move, MOVE_CANONICAL);
    json_array_append_new(review->marks,
                          json_pack("{s:i, s:s, s:i}", "number", (int)review->seen + 1, "better",
                                    better, "gain", advice.points));
}

/* False once no move is left. */
static bool review_next_move(Review *review)
{
    if (review->seen == review->game->events->len)
        return false;
    const GameEvent *done = game_event(review->game, review->seen);
    if (done->kind == STORED_MOVE && !done->forced)
        think_gently(judge, review);
    play_apply(review->play, &done->event, NULL);
    review->seen++;
    return true;
}

static bool review_store(Club *club, const Review *review)
{
    WriteTx tx = write_begin(club, 0);
    db_review_set(tx.db, review->game->row.id, review->marks);
    return write_end(&tx, true, NULL);
}

enum { REST_AFTER_FAILURE = 5 }; /* seconds */

struct BotWork {
    Club *club;
    Review *review; /* of the first game in the queue */
    Time failed;    /* when the disk last refused us */
};

BotWork *bot_work_new(Club *club)
{
    return g_memdup2(&(BotWork){club}, sizeof(BotWork));
}

void bot_work_free(BotWork *work)
{
    g_clear_pointer(&work->review, review_free);
    g_free(work);
}

static bool rest_unless(BotWork *work, bool stored)
{
    if (!stored)
        work->failed = club_now(work->club);
    return stored;
}

static bool review_further(BotWork *work)
{
    Id game = review_queue_first(work->club->reviews);
    if (!game)
        return false;
    if (!work->review)
        work->review = review_begin(work->club, game);
    if (work->review && review_next_move(work->review))
        return true;
    if (work->review && !rest_unless(work, review_store(work->club, work->review)))
        return false;
    g_clear_pointer(&work->review, review_free);
    review_queue_done(work->club->reviews);
    return true;
}

bool bot_work_step(BotWork *work)
{
    Time now = club_now(work->club);
    if (now >= work->failed && now < work->failed + REST_AFTER_FAILURE)
        return false;
    g_auto(BotTurn) turn = {0};
    if (bot_turn_think(work->club, &turn))
        return rest_unless(work, bot_turn_play(work->club, &turn));
    return review_further(work);
}
