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

static void add_steps(const Outlook *outlook, int leader, Places *places)
{
    for (int i = 0; i < places->count; i++) {
        for (int heading = 0; heading < HEADINGS; heading++) {
            Square next = square_plus(places->squares[i], heading_offset(heading));
            Square offset = square_minus(next, places->squares[0]);
            if (!has_place(places, next) &&
                !kwantum_judge_shift(outlook, outlook->block[leader], offset).fault)
                places->squares[places->count++] = next;
        }
    }
}

/* A block that can only stay has no places. */
static void find_places(const Outlook *outlook, int leader, Places *places)
{
    const Kwantum *game = outlook->game;
    places->squares[0] = game->table.at[leader];
    places->count = 1;
    add_steps(outlook, leader, places);

    Square offset;
    for (EACH_PIECE(other, outlook->leaders & field_of(&game->rules, leader) & ~only(leader)))
        if (kwantum_same_outline(&game->table, outlook->block[leader], outlook->block[other],
                                 &offset))
            places->squares[places->count++] = square_plus(places->squares[0], offset);
    if (places->count == 1 && !is_loose(outlook, leader))
        places->count = 0;
}

static int pull_on(const Survey *survey, Pieces unit)
{
    int pull = 0;
    for (int i = 0; i < survey->pair_count; i++) {
        const Pair *pair = &survey->pairs[i];
        if (pair->tie == TIE_ATTRACTION && holds(unit, pair->from) != holds(unit, pair->to))
            pull += value_of(pair->from) + value_of(pair->to);
    }
    return pull;
}

static Outcome try_put(const Outlook *outlook, const Action *put)
{
    const Table *before = &outlook->game->table;
    Table table = *before;
    Survey survey;
    kwantum_make(outlook, put, &table);
    kwantum_survey(&outlook->game->rules, &table, &survey);

    bool stays = same_square(put->square, before->at[put->piece]) &&
                 put->facing == before->facing[put->piece];
    bool dropped =
        !stays && is_loose(outlook, put->piece) && holds(survey.tied[TIE_OPPOSITION], put->piece);
    return (Outcome){survey.bonds > outlook->survey.bonds,
                     dropped ? DROPPED : pull_on(&survey, outlook->block[put->piece])};
}

/* A unit's puts, legal or not, each with what it leads to. */
typedef struct {
    Action puts[MOST_PUTS];
    Outcome outcomes[MOST_PUTS];
    int count;
    int best; /* the first with the highest pull */
} Trials;

static void try_unit(const Outlook *outlook, int leader, Trials *trials)
{
    Places places;
    find_places(outlook, leader, &places);
    trials->count = trials->best = 0;
    for (int i = 0; i < places.count; i++) {
        for (Side facing = 0; facing < SIDES; facing++) {
            if (!is_loose(outlook, leader) && facing != outlook->game->table.facing[leader])
                continue;
            int next = trials->count++;
            trials->puts[next] =
                (Action){ACTION_PUT, leader, .facing = facing, .square = places.squares[i]};
            trials->outcomes[next] = try_put(outlook, &trials->puts[next]);
            if (trials->outcomes[next].pull > trials->outcomes[trials->best].pull)
                trials->best = next;
        }
    }
}

static bool walk_puts(const Outlook *outlook, bool bonding, ActionVisitor visit, void *data)
{
    Trials trials;
    for (EACH_PIECE(leader, outlook->leaders)) {
        try_unit(outlook, leader, &trials);
        for (int i = 0; i < trials.count; i++) {
            Outcome outcome = trials.outcomes[i];
            bool legal =
                bonding ? outcome.bonds : outcome.pull == trials.outcomes[trials.best].pull;
            if (legal && !visit(&trials.puts[i], data))
                return false;
        }
    }
    return true;
}

bool kwantum_find_bonding_put(const Outlook *outlook, Action *example)
{
    return !walk_puts(outlook, true, take_first, example);
}

bool kwantum_each_put(const Outlook *outlook, ActionVisitor visit, void *data)
{
    return walk_puts(outlook, kwantum_find_bonding_put(outlook, NULL), visit, data);
}

static Verdict judge_place(const Outlook *outlook, const Action *put)
{
    Pieces unit = outlook->block[put->piece];
    Places places;
    find_places(outlook, put->piece, &places);
    if (!places.count)
        return (Verdict){"kwantum.put.stuck", unit};
    if (!has_place(&places, put->square))
        return (Verdict){"kwantum.put.out_of_reach", only(put->piece), .square = put->square};
    if (!is_loose(outlook, put->piece) && put->facing != outlook->game->table.facing[put->piece])
        return (Verdict){"kwantum.put.block_turns", unit};
    return ALLOWED;
}

static Verdict judge_last_put(const Outlook *outlook, const Action *put, int pull)
{
    Action example;
    if (kwantum_find_bonding_put(outlook, &example))
        return (Verdict){"kwantum.put.must_bond", only(example.piece), .square = example.square};
    if (pull == DROPPED)
        return (Verdict){"kwantum.put.opposed", only(put->piece), .square = put->square};

    Trials trials;
    try_unit(outlook, put->piece, &trials);
    int best = trials.outcomes[trials.best].pull;
    return (Verdict){pull < best ? "kwantum.put.weak" : NULL, only(put->piece),
                     .square = trials.puts[trials.best].square, .pull = pull, .best_pull = best};
}

Verdict kwantum_judge_put(const Outlook *outlook, const Action *put)
{
    Verdict verdict = kwantum_judge_unit(outlook, put->piece);
    if (!verdict.fault)
        verdict = judge_place(outlook, put);
    if (verdict.fault)
        return verdict;
    Outcome outcome = try_put(outlook, put);
    return outcome.bonds ? ALLOWED : judge_last_put(outlook, put, outcome.pull);
}
