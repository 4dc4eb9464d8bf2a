#include "engine/kwantum/evaluation.h"

/* What the features of one position share. */
typedef struct {
    const Position *position;
    const Rules *rules;
    const Table *table;
    Pieces theirs;     /* those that score for the seat that waits */
    Pieces their_spin; /* those with that seat's first spin */
    Pieces unbonded;
    uint8_t standing[PIECES];
    uint8_t touched[PIECES];           /* a bit for each side */
    Pieces showing[SIDES][VALUES + 1]; /* by side and colour: those with that side open */
    Pieces open_neutral[VALUES + 1];   /* by colour */
    Pieces open_pole;                  /* bonded pieces only */
} Survey;

static inline void add(Features *features, int feature, int amount)
{
    features->present[features->count].feature = (int16_t)feature;
    features->present[features->count].amount = (int16_t)amount;
    features->count += amount != 0;
}

static Standing standing_of(const Position *position, int piece)
{
    const Table *table = &position->game->table;
    Pieces block = position->block[piece];
    if (block == only(piece))
        return holds(table->laid, piece) ? STANDING_LOOSE : STANDING_IN_HAND;
    return (block & table->black) && (block & ~table->black) ? STANDING_STUCK : STANDING_MOVABLE;
}

static void find_open_sides(Survey *survey)
{
    const Ties *ties = &survey->position->ties;
    for (const Pair *pair = ties->pairs; pair < ties->pairs + ties->pair_count; pair++) {
        survey->touched[pair->from] |= pair->touching << pair->side;
        survey->touched[pair->to] |= pair->touching << opposite(pair->side);
    }
    for (EACH_PIECE(piece, survey->table->laid)) {
        Side facing = survey->table->facing[piece];
        for (Side quarter = 0; quarter < SIDES; quarter += 2) {
            Side pole = (facing + quarter) % SIDES, neutral = (pole + 1) % SIDES;
            Pieces if_pole_open = !(survey->touched[piece] >> pole & 1) << piece;
            Pieces if_neutral_open = !(survey->touched[piece] >> neutral & 1) << piece;
            int colour = side_colour(survey->rules, piece, NORTH, quarter + 1);
            survey->showing[pole][value_of(piece)] |= if_pole_open;
            survey->open_pole |= if_pole_open & ~survey->unbonded;
            survey->showing[neutral][colour] |= if_neutral_open;
            survey->open_neutral[colour] |= if_neutral_open;
        }
    }
}

static void take_survey(const Position *position, Survey *survey)
{
    const Kwantum *game = position->game;
    Pieces black = game->table.black | (PURPLE_SET & ~game->table.laid);
    Pieces second_seat = game->rules.variant == VARIANT_SPINFIELD ? black : PURPLE_SET;
    Pieces invert = position->seat == 1 ? 0 : ALL_PIECES;
    *survey = (Survey){position,       &game->rules,
                       &game->table,   second_seat ^ invert,
                       black ^ invert, ALL_PIECES & ~position->ties.tied[TIE_BOND]};
    for (int piece = 0; piece < PIECES; piece++)
        survey->standing[piece] = standing_of(position, piece);
    find_open_sides(survey);
}

static int name_of(const Survey *survey, int piece)
{
    return holds(survey->theirs, piece) * VALUES + value_of(piece) - 1;
}

static Pieces with_spin_of(const Survey *survey, int piece)
{
    return holds(survey->their_spin, piece) ? survey->their_spin : ~survey->their_spin;
}

/* A bit for each Chance that is further off, and the bit above it if one step will do. */
static unsigned chances_at(const Survey *survey, int piece, Side side)
{
    const Table *table = survey->table;
    bool pole = is_pole(table->facing[piece], side);
    int colour = side_colour(survey->rules, piece, table->facing[piece], side);
    Pieces partners = survey->showing[opposite(side)][colour] & field_of(survey->rules, piece) &
                      ~with_twins(pole ? only(piece) : 0) & ~only(piece);
    Square beside = square_plus(table->at[piece], heading_offset(2 * (int)side));
    unsigned chances = 0;
    for (EACH_PIECE(partner, partners)) {
        Square away = square_minus(table->at[partner], beside);
        bool near = ABS(away.x) <= 1 && ABS(away.y) <= 1;
        bool catches = holds(survey->unbonded, partner) &&
                       holds(survey->theirs, partner) != holds(survey->theirs, piece);
        Chance chance = pole && same_spin(table, piece, partner) ? CHANCE_MASS
                        : catches                                ? CHANCE_CATCH
                                                                 : CHANCE_OTHER;
        chances |= 1U << (2 * chance + near);
    }
    return chances;
}

static void add_loose(const Survey *survey, int piece, Features *features)
{
    int name = name_of(survey, piece), open = 0;
    unsigned chances = 0;
    for (Side side = 0; side < SIDES; side++) {
        chances |= chances_at(survey, piece, side);
        open += !(survey->touched[piece] >> side & 1);
    }
    add(features, FEATURE_OPEN_SIDES + name, open);
    for (; chances; chances &= chances - 1)
        add(features, FEATURE_CHANCE + name * CHANCES * 2 + __builtin_ctz(chances), 1);
}

static void add_prospects(const Survey *survey, int piece, Features *features)
{
    int name = name_of(survey, piece), value = value_of(piece);
    Pieces field = field_of(survey->rules, piece), alike = with_spin_of(survey, piece);
    add(features, FEATURE_MASS_OPEN + name, (survey->open_neutral[value] & field & alike) != 0);
    unsigned lower = with_twins(survey->open_pole & field & ~alike) & (only(value - 1) - 1);
    add(features, FEATURE_ENERGY_OPEN + name, lower ? (int)g_bit_storage(lower) : 0);
}

static void add_piece(const Survey *survey, int piece, Features *features)
{
    int name_and_spin = 2 * name_of(survey, piece) + holds(survey->their_spin, piece);
    add(features, FEATURE_STANDING + name_and_spin * STANDINGS + survey->standing[piece], 1);
    if (!holds(survey->unbonded, piece)) {
        unsigned open = ~survey->touched[piece] >> (survey->table->facing[piece] & 1);
        add(features, FEATURE_OPEN_POLES + name_and_spin, (int)((open & 1) + (open >> 2 & 1)));
        return;
    }
    add_prospects(survey, piece, features);
    if (survey->standing[piece] == STANDING_LOOSE)
        add_loose(survey, piece, features);
}

static void add_points(const Survey *survey, Features *features)
{
    const Ties *ties = &survey->position->ties;
    for (const Pair *pair = ties->pairs; pair < ties->pairs + ties->pair_count; pair++) {
        if (pair->tie == TIE_NONE)
            continue;
        PairScore worth = kwantum_pair_score(survey->rules, survey->table, ties, pair);
        bool theirs = worth.seat != survey->position->seat;
        int kind = theirs * (TIES - 1) + pair->tie - TIE_BOND;
        int settled = MIN(survey->standing[pair->from], survey->standing[pair->to]);
        add(features, FEATURE_POINTS + kind * (STANDINGS - 1) + settled - STANDING_LOOSE,
            worth.points);
        features->lead += theirs ? -worth.points : worth.points;
    }
}

static void add_circumstances(const Survey *survey, Features *features)
{
    const Kwantum *game = survey->position->game;
    const Rules *rules = survey->rules;
    Pieces they_move = moves_by_spin(rules) ? survey->their_spin : survey->theirs;
    int own = MIN(count_pieces(survey->unbonded & ~they_move), VALUES);
    int other = MIN(count_pieces(survey->unbonded & they_move), VALUES);
    add(features, FEATURE_LOOSE_COUNTS + own * LOOSE_COUNTS + other, 1);
    add(features, FEATURE_QUIET, MAX(QUIET_WARNING - (rules->quiet_limit - game->quiet), 0));
    add(features, FEATURE_FINISHING, game->finishing);
    add(features, FEATURE_VERSION_1, rules->version == 1);
    add(features, FEATURE_CLOSED, rules->field == FIELD_CLOSED);
    add(features, FEATURE_STRAIGHT, rules->start == START_STRAIGHT && !all_lie(&game->table));
    add(features, FEATURE_VARIANT + rules->variant, 1);
}

void kwantum_features(const Position *position, Features *features)
{
    Survey survey;
    take_survey(position, &survey);
    features->lead = features->count = 0;
    for (int piece = 0; piece < PIECES; piece++)
        add_piece(&survey, piece, features);
    add_points(&survey, features);
    add_circumstances(&survey, features);
}

int kwantum_estimate(const Weights *weights, const Position *position)
{
    Features features;
    kwantum_features(position, &features);
    int16_t sums[UNITS] = {0};
    for (int i = 0; i < features.count; i++) {
        const int16_t *row = weights->input[features.present[i].feature];
        for (int unit = 0; unit < UNITS; unit++)
            sums[unit] = (int16_t)(sums[unit] + row[unit] * features.present[i].amount);
    }
    int growth = 0;
    for (int unit = 0; unit < UNITS; unit++)
        growth += MAX(sums[unit], 0) * weights->output[unit];
    int lead = LEAD_POINT * features.lead + growth / (WEIGHT_ONE * WEIGHT_ONE / LEAD_POINT);
    return CLAMP(lead, -ESTIMATE_LIMIT, ESTIMATE_LIMIT);
}
