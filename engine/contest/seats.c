#include "engine/contest/seats.h"

typedef struct {
    int balance;     /* first seats minus second seats */
    GByteArray *had; /* each 1 or 2, the latest first */
} History;

struct Seats {
    int players;
    History of[]; /* by the player's number */
};

static void add_seat(History *history, guint8 seat)
{
    history->balance += seat == 1 ? 1 : -1;
    g_byte_array_append(history->had, &seat, 1);
}

Seats *seats_new(const GroupState *group)
{
    Seats *seats = g_malloc0(sizeof(Seats) + ((size_t)group->players + 1) * sizeof(History));
    seats->players = group->players;
    for (int player = 1; player <= group->players; player++)
        seats->of[player].had = g_byte_array_new();
    for (size_t i = group->games; i-- > 0;) {
        const Outcome *game = &group->outcomes[i];
        if (game->kind != OUTCOME_PLAYED)
            continue;
        add_seat(&seats->of[game->first], 1);
        add_seat(&seats->of[game->second], 2);
    }
    return seats;
}

void seats_free(Seats *seats)
{
    for (int player = 1; player <= seats->players; player++)
        g_byte_array_unref(seats->of[player].had);
    g_free(seats);
}

int seats_due(const Seats *seats, int player)
{
    const History *history = &seats->of[player];
    if (history->balance)
        return history->balance < 0 ? 1 : 2;
    return history->had->len ? 3 - history->had->data[0] : 0;
}

static bool higher_sits_first(const Seats *seats, int board, int higher, int lower)
{
    const History *one = &seats->of[higher], *other = &seats->of[lower];
    if (one->balance != other->balance)
        return one->balance < other->balance;
    for (guint i = 0; i < MIN(one->had->len, other->had->len); i++)
        if (one->had->data[i] != other->had->data[i])
            return one->had->data[i] == 2;
    int due = seats_due(seats, higher);
    return due ? due == 1 : board % 2 == 1;
}

Pairing seats_assign(const Seats *seats, int round, int board, int higher, int lower)
{
    return higher_sits_first(seats, board, higher, lower) ? (Pairing){round, higher, lower}
                                                          : (Pairing){round, lower, higher};
}
