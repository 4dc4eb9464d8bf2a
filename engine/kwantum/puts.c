/* The finishing turn: a unit goes straight to a bond, or else to its strongest attraction. */
#include "engine/kwantum/moves.h"

/* Six pieces can touch six others in at most 4 x 6 x 6 ways; then there are the swaps. A loose
 * piece has the most puts: four facings on, or at a side of, each piece. */
enum {
    MOST_PLACES = SIDES * VALUES * VALUES + PIECES,
    MOST_PUTS = SIDES * (SIDES + 1) * PIECES,
};

/* The squares that a unit's first piece can reach. The first is where it stands. */
typedef struct {
    Square squares[MOST_PLACES];
    int count;
} Places;

typedef struct {
    bool bonds;
    int pull; /* DROPPED if it leaves a loose piece in opposition */
} Outcome;

enum { DROPPED = -1 };

static bool has_place(const Places *places, Square square)
{
    for (int i = 0; i < places->count; i++)
        if (same_square(places->squares[i], square))
            return true;
    return false;
}

static void add_steps(const Position *position, int leader, Places *places)
{
    for (int i = 0; i < places->count; i++) {
        for (int heading = 0; heading < HEADINGS; heading++) {
            Square next = square_plus(places->squares[i], heading_offset(heading));
            Square offset = square_minus(next, places->squares[0]);
            if (!has_place(places, next) &&
                !kwantum_judge_shift(position, position->block[leader], offset).fault)
                places->squares[places->count++] = next;
        }
    }
}

/* A block that can only stay has no places. */
static void find_places(const Position *position, int leader, Places *places)
{
    const Kwantum *game = position->game;
    places->squares[0] = game->table.at[leader];
    places->count = 1;
    add_steps(position, leader, places);

    Square offset;
    for (EACH_PIECE(other, position->leaders & field_of(&game->rules, leader) & ~only(leader)))
        if (kwantum_same_outline(&game->table, position->block[leader], position->block[other],
                                 &offset))
            places->squares[places->count++] = square_plus(places->squares[0], offset);
    if (places->count == 1 && !is_loose(position, leader))
        places->count = 0;
}

static int pull_on(const Ties *ties, Pieces unit)
{
    int pull = 0;
    for (int i = 0; i < ties->pair_count; i++) {
        const Pair *pair = &ties->pairs[i];
        if (pair->tie == TIE_ATTRACTION && holds(unit, pair->from) != holds(unit, pair->to))
            pull += value_of(pair->from) + value_of(pair->to);
    }
    return pull;
}

static Outcome try_put(const Position *position, const Action *put)
{
    const Table *before = &position->game->table;
    Table table = *before;
    Ties ties;
    kwantum_make(position, put, &table);
    kwantum_find_ties(&position->game->rules, &table, &ties);

    bool stays = same_square(put->square, before->at[put->piece]) &&
                 put->facing == before->facing[put->piece];
    bool dropped =
        !stays && is_loose(position, put->piece) && holds(ties.tied[TIE_OPPOSITION], put->piece);
    return (Outcome){ties.bonds > position->ties.bonds,
                     dropped ? DROPPED : pull_on(&ties, position->block[put->piece])};
}

/* A unit's puts, legal or not, each with what it leads to. */
typedef struct {
    Action puts[MOST_PUTS];
    Outcome outcomes[MOST_PUTS];
    int count;
    int best; /* the first with the highest pull */
} TriedPuts;

static void try_unit(const Position *position, int leader, TriedPuts *tried)
{
    Places places;
    find_places(position, leader, &places);
    tried->count = tried->best = 0;
    for (int i = 0; i < places.count; i++) {
        for (Side facing = 0; facing < SIDES; facing++) {
            if (!is_loose(position, leader) && facing != position->game->table.facing[leader])
                continue;
            int next = tried->count++;
            tried->puts[next] =
                (Action){ACTION_PUT, leader, .facing = facing, .square = places.squares[i]};
            tried->outcomes[next] = try_put(position, &tried->puts[next]);
            if (tried->outcomes[next].pull > tried->outcomes[tried->best].pull)
                tried->best = next;
        }
    }
}

static bool walk_puts(const Position *position, bool bonding, ActionVisitor visit, void *data)
{
    TriedPuts tried;
    for (EACH_PIECE(leader, position->leaders)) {
        try_unit(position, leader, &tried);
        for (int i = 0; i < tried.count; i++) {
            Outcome outcome = tried.outcomes[i];
            bool legal = bonding ? outcome.bonds : outcome.pull == tried.outcomes[tried.best].pull;
            if (legal && !visit(&tried.puts[i], data))
                return false;
        }
    }
    return true;
}

bool kwantum_find_bonding_put(const Position *position, Action *example)
{
    return !walk_puts(position, true, take_first, example);
}

bool kwantum_each_put(const Position *position, ActionVisitor visit, void *data)
{
    return walk_puts(position, kwantum_find_bonding_put(position, NULL), visit, data);
}

static Legality judge_place(const Position *position, const Action *put)
{
    Pieces unit = position->block[put->piece];
    Places places;
    find_places(position, put->piece, &places);
    if (!places.count)
        return (Legality){"kwantum.put.stuck", unit};
    if (!has_place(&places, put->square))
        return (Legality){"kwantum.put.out_of_reach", only(put->piece), .square = put->square};
    if (!is_loose(position, put->piece) && put->facing != position->game->table.facing[put->piece])
        return (Legality){"kwantum.put.block_turns", unit};
    return ALLOWED;
}

static Legality judge_last_put(const Position *position, const Action *put, int pull)
{
    Action example;
    if (kwantum_find_bonding_put(position, &example))
        return (Legality){"kwantum.put.must_bond", only(example.piece), .square = example.square};
    if (pull == DROPPED)
        return (Legality){"kwantum.put.opposed", only(put->piece), .square = put->square};

    TriedPuts tried;
    try_unit(position, put->piece, &tried);
    int best = tried.outcomes[tried.best].pull;
    return (Legality){pull < best ? "kwantum.put.weak" : NULL, only(put->piece),
                      .square = tried.puts[tried.best].square, .pull = pull, .best_pull = best};
}

Legality kwantum_judge_put(const Position *position, const Action *put)
{
    Legality legality = kwantum_judge_unit(position, put->piece);
    if (!legality.fault)
        legality = judge_place(position, put);
    if (legality.fault)
        return legality;
    Outcome outcome = try_put(position, put);
    return outcome.bonds ? ALLOWED : judge_last_put(position, put, outcome.pull);
}
