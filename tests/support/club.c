#include "tests/support/club.h"

#include <ftw.h>
#include <sodium.h>
#include <stdio.h>

#include "daemon/club/game.h"
#include "daemon/club/member.h"
#include "daemon/club/scheduler.h"
#include "db/mail.h"
#include "engine/rng.h"

/* The club's seeds, lots and tokens come from here, so a test has the same ones in every run. */
static Rng chance;
static GMutex chance_lock;

static uint32_t draw(void)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&chance_lock);
    return (uint32_t)rng_next(&chance);
}

static void draw_bytes(void *const bytes, const size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((unsigned char *)bytes)[i] = (unsigned char)draw();
}

int test_club_open(void **fixture)
{
    static const char *const NAMES[] = {"ann", "bob", "cas", "dee"};
    static randombytes_implementation repeatable = {.random = draw, .buf = draw_bytes};
    randombytes_set_implementation(&repeatable);
    assert_true(sodium_init() >= 0);
    chance = (Rng){1};
    g_autofree char *folder = g_dir_make_tmp("turnpost-test-XXXXXX", NULL);
    Club *club = *fixture = club_open(folder, NULL, NULL);
    assert_non_null(club);
    club->fixed_time = TEST_EPOCH;
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *email = g_strconcat(NAMES[i], "@club.test", NULL);
        Member member = {.name = (char *)NAMES[i], .email = email, .organiser = i == 0};
        assert_acts(club, 0, club_member_add(tx, &member, error));
    }
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    return remove(path);
}

int test_club_close(void **fixture)
{
    Club *club = *fixture;
    g_autofree char *folder = g_strdup(club->folder);
    club_close(club);
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

Id test_start(Club *club, const char *kind, const char *options, Id first, Id second)
{
    json_auto_t *parsed = options_parse(options, NULL);
    GamePlan plan = {kind, parsed, 2, {first, second}};
    Id id = 0;
    assert_acts(club, 0, (id = club_start(tx, &plan, error)) != 0);
    return id;
}

Game *test_game(Club *club, Id id)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    Game *game = game_load(tx.db, id, NULL);
    assert_non_null(game);
    return game;
}

void test_move(Club *club, Id id)
{
    g_autoptr(Game) game = test_game(club, id);
    g_autofree View *view = play_view(game->play, game->row.on_turn);
    g_autoptr(GPtrArray) moves = view_legal_moves(game->kind, view);
    assert_acts(club, game->row.seat[game->row.on_turn - 1].member,
                club_play(tx, game, game->row.turn, moves->pdata[0], error));
}

void test_resign(Club *club, Id id, Id member)
{
    g_autoptr(Game) game = test_game(club, id);
    assert_acts(club, member, club_resign(tx, game, error));
}

void test_wait(Club *club, Time seconds)
{
    assert_true(scheduler_run_until(club, club->fixed_time + seconds));
}

void test_outage(Club *club, Time seconds)
{
    test_wait(club, 0);
    club->fixed_time += seconds;
}

int test_mails_owed(Club *club, Id member, const char *kind)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    json_auto_t *due = db_mail_due(tx.db, G_MAXINT64, G_MAXINT);
    int count = 0;
    EACH_ITEM(row, due) {
        g_autoptr(Mail) mail = db_mail(tx.db, field_int(row, "id"));
        count += mail->member == member && g_str_equal(mail->kind, kind);
    }
    return count;
}
