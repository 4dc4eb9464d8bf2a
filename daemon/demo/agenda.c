#include "daemon/demo/agenda.h"

#include "daemon/club/agenda.h"
#include "daemon/club/ladder.h"
#include "daemon/club/other_game.h"
#include "daemon/club/published.h"
#include "daemon/club/table_result.h"
#include "daemon/model/day.h"

enum { ORGANISER = 1, PLAYERS = 6, FIRST_LADDER = 1, EVENING_HOUR = 19 };

static const char OTHER_GAME[] = "Rummikub";

static bool play_other_game(WriteTx *tx, Id ladder, Id winner, GError **error)
{
    int points = 11 + 7 * (int)winner;
    TableResult result = {OTHER_GAME,      NULL, 2, {winner, winner - 1}, {points, -points},
                          .ladder = ladder};
    tx->member = winner;
    Id id = club_table_result_enter(tx, &result, error);
    tx->member = winner - 1;
    return id && club_table_result_answer(tx, id, true, error);
}

static bool add_other_game(WriteTx *tx, GError **error)
{
    tx->member = ORGANISER;
    Id ladder =
        club_other_game_add(tx, OTHER_GAME, error)
            ? club_ladder_create(tx, "Rummikub ladder", &(GamePlan){OTHER_GAME, NULL, 2}, error)
            : 0;
    bool done = ladder != 0;
    for (tx->member = 1; done && tx->member <= PLAYERS; tx->member++)
        done = club_ladder_join(tx, ladder, error);
    for (Id winner = 2; done && winner <= PLAYERS; winner += 2)
        done = play_other_game(tx, ladder, winner, error);
    return done;
}

static bool plan_evenings(WriteTx *tx, GError **error)
{
    tx->member = ORGANISER;
    g_autofree char *day = day_of(tx->club, tx->db, 0, tx->now + 5 * DAY);
    Time starts = day_read(tx->club, tx->db, 0, day, EVENING_HOUR, NULL);
    AgendaItem evening = {"Club evening", "The library", "Guests are welcome.", starts,
                          starts + 3 * HOUR};
    Id first = club_agenda_add(tx, &evening, (Repeat){.times = 4, .weeks_apart = 2}, error);
    bool done = first != 0;
    for (tx->member = 2; done && tx->member <= PLAYERS; tx->member++)
        done = club_agenda_answer(tx, first, tx->member < PLAYERS, error);
    return done;
}

bool demo_add_agenda(WriteTx *tx, GError **error)
{
    bool done = add_other_game(tx, error) && plan_evenings(tx, error);
    tx->member = ORGANISER;
    return done && club_publish(tx, "agenda", 0, true, error) &&
           club_publish(tx, "ladder", FIRST_LADDER, true, error) &&
           club_list_name(tx, PLAYERS, false, error);
}
