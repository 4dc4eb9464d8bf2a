#include "daemon/demo/populate.h"

#include "daemon/club/invitation.h"
#include "daemon/club/members.h"
#include "daemon/club/notify.h"
#include "daemon/demo/life.h"
#include "daemon/demo/visit.h"
#include "db/mail.h"

enum { ADA = 1, BRAM, CLEO, DAAN, DAYS_PAST = 300 };

/* Every second one reads Dutch. The last is erased along the way. */
static const char *const NAMES[] = {"Ada",  "Bram", "Cleo", "Daan", "Edith",
                                    "Fien", "Gus",  "Hein", "Iris"};

static bool add_members(WriteTx *tx, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *lower = g_ascii_strdown(NAMES[i], -1);
        g_autofree char *email = g_strconcat(lower, "@demo.example", NULL);
        Member member = {.name = (char *)NAMES[i],
                         .email = email,
                         .language = i % 2 ? "nl" : "en",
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

static bool add_today(WriteTx *tx, GError **error)
{
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        if (!add_games(tx, *kind, error))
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
