#include "engine/qwirkle/prose.h"

#include "engine/qwirkle/description.h"
#include "engine/qwirkle/generate.h"
#include "engine/typed/fits.h"

/* These bound the time, whatever the text and the position. */
enum { MOST_STEPS = 1000000, MOST_ALTERNATIVES = 3 };

static const TermList LISTS[] = {
    {"prose/filler", TERM_FILLER}, /* "x" is a kiss more often than a cross */
    {"qwirkle/red", TERM_COLOUR, 0},
    {"qwirkle/orange", TERM_COLOUR, 1},
    {"qwirkle/yellow", TERM_COLOUR, 2},
    {"qwirkle/green", TERM_COLOUR, 3},
    {"qwirkle/blue", TERM_COLOUR, 4},
    {"qwirkle/purple", TERM_COLOUR, 5},
    {"qwirkle/circle", TERM_FORM, 0},
    {"qwirkle/cross", TERM_FORM, 1},
    {"qwirkle/diamond", TERM_FORM, 2},
    {"qwirkle/square", TERM_FORM, 3},
    {"qwirkle/star", TERM_FORM, 4},
    {"qwirkle/clover", TERM_FORM, 5},
    {"qwirkle/swap", TERM_VERB, VERB_SWAP},
    {"qwirkle/swap in words", TERM_VERB, VERB_SWAP},
    {"qwirkle/new", TERM_VERB, VERB_NEW},
    {"qwirkle/points", TERM_DETAIL},
    {"qwirkle/pass", TERM_VERB, VERB_PASS},
    {"qwirkle/pass in words", TERM_VERB, VERB_PASS},
    {0},
};

/* One turn, and which of its tiles each named tile is taken for. */
typedef struct {
    const Table *table;
    const Description *said;
    Fits *fits;
    int tile_count, steps;
    const Turn *turn;
    int chosen[FULL_HAND][FULL_HAND]; /* by group and tile: an index in the turn */
} Match;

static Square chosen_square(const Match *match, const Group *group, int tile)
{
    return turn_square(match->turn, match->chosen[group - match->said->groups][tile]);
}

static int add_costs(int one, int other)
{
    return one == NO_FIT || other == NO_FIT ? NO_FIT : one + other;
}

static int cheaper(int one, int other)
{
    return one == NO_FIT ? other : other == NO_FIT ? one : MIN(one, other);
}

/* The landmark may also lie further along the row, but that is strained. */
static int landmark_cost(const Match *match, const Place *place, Square square, int way)
{
    for (int steps = 1; steps < FULL_ROW; steps++) {
        Square at = way_step(square, way, -steps);
        Tile tile = table_tile_after(match->table, match->turn, at);
        bool found = place->kind == PLACE_BY_SQUARE ? !way_between(at, place->square)
                                                    : (place->tiles & tile_bit(tile)) != 0;
        if (found && place->kind == PLACE_BY_LINE) {
            TileSet first = tile_bit(table_tile(match->table, at));
            TileSet second = tile_bit(table_tile(match->table, way_step(at, way, -1)));
            return steps > 1 || !(place->tiles & first) ? NO_FIT
                   : place->tiles & second              ? 0
                                                        : COST_STRAINED;
        }
        if (found)
            return steps == 1 ? 0 : 2 * COST_STRAINED;
        if (tile == NO_TILE || turn_tile_at(match->turn, at) != NO_TILE)
            break;
    }
    return NO_FIT;
}

/* `onward` is the way in which the group's other tiles follow, or 0. */
static int place_cost(const Match *match, const Group *group, Place place, Square square,
                      int onward)
{
    if (place.kind <= PLACE_ROW) {
        bool fits = (place.kind == PLACE_ROW || square.x == place.square.x) &&
                    (place.kind == PLACE_COLUMN || square.y == place.square.y);
        return fits ? 0 : NO_FIT;
    }
    int best = NO_FIT;
    if (place.kind == PLACE_BY_LAST) {
        /* "It" is the tile before, or else an earlier one. */
        place.kind = PLACE_BY_SQUARE;
        for (const Group *other = match->said->groups; other < group; other++) {
            for (int i = 0; i < other->count; i++) {
                bool is_last = other == group - 1 && i == other->count - 1;
                place.square = chosen_square(match, other, i);
                best = cheaper(best, add_costs(place_cost(match, group, place, square, onward),
                                               is_last ? 0 : COST_UNUSUAL + 1));
            }
        }
        return best;
    }
    for (int way = WAY_UP; way <= WAY_LEFT; way <<= 1) {
        int cost = place.ways & way ? landmark_cost(match, &place, square, way) : NO_FIT;
        bool bends = onward && onward != way && !group->heading;
        best = cheaper(best, add_costs(cost, bends ? COST_UNUSUAL : 0));
    }
    return best;
}

static int count_squares(const Group *group)
{
    int count = 0;
    for (int i = 0; i < group->place_count; i++)
        count += group->places[i].kind == PLACE_ON;
    return count;
}

/* Several squares go to the tiles in turn. Two squares for more tiles are the ends of a range. */
static int places_cost(const Match *match, const Group *group, int anchor, int onward)
{
    int cost = 0, squares = count_squares(group), seen = 0;
    for (const Place *place = group->places; place < group->places + group->place_count; place++) {
        int tile = anchor;
        if (place->kind == PLACE_ON && squares > 1)
            tile = ++seen == squares ? group->count - 1 : MIN(seen, group->count) - 1;
        int one = place_cost(match, group, *place, chosen_square(match, group, tile), onward);
        /* "Between" and a second landmark may be about the group's other end. */
        if (place > group->places && place->kind != PLACE_ON)
            one = cheaper(one, place_cost(match, group, *place,
                                          chosen_square(match, group, group->count - 1), 0));
        cost = add_costs(cost, one);
    }
    return cost;
}

/* The tiles of a turn are sorted, so tiles that follow each other have neighbouring indexes. */
static bool is_in_order(const Match *match, const Group *group)
{
    const int *chosen = match->chosen[group - match->said->groups];
    for (int i = 1; i < group->count; i++)
        if (ABS(chosen[i] - chosen[i - 1]) != 1)
            return false;
    return true;
}

static int group_cost(const Match *match, const Group *group)
{
    Square first = chosen_square(match, group, 0);
    int onward = way_between(first, chosen_square(match, group, group->count - 1));
    int cost = places_cost(match, group, 0, onward);
    for (int anchor = 1; cost == NO_FIT && anchor < group->count; anchor++)
        cost = add_costs(places_cost(match, group, anchor, 0), COST_STRAINED);
    if (cost == NO_FIT)
        return NO_FIT;
    if (!is_in_order(match, group) && count_squares(group) < group->count)
        cost += COST_STRAINED;
    if (onward && group->heading && !(onward & group->heading))
        cost += 2 * COST_STRAINED;
    if (group->region && onward != group->region &&
        !(way_between(area_centre(match->table->area), first) & group->region))
        cost += COST_UNUSUAL;
    /* Without a place, tiles go on from those before. */
    if (!group->place_count && group > match->said->groups &&
        place_cost(match, group, (Place){PLACE_BY_LAST, ANY_WAY}, first, 0) != 0)
        cost += COST_UNUSUAL;
    return cost;
}

/* An opening starts in the middle and runs to the right, or else down, unless the words differ. */
static int opening_cost(const Match *match)
{
    const Group *group = match->said->groups;
    if (match->table->tile_count || !group->count)
        return 0;
    int index = match->chosen[0][0];
    bool is_down = match->turn->y[0] != match->turn->y[match->turn->count - 1];
    bool is_off_centre = match->turn->x[index] || match->turn->y[index];
    return (COST_UNUSUAL + 1) * (is_off_centre + is_down + (index > 0));
}

/* The least cost of all ways to choose the remaining tiles, from this one on. */
static int choose(Match *match, int group_index, int tile, unsigned used)
{
    if (group_index == match->said->count)
        return opening_cost(match);
    const Group *group = &match->said->groups[group_index];
    if (tile == group->count) {
        int cost = tile && match->turn->kind == TURN_PLACE ? group_cost(match, group) : 0;
        return cost == NO_FIT ? NO_FIT : add_costs(cost, choose(match, group_index + 1, 0, used));
    }
    int best = NO_FIT, *chosen = match->chosen[group_index];
    for (int i = 0; i < match->turn->count && best != 0 && ++match->steps < MOST_STEPS; i++) {
        /* Tiles that were not named one by one need only be tried in a row. */
        bool skips = tile > group->ordered && match->turn->kind == TURN_PLACE &&
                     group->tiles[tile] == group->tiles[tile - 1] && ABS(i - chosen[tile - 1]) != 1;
        if (used >> i & 1 || skips || !(group->tiles[tile] & tile_bit(match->turn->tiles[i])))
            continue;
        chosen[tile] = i;
        best = cheaper(best, choose(match, group_index, tile + 1, used | 1U << i));
    }
    return best;
}

static void try_turn(Match *match, const Turn *turn)
{
    Move move = turn_as_move(turn);
    match->turn = turn;
    fits_add(match->fits, &move, choose(match, 0, 0, 0));
}

/* Openings are listed only as they run to the right from the middle. */
static void try_openings(Match *match, const Turn *listed)
{
    for (Axis axis = ACROSS; axis < AXES; axis++) {
        for (int middle = 0; middle < listed->count; middle++) {
            Turn turn = {TURN_PLACE};
            for (int i = 0; i < listed->count; i++)
                qwirkle_turn_add(&turn, listed->tiles[i],
                                 square_along((Square){0}, axis, i - middle));
            try_turn(match, &turn);
        }
    }
}

static bool visit(const Turn *turn, int points, void *data)
{
    Match *match = data;
    TurnKind wanted = !match->tile_count ? TURN_PASS : match->said->swaps ? TURN_SWAP : TURN_PLACE;
    if (turn->kind != wanted || turn->count != match->tile_count)
        return true;
    if (turn->kind == TURN_PLACE && !match->table->tile_count)
        try_openings(match, turn);
    else
        try_turn(match, turn);
    match->fits->gave_up |= match->steps >= MOST_STEPS;
    return !match->fits->gave_up;
}

/* The one empty square at a group's places, if there is only one. */
static bool find_only_square(Match *match, const Group *group, Square *found)
{
    Area area = area_widened(match->table->area, 2 * FULL_HAND);
    int count = 0;
    for (Square square = area.least; area_holds(area, square); square = area_next(area, square)) {
        const Place *place = group->places;
        if (place_cost(match, group, *place, square, 0) == 0 &&
            (way_is_single(place->ways) || place->kind == PLACE_ON ||
             table_tile(match->table, square) == NO_TILE)) {
            *found = square;
            count++;
        }
    }
    return count == 1;
}

/* Only for a swap or a single group, whose tiles are all known. */
static void find_literal(const Hand *hand, Match *match)
{
    const Group *group = match->said->groups;
    bool swaps = match->said->swaps;
    Turn turn = {!match->tile_count ? TURN_PASS : swaps ? TURN_SWAP : TURN_PLACE};
    Square square = {0};
    match->turn = &(Turn){TURN_PLACE};
    if (match->said->count > 1 ||
        (turn.kind == TURN_PLACE &&
         (group->place_count != 1 || !find_only_square(match, group, &square))))
        return;
    int way = group->heading ? group->heading : group->places[0].ways;
    Hand rest = *hand;
    for (int i = 0; i < group->count; i++) {
        TileSet held = group->tiles[i] & hand_set(&rest);
        TileSet tiles = held ? held : group->tiles[i];
        if (!tiles || (!(swaps && held) && tiles_count(tiles) > 1) ||
            (i && !swaps && !way_is_single(way)))
            return;
        qwirkle_hand_take(&rest, tiles_first(tiles));
        qwirkle_turn_add(&turn, tiles_first(tiles), way_step(square, way, i));
    }
    match->fits->literal = turn_as_move(&turn);
    match->fits->has_literal = true;
    match->turn = NULL;
}

static void fit_description(const QwirkleView *view, const Description *said, Fits *fits)
{
    Match match = {&view->common.table, said, fits, qwirkle_description_tiles(said)};
    bool is_opening = !view->common.table.tile_count;
    bool says_what = said->swaps || qwirkle_description_has_place(said);
    if (match.tile_count ? !(says_what || said->plays || said->names_tile || is_opening)
                         : !said->passes)
        return;
    fits->described |= match.tile_count && (says_what || said->plays);
    for (int i = 0; i < said->count; i++)
        fits->partial |= !said->groups[i].place_count;
    if (said->overflows)
        return;
    qwirkle_each_turn(&view->common, &view->hand, visit, &match);
    if (!fits->count)
        find_literal(&view->hand, &match);
}

void qwirkle_fit_moves(const View *any, const char *text, Fits *fits)
{
    const QwirkleView *view = qwirkle_seen(any);
    if (!view_is_on_turn(view) || view->common.open_hands)
        return;
    g_autoptr(GArray) terms = terms_read(text, LISTS, area_centre(view->common.table.area));
    Description said, next;
    const Term *end = qwirkle_describe_terms(view, &g_array_index(terms, Term, 1), &said);
    for (int alternatives = 1; end->kind != TERM_END;) {
        bool is_alternative = end->kind == TERM_OR;
        end = qwirkle_describe_terms(view, end + 1, &next);
        Description before = said;
        if (!qwirkle_description_correct(&said, &next))
            continue;
        if (is_alternative && alternatives++ < MOST_ALTERNATIVES)
            fit_description(view, &before, fits);
        fits->corrected |= !is_alternative && qwirkle_description_tiles(&before);
    }
    fit_description(view, &said, fits);
}
