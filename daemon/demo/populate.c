#include "daemon/demo/populate.h"

#include "daemon/club/invitations.h"
#include "daemon/club/members.h"
#include "daemon/club/owe.h"
#include "daemon/demo/life.h"
#include "daemon/demo/visit.h"
#include "db/mail.h"

enum { ADA = 1, BRAM, CLEO, DAAN, DAYS_PAST = 300 };

/* Every second one reads Dutch. The last is erased along the way. */
static const char *const NAMES[] = {"Ada",  "Bram", "Cleo", "Daan", "Edith",
                                    "Fien", "Gus",  "Hein", "Iris"};

static bool add_members(Act *act, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *lower = g_ascii_strdown(NAMES[i], -1);
        g_autofree char *email = g_strconcat(lower, "@demo.example", NULL);
        Member member = {.name = (char *)NAMES[i],
                         .email = email,
                         .language = i % 2 ? "nl" : "en",
                         .organiser = i == 0};
        if (!club_member_add(act, &member, error))
            return false;
    }
    return true;
}

/* Plays at least `moves` moves, and on until it is the turn of the plan's first member. */
static bool add_game(Act *act, GamePlan plan, int moves, GError **error)
{
    Rng rng = {(guint64)moves};
    Id id = club_start(act, &plan, error);
    g_autoptr(Game) game = id ? game_load(act->db, id, error) : NULL;
    bool played = game != NULL;
    while (played && game->row.on_turn && (game->row.turn <= moves || game->row.on_turn != 1))
        played = visit_move(act, game, &rng, error);
    return played;
}

static bool add_games(Act *act, const GameKind *kind, GError **error)
{
    return add_game(act, (GamePlan){kind->name, NULL, 2, {ADA, BRAM}}, 12, error) &&
           add_game(act, (GamePlan){kind->name, NULL, 2, {CLEO, DAAN}}, 6, error) &&
           add_game(act, (GamePlan){kind->name, NULL, 2, {DAAN, BRAM}}, 3, error) &&
           add_game(act, (GamePlan){kind->name, NULL, kind->max_seats, {BRAM, ADA, CLEO, DAAN}}, 16,
                    error);
}

/* The mailbox starts with what can be answered today, not with a year's mail. */
static void forget_past_mail(Act *act)
{
    json_auto_t *owed = db_mail_due(act->db, G_MAXINT64, G_MAXINT);
    EACH_ITEM(mail, owed)
        db_mail_tried(act->db, field_int(mail, "id"), MAIL_DROPPED, act->now, NULL, NULL);
    for (Id member = G_N_ELEMENTS(NAMES); member > 0; member--)
        club_owe_turns(act, member, NULL, NULL);
}

static bool add_today(Act *act, GError **error)
{
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        if (!add_games(act, *kind, error))
            return false;
    forget_past_mail(act);
    act->member = CLEO;
    return club_invite(act, &(GamePlan){GAME_KINDS[0]->name, NULL, 2, {CLEO, ADA}}, true, error);
}

bool demo_populate(Club *club, GError **error)
{
    club->fixed_time = club_now(club) - DAYS_PAST * DAY;
    Act act = act_begin(club, 0);
    if (!act_end(&act, add_members(&act, error), error) ||
        !life_run(club, &(LifePlan){G_N_ELEMENTS(NAMES), DAYS_PAST, 25, 1}, error))
        return false;
    club->fixed_time = 0;
    act = act_begin(club, 0);
    return act_end(&act, add_today(&act, error), error);
}
