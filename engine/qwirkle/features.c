#include "engine/qwirkle/features.h"

#include "engine/qwirkle/generate.h"
#include "engine/qwirkle/rows.h"

/* One seat's knowledge, and the list to which its features go. */
typedef struct {
    Features *features;
    int first; /* added to each index */
    TileSet held;
    TileSet unseen[SUPPLIES]; /* the tiles with more than so many unseen copies */
} Survey;

static void add(Survey *survey, int index, int times)
{
    Features *features = survey->features;
    features->all[features->count].index = (int16_t)(survey->first + index);
    features->all[features->count].times = (int16_t)times;
    features->count += times != 0;
}

/* `known` are the seat's tiles that are not on this table. */
static Survey survey_of(const Table *table, const Hand *known, Features *features, int first)
{
    Survey survey = {features, first};
    uint8_t seen[TILES];
    memcpy(seen, table->copies, sizeof seen);
    for (int i = 0; i < known->count; i++)
        seen[known->tiles[i]]++;
    TileSet exactly[SUPPLIES] = {0};
    for (int tile = 0; tile < TILES; tile++)
        exactly[COPIES - seen[tile]] |= tile_bit((Tile)tile);
    for (int copies = COPIES - 1; copies >= 0; copies--)
        survey.unseen[copies] = survey.unseen[copies + 1] | exactly[copies + 1];
    return survey;
}

static int supply_of(const Survey *survey, TileSet tiles)
{
    return !(tiles & ~survey->unseen[0]) + !(tiles & ~survey->unseen[1]) +
           !(tiles & ~survey->unseen[2]);
}

static void add_hand(Survey *survey, const Hand *hand)
{
    survey->held = hand_set(hand);
    add(survey, BY_HELD + hand->count, 1);
    add(survey, BY_DOUBLES + hand->count - tiles_count(survey->held), 1);
    for (int i = 0; i < FAMILIES; i++) {
        TileSet held = survey->held & tile_family(i);
        if (held & (held - 1))
            add(survey,
                BY_FAMILY + tiles_count(held) * SUPPLIES + supply_of(survey, tile_family(i) ^ held),
                1);
    }
}

/* `scoring` has, for each number of points, the tiles that make it somewhere on their own. */
static void add_singles(Survey *survey, const TileSet scoring[HIGH_SINGLE + 1])
{
    TileSet left = EVERY_TILE;
    for (int points = HIGH_SINGLE; points >= 2; points--) {
        TileSet tiles = scoring[points] & left;
        left ^= tiles;
        add(survey, BY_OWN_SINGLE + points, tiles_count(tiles & survey->held));
        add(survey, BY_UNSEEN_SINGLE + points, tiles_count(tiles & survey->unseen[0]));
    }
}

/* Both ends of a row count as one, and so do rows that lack the same tiles. */
typedef struct {
    TileSet lacks, fits;
} OpenRow;

static int note_row(OpenRow *rows, int count, OpenRow row)
{
    for (int i = 0; i < count; i++)
        if (rows[i].lacks == row.lacks) {
            rows[i].fits |= row.fits;
            return count;
        }
    if (count < MOST_OPEN_ROWS)
        rows[count++] = row;
    return count;
}

/* A row is told by how many tiles it lacks, how many of those are held, the supply of the others,
 * and whether the holder can't add to it now, can, or can with tiles that nobody else has. */
static void add_row(Survey *survey, OpenRow row)
{
    TileSet held = row.lacks & survey->held;
    int access = !(row.fits & held) ? 0 : held & ~survey->unseen[0] ? 2 : 1;
    int kind = (tiles_count(row.lacks) - 1) * 5 + tiles_count(held);
    add(survey, BY_ROW + (kind * SUPPLIES + supply_of(survey, row.lacks ^ held)) * 3 + access, 1);
}

static void add_table(Survey *survey, const Table *table)
{
    TileSet scoring[HIGH_SINGLE + 1] = {0};
    OpenRow rows[MOST_OPEN_ROWS];
    int count = 0;
    for (int i = 0; i < table->gap_count; i++) {
        const uint8_t *joins = table->gaps[i].joins;
        int points = joined_points(joins[ACROSS]) + joined_points(joins[DOWN]);
        scoring[MIN(points, HIGH_SINGLE)] |= table->fits[i];
        for (int axis = 0; axis < AXES; axis++) {
            TileSet lacks = table->takes[i][axis], held = lacks & survey->held;
            if (joins[axis] > 2 || (joins[axis] == 2 && held & (held - 1)))
                count = note_row(rows, count, (OpenRow){lacks, table->fits[i]});
        }
    }
    add_singles(survey, scoring);
    for (int i = 0; i < count; i++)
        add_row(survey, rows[i]);
}

static void add_position(Survey *survey, const Table *table, const Hand *hand, int in_bag)
{
    add_hand(survey, hand);
    add(survey, BY_BAG + CLAMP(in_bag, 0, LATE_BAG), 1);
    add_table(survey, table);
}

static void add_position_after(Survey *survey, const Common *common, const Hand *hand,
                               const Turn *turn)
{
    Hand kept = qwirkle_kept_after(hand, turn);
    if (turn->kind != TURN_PLACE) {
        add_position(survey, &common->table, &kept, common->in_bag);
        return;
    }
    Table after;
    qwirkle_table_copy(&after, &common->table);
    qwirkle_table_place(&after, turn);
    add_position(survey, &after, &kept, common->in_bag - turn->count);
}

void qwirkle_features_moved(const Common *common, const Hand *hand, const Turn *turn,
                            Features *features)
{
    features->count = 0;
    Survey survey = survey_of(&common->table, hand, features, 0);
    add_position_after(&survey, common, hand, turn);
}

int qwirkle_features_on_turn(const Common *common, const Hand *hand, Features *features)
{
    Turn turn;
    int points = qwirkle_greedy_turn(common, hand, &turn);
    features->count = 0;
    Survey survey = survey_of(&common->table, hand, features, 0);
    add(&survey, BY_GREEDY_POINTS + MIN(points, HIGH_TURN), 1);
    add_position(&survey, &common->table, hand, common->in_bag);
    survey.first = POSITION_FEATURES;
    add_position_after(&survey, common, hand, &turn);
    return points;
}

void qwirkle_features_kept(const Common *common, const Table *before, const Hand *kept,
                           Features *features)
{
    features->count = 0;
    Survey survey = survey_of(&common->table, kept, features, 0);
    add_hand(&survey, kept);
    TileSet held = survey.held;
    for (int i = 0; i < common->last.turn.count; i++)
        held |= tile_bit(common->last.turn.tiles[i]);
    int missed = qwirkle_best_placement(before, held, &(Turn){0}) - common->last.points;
    add(&survey, BY_MISSED + CLAMP(missed, 0, MUCH_MISSED), 1);
}

int qwirkle_weigh(const Features *features, const int *weights)
{
    int sum = 0;
    for (int i = 0; i < features->count; i++)
        sum += weights[features->all[i].index] * features->all[i].times;
    return sum;
}
