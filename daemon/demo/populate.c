#include "daemon/demo/populate.h"

#include "daemon/club/advance.h"
#include "daemon/club/invitations.h"
#include "daemon/club/members.h"

static const Member MEMBERS[] = {
    {.name = "Ada", .email = "ada@demo.example", .language = "en", .organiser = true},
    {.name = "Bram", .email = "bram@demo.example", .language = "nl"},
    {.name = "Cleo", .email = "cleo@demo.example", .language = "en"},
    {.name = "Daan", .email = "daan@demo.example", .language = "nl"},
};

enum { ADA = 1, BRAM, CLEO, DAAN };

typedef struct {
    const GameKind *kind;
    const View *view;
    Move best;
    gint64 points;
} Choice;

static bool weigh(const Move *move, void *data)
{
    Choice *choice = data;
    json_auto_t *told = choice->kind->tell_move(choice->view, move);
    if (field_int(told, "points") > choice->points) {
        choice->points = field_int(told, "points");
        choice->best = *move;
    }
    return true;
}

static bool play_best_move(Act *act, Game *game, GError **error)
{
    int seat = game->row.on_turn;
    g_autofree View *view = play_view(game->play, seat);
    Choice choice = {game->kind, view, .points = G_MININT64};
    game->kind->each_move(view, weigh, &choice);
    return club_event(act, game, STORED_MOVE, seat, &choice.best, error);
}

/* Plays at least `moves` moves, and on until it is the turn of `waiting`. */
static bool add_game(Act *act, GamePlan plan, int moves, Id waiting, GError **error)
{
    Id id = club_start(act, &plan, error);
    g_autoptr(Game) game = id ? game_load(act->db, id, error) : NULL;
    bool played = game != NULL;
    while (played && game->row.on_turn &&
           (game->row.turn <= moves || game->row.on_turn != game_seat_of(game, waiting)))
        played = play_best_move(act, game, error);
    return played;
}

static bool add_games(Act *act, const GameKind *kind, GError **error)
{
    int most = kind->max_seats;
    return add_game(act, (GamePlan){kind->name, NULL, 2, {CLEO, ADA}}, G_MAXINT, 0, error) &&
           add_game(act, (GamePlan){kind->name, NULL, 2, {ADA, BRAM}}, 12, ADA, error) &&
           add_game(act, (GamePlan){kind->name, NULL, 2, {DAAN, CLEO}}, 6, CLEO, error) &&
           add_game(act, (GamePlan){kind->name, NULL, 2, {BRAM, DAAN}}, 3, DAAN, error) &&
           add_game(act, (GamePlan){kind->name, NULL, most, {BRAM, ADA, CLEO, DAAN}}, 16, BRAM,
                    error);
}

static bool populate(Act *act, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(MEMBERS); i++)
        if (!club_member_add(act, &MEMBERS[i], error))
            return false;
    for (const GameKind *const *kind = GAME_KINDS; *kind; kind++)
        if (!add_games(act, *kind, error))
            return false;
    act->member = CLEO;
    return club_invite(act, &(GamePlan){GAME_KINDS[0]->name, NULL, 2, {CLEO, ADA}}, true, error);
}

bool demo_populate(Club *club, GError **error)
{
    Act act = act_begin(club, 0);
    return act_end(&act, populate(&act, error), error);
}
