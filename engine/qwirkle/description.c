/* Terms are first read as items: tiles from the hand, places, and loose directions. The items are
 * then gathered in groups, by their order and by the pauses between them. */
#include "engine/qwirkle/description.h"

/* Words for one or more tiles, such as "my three yellows", "number 4" or "the orange row". */
typedef struct {
    TileSet tiles;
    int count; /* as said, or 0 */
    bool plural;
    bool in_full; /* by colour and form, or by number */
    bool by_number, is_others;
    int line; /* the ways that it runs, if it is a row on the table */
} Mention;

typedef enum { ITEM_PAUSE, ITEM_TILES, ITEM_PLACE, ITEM_BEARING } ItemKind;

typedef struct {
    ItemKind kind;
    Mention mention;
    Place place;
    Bearing bearing;
} Item;

typedef struct {
    const QwirkleView *view;
    Description *said;
    GArray *items;
    bool keeping; /* the tiles that are named now stay in the hand */
} Reader;

static TileSet numbered_tile(const Hand *hand, int number)
{
    return number >= 1 && number <= hand->count ? tile_bit(hand->tiles[number - 1]) : 0;
}

static bool is_name(const Term *term)
{
    return term->kind == TERM_COLOUR || term->kind == TERM_FORM;
}

static TileSet tiles_named(const Term *term)
{
    return term->kind == TERM_COLOUR ? OF_COLOUR(term->value) : OF_FORM(term->value);
}

/* Whether a number says how many, as in "three reds" and "two of my stars". */
static bool is_count(const Term *number)
{
    const Term *next = number + 1;
    if (number[-1].kind == TERM_PIECE)
        return false;
    if (number[-1].kind == TERM_ALL || next->kind == TERM_OF || next->kind == TERM_PIECE ||
        (next->kind == TERM_VERB && next->value == VERB_NEW && next->joined))
        return true;
    return is_name(next) && next->joined && (next->plural || !is_name(next + 1) || next[1].plural);
}

/* "all four of my", "the row of". */
static const Term *read_determiners(const Term *at, Mention *mention)
{
    enum { MOST = 6 };
    for (const Term *first = at; at - first < MOST; at++) {
        if (at->kind == TERM_ALL || (at->kind == TERM_NUMBER && is_count(at))) {
            mention->plural = true;
            mention->count = at->value;
        } else if (at->kind == TERM_OWNER) {
            mention->is_others = !at->value;
        } else if (at->kind == TERM_LINE) {
            mention->line = at->value;
        } else if (at->kind != TERM_PIECE && (at->kind != TERM_OF || at == first)) {
            break;
        }
    }
    return at;
}

static const Term *read_name(const Term *at, Mention *mention)
{
    mention->tiles = tiles_named(at);
    mention->plural |= at->plural;
    /* The form comes first only if no other form follows: "rondje rood". */
    if (is_name(at + 1) && at[1].kind != at->kind && at[1].joined &&
        (at->kind == TERM_COLOUR || at[2].kind != TERM_FORM)) {
        mention->tiles &= tiles_named(++at);
        mention->in_full = true;
        mention->plural = mention->count > 1;
    }
    at++;
    if (at->joined && ((at->kind == TERM_NUMBER && at->value == 1 && !mention->in_full) ||
                       at->kind == TERM_PIECE))
        mention->plural |= at++->plural;
    if (at->joined && at->kind == TERM_LINE)
        mention->line = at++->value;
    return at;
}

/* "on square M51" and "the star in the square under it" name no form. */
static bool is_table_square(const Term *at)
{
    enum { SQUARE = 3 };
    return at->kind == TERM_FORM && at->value == SQUARE && !at->joined &&
           ((at[1].kind == TERM_SQUARE && at[1].joined) ||
            (is_name(at - 1) && at[1].kind >= TERM_SIDE));
}

/* Returns the term after the mention, or `start` if there is none. */
static const Term *read_mention(const Hand *hand, const Term *start, Mention *mention)
{
    *mention = (Mention){EVERY_TILE};
    const Term *at = read_determiners(start, mention);
    if (is_name(at) && !is_table_square(at))
        return read_name(at, mention);
    if (at->kind == TERM_NUMBER && at[1].kind == TERM_DETAIL)
        return start;
    if (at->kind == TERM_ORDINAL && at[1].kind == TERM_NUMBER && at[1].value > 1) {
        /* "the first three" */
        int first = at->value ? at->value : hand->count + 1 - at[1].value;
        *mention = (Mention){.count = at[1].value, .plural = true};
        for (int i = 0; i < mention->count; i++)
            mention->tiles |= numbered_tile(hand, first + i);
        return at + 2;
    }
    if ((at->kind == TERM_NUMBER || at->kind == TERM_ORDINAL) && !at->plural && !mention->line) {
        mention->tiles = numbered_tile(hand, at->value ? at->value : hand->count);
        mention->in_full = mention->by_number = true;
        mention->plural = false;
        return at + 1 + (at->kind == TERM_ORDINAL && at[1].kind != TERM_PAUSE);
    }
    return mention->plural && !mention->line ? at : start;
}

static void add_item(Reader *reader, Item item)
{
    g_array_append_val(reader->items, item);
}

static bool lies_on(const Reader *reader, TileSet tiles, const Term *term)
{
    return term->kind == TERM_SQUARE &&
           tiles & tile_bit(table_tile(&reader->view->common.table, term->square));
}

/* Returns the term after the landmark, or `start` if there is none. */
static const Term *read_landmark(Reader *reader, const Term *start, int ways)
{
    Mention mention;
    const Term *at = read_mention(&reader->view->hand, start, &mention);
    Place place = {mention.line || mention.plural ? PLACE_BY_LINE : PLACE_BY_TILE,
                   mention.line & ways ? mention.line & ways : ways, mention.tiles};
    if (mention.tiles == EVERY_TILE && start->kind != TERM_SQUARE)
        return start;
    const Term *square = at + (at != start && at->kind == TERM_THAT);
    if (at == start || (place.kind == PLACE_BY_TILE && lies_on(reader, mention.tiles, square))) {
        place = (Place){PLACE_BY_SQUARE, ways, .square = square->square};
        at = square + 1;
    }
    add_item(reader, (Item){ITEM_PLACE, .place = place});
    return at;
}

/* Whether the term stands in a clause that is about something else. */
static bool is_in_talk(const Term *at, int unknown_words)
{
    static const TermKind TELLING[] = {TERM_SQUARE, TERM_VERB, TERM_PLAY, TERM_COLOUR};
    for (size_t i = 0; i < G_N_ELEMENTS(TELLING); i++)
        if (terms_in_clause(at, TELLING[i]) > (at->kind == TELLING[i]))
            return false;
    return terms_in_clause(at, TERM_UNKNOWN) >= unknown_words;
}

/* Each take_ function returns the term after those that it took, or `at`. */

static const Term *take_bearing(Reader *reader, const Term *at)
{
    Bearing bearing;
    const Term *next = terms_read_bearing(at, &bearing), *end = next;
    if (next == at)
        return at;
    if (bearing.takes_landmark)
        end = read_landmark(reader, next, bearing.ways);
    if (end != next && bearing.between && end->kind == TERM_PAUSE)
        return read_landmark(reader, end + 1, bearing.ways);
    if (end == next && !is_in_talk(at, 3))
        add_item(reader, (Item){ITEM_BEARING, .bearing = bearing});
    return end;
}

static const Term *take_place(Reader *reader, const Term *at)
{
    Place place = {at->kind == TERM_COLUMN ? PLACE_COLUMN
                   : at->kind == TERM_ROW  ? PLACE_ROW
                                           : PLACE_ON,
                   .square = at->square};
    const Table *table = &reader->view->common.table;
    bool is_near = area_holds(area_widened(table->area, 2 * FULL_HAND), at->square);
    if (!(at->kind == TERM_SQUARE && is_near) && place.kind == PLACE_ON &&
        !(at->kind == TERM_MIDDLE && !table->tile_count))
        return at;
    if (at[-1].kind != TERM_NOT && at[-1].kind != TERM_INSTEAD_OF)
        add_item(reader, (Item){ITEM_PLACE, .place = place});
    return at + 1;
}

/* The numbers after the first in "1 to 4". */
static const Term *take_range(Reader *reader, const Term *at)
{
    if (at->kind != TERM_RANGE)
        return at;
    for (int number = at[-1].value + 1; number < at[1].value; number++)
        add_item(reader, (Item){ITEM_TILES,
                                {numbered_tile(&reader->view->hand, number), .in_full = true,
                                 .by_number = true}});
    return at + 1;
}

static const Term *take_tiles(Reader *reader, const Term *at)
{
    Mention mention;
    const Term *end = read_mention(&reader->view->hand, at, &mention);
    if (end == at)
        return at;
    if (mention.line)
        return read_landmark(reader, at, ANY_WAY);
    if (lies_on(reader, mention.tiles, end) && !mention.by_number &&
        (mention.is_others || !(mention.tiles & hand_set(&reader->view->hand))))
        return end + 1; /* a remark on a tile that lies */
    bool is_denied = at[-1].kind == TERM_NOT || at[-1].kind == TERM_INSTEAD_OF ||
                     (end->kind == TERM_NOT && term_ends_clause(end + 1));
    bool is_vague = !mention.in_full || mention.by_number;
    if (mention.tiles != EVERY_TILE &&
        (is_denied || reader->keeping || terms_in_clause(at, TERM_KEEP)))
        reader->said->kept |= mention.tiles;
    else if (!mention.is_others &&
             !(is_vague && !mention.plural && is_in_talk(at, 2) &&
               !terms_in_clause(at, TERM_BESIDE) && !terms_in_clause(at, TERM_SIDE)))
        add_item(reader, (Item){ITEM_TILES, mention});
    return end;
}

static const Term *take_other(Reader *reader, const Term *at)
{
    Description *said = reader->said;
    if (at->kind == TERM_PAUSE)
        add_item(reader, (Item){ITEM_PAUSE});
    if (at->kind == TERM_EXCEPT || at->kind == TERM_KEEP)
        reader->keeping = true;
    else if (at->kind == TERM_VERB || at->kind == TERM_PLAY ||
             (at->kind == TERM_PAUSE && at->value))
        reader->keeping = false;
    if (at->kind == TERM_PAUSE && terms_in_clause(at + 1, TERM_VERB))
        reader->keeping = false;
    said->plays |= at->kind == TERM_PLAY;
    said->swaps |= at->kind == TERM_VERB && at->value != VERB_PASS;
    said->passes |= at->kind == TERM_VERB && at->value == VERB_PASS;
    return at + 1;
}

/* Gathering the items in groups. */

/* "my three yellows": its tiles may be named one by one afterwards. */
typedef struct {
    TileSet tiles;
    int open; /* how many have not been named yet */
    Group *group;
} Pool;

typedef struct {
    const Hand *hand;
    Description *said;
    bool swaps;
    Pool pools[FULL_HAND];
    int pool_count;
    bool place_first; /* in the last group */
} Gatherer;

static Group *last_group(const Gatherer *gatherer)
{
    return &gatherer->said->groups[gatherer->said->count - 1];
}

static Group *start_group(Gatherer *gatherer)
{
    if (gatherer->said->count == FULL_HAND)
        gatherer->said->overflows = true;
    else
        gatherer->said->count++;
    gatherer->place_first = false;
    return last_group(gatherer);
}

static bool has_tiles(const Gatherer *gatherer, const Group *group)
{
    for (int i = 0; i < gatherer->pool_count; i++)
        if (gatherer->pools[i].group == group)
            return true;
    return group->count;
}

static void add_tile(Gatherer *gatherer, Group *group, TileSet tiles)
{
    if (qwirkle_description_tiles(gatherer->said) == FULL_HAND)
        gatherer->said->overflows = true;
    else
        group->tiles[group->count++] = tiles;
}

/* Whether the clause goes on with an item of this kind. The items end with a pause. */
static bool clause_has(const Item *item, ItemKind kind)
{
    enum { REACH = 8 };
    for (int i = 1; i < REACH && item[i].kind != ITEM_PAUSE; i++)
        if (item[i].kind == kind ||
            (kind == ITEM_PLACE && item[i].kind == ITEM_BEARING && !item[i].bearing.is_heading))
            return true;
    return false;
}

/* The same tile twice can only be swapped. */
static int count_held(const Gatherer *gatherer, TileSet tiles)
{
    int copies = 0;
    for (int i = 0; i < gatherer->hand->count; i++)
        copies += (tiles & tile_bit(gatherer->hand->tiles[i])) != 0;
    return gatherer->swaps ? copies : tiles_count(tiles & hand_set(gatherer->hand));
}

static int count_named(const Description *said, TileSet within)
{
    int count = 0;
    for (const Group *group = said->groups; group < said->groups + said->count; group++)
        for (int i = 0; i < group->count; i++)
            count += !(group->tiles[i] & ~within);
    return count;
}

static Pool *open_pool(Gatherer *gatherer, TileSet tiles)
{
    for (Pool *pool = gatherer->pools; pool < gatherer->pools + gatherer->pool_count; pool++)
        if (pool->open > 0 && pool->tiles & tiles & hand_set(gatherer->hand))
            return pool;
    return NULL;
}

static void gather_pool(Gatherer *gatherer, const Mention *mention)
{
    Group *group = last_group(gatherer);
    int held = count_held(gatherer, mention->tiles & ~gatherer->said->kept);
    bool is_anything = mention->tiles == EVERY_TILE;
    /* "them both" and "all of them" repeat what has been named. */
    if (!held || (is_anything && has_tiles(gatherer, gatherer->said->groups)) ||
        gatherer->pool_count == FULL_HAND)
        return;
    if (has_tiles(gatherer, group) && group->place_count)
        group = start_group(gatherer);
    gatherer->pools[gatherer->pool_count++] = (Pool){
        mention->tiles & ~gatherer->said->kept,
        (mention->count ? mention->count : held) - count_named(gatherer->said, mention->tiles),
        group};
}

static void gather_tile(Gatherer *gatherer, const Item *item)
{
    TileSet tiles = item->mention.tiles;
    bool has_own_place = clause_has(item, ITEM_PLACE);
    int held = count_held(gatherer, tiles);
    if (!held && !has_own_place && !item->mention.by_number && !gatherer->swaps)
        return;
    if (held && item->mention.in_full && count_named(gatherer->said, tiles) >= held)
        return; /* it is named again */
    Pool *pool = open_pool(gatherer, tiles);
    if (pool) {
        pool->open--;
        tiles &= pool->tiles;
    }
    Group *group = last_group(gatherer);
    if (group->place_count && group->count && (has_own_place || !(pool || gatherer->place_first)))
        group = start_group(gatherer);
    add_tile(gatherer, group, tiles);
    group->ordered = group->count;
    gatherer->said->names_tile |= item->mention.in_full && !item->mention.by_number;
}

/* A place that opens a clause is for the tiles that follow it, as in "and under that the star". */
static Group *group_for(Gatherer *gatherer, const Item *item)
{
    Group *group = last_group(gatherer);
    bool opens = item[-1].kind == ITEM_PAUSE || gatherer->place_first;
    return group->count && group->place_count && opens && clause_has(item, ITEM_TILES)
               ? start_group(gatherer)
               : group;
}

static void add_place(Gatherer *gatherer, Group *group, Place place)
{
    gatherer->place_first |= !has_tiles(gatherer, group);
    if (group->place_count == MOST_PLACES)
        gatherer->said->overflows = true;
    else
        group->places[group->place_count++] = place;
}

/* A direction without a landmark. */
static void gather_bearing(Gatherer *gatherer, const Item *item)
{
    const Bearing *bearing = &item->bearing;
    Group *group = bearing->is_heading ? last_group(gatherer) : group_for(gatherer, item);
    Place *last = group->place_count ? &group->places[group->place_count - 1] : NULL;
    bool is_first = group == gatherer->said->groups;
    if (!last && !is_first) {
        add_place(gatherer, group, (Place){PLACE_BY_LAST, bearing->ways});
    } else if (bearing->is_heading || (last && last->kind == PLACE_ON)) {
        group->heading = bearing->ways;
    } else if (!last && bearing->refers_back && group->count > 1) {
        /* "the star and the cross under it" */
        TileSet second = group->tiles[--group->count];
        group->ordered = group->count;
        group = start_group(gatherer);
        add_tile(gatherer, group, second);
        add_place(gatherer, group, (Place){PLACE_BY_LAST, bearing->ways});
    } else if (last && last->ways == ANY_WAY &&
               (last->kind != PLACE_BY_LINE || bearing->refers_back)) {
        last->ways = bearing->ways;
    } else if (bearing->named) {
        group->region = bearing->named;
    }
}

/* "green, yellow and purple square" and "red star, cross and circle" share a word. */
static void share_names(const Hand *hand, Description *said)
{
    TileSet *all[FULL_HAND];
    int count = 0;
    for (Group *group = said->groups; group < said->groups + said->count; group++)
        for (int i = 0; i < group->ordered; i++)
            all[count++] = &group->tiles[i];
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < count && tiles_count(*all[i] & hand_set(hand)) > 1; j++) {
            TileSet shared = tiles_count(*all[j]) == 1 ? tile_mates(tiles_first(*all[j])) : 0;
            if (*all[i] & shared & hand_set(hand))
                *all[i] &= shared;
        }
    }
}

static void gather(const Hand *hand, const GArray *items, Description *said)
{
    Gatherer gatherer = {hand, said, said->swaps};
    for (guint i = 0; i < items->len; i++)
        gatherer.swaps &= g_array_index(items, Item, i).kind != ITEM_PLACE;
    said->swaps = gatherer.swaps;
    for (guint i = 0; i < items->len && !said->overflows; i++) {
        const Item *item = &g_array_index(items, Item, i);
        if (item->kind == ITEM_TILES && item->mention.plural)
            gather_pool(&gatherer, &item->mention);
        else if (item->kind == ITEM_TILES)
            gather_tile(&gatherer, item);
        else if (item->kind == ITEM_PLACE)
            add_place(&gatherer, group_for(&gatherer, item), item->place);
        else if (item->kind == ITEM_BEARING && !said->swaps)
            gather_bearing(&gatherer, item);
    }
    /* "swap everything but the star" */
    if (said->swaps && said->kept && !has_tiles(&gatherer, said->groups))
        gather_pool(&gatherer, &(Mention){EVERY_TILE});
    share_names(hand, said);
    for (const Pool *pool = gatherer.pools; pool < gatherer.pools + gatherer.pool_count; pool++)
        for (int i = 0; i < pool->open; i++)
            add_tile(&gatherer, pool->group, pool->tiles);
}

const Term *qwirkle_describe_terms(const QwirkleView *view, const Term *at, Description *said)
{
    static const Term *(*const TAKERS[])(Reader *, const Term *) = {
        take_bearing, take_place, take_range, take_tiles, take_other,
    };
    *said = (Description){.count = 1};
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(Item));
    Reader reader = {view, said, items};
    add_item(&reader, (Item){ITEM_PAUSE});
    while (!term_ends_statement(at)) {
        const Term *start = at;
        for (size_t i = 0; at == start && i < G_N_ELEMENTS(TAKERS); i++)
            at = TAKERS[i](&reader, start);
    }
    add_item(&reader, (Item){ITEM_PAUSE});
    gather(&view->hand, items, said);
    return at;
}

int qwirkle_description_tiles(const Description *said)
{
    int count = 0;
    for (int i = 0; i < said->count; i++)
        count += said->groups[i].count;
    return count;
}

bool qwirkle_description_has_place(const Description *said)
{
    for (int i = 0; i < said->count; i++)
        if (said->groups[i].place_count)
            return true;
    return false;
}

bool qwirkle_description_correct(Description *said, const Description *correction)
{
    const Group *new = correction->groups;
    int tiles = qwirkle_description_tiles(correction);
    bool has_place = qwirkle_description_has_place(correction);
    Group *old = &said->groups[MAX(said->count, 1) - 1];
    if (!tiles && !has_place && !correction->passes) {
        /* "No, above it" keeps the landmark. */
        int ways = new->region ? new->region : new->heading;
        if (!ways || !old->place_count)
            return false;
        Place *place = &old->places[old->place_count - 1];
        *(place->ways && new->region ? &place->ways : &old->heading) = ways;
    } else if (!tiles && has_place && old->count) {
        memcpy(old->places, new->places, sizeof old->places);
        old->place_count = new->place_count;
        old->heading = new->heading ? new->heading : old->heading;
        said->swaps = false;
    } else if (!has_place && !correction->swaps && tiles && (said->swaps || old->place_count) &&
               qwirkle_description_tiles(said) - old->count + new->count <= FULL_HAND) {
        memcpy(old->tiles, new->tiles, sizeof old->tiles);
        old->count = new->count;
        old->ordered = new->ordered;
    } else {
        *said = *correction;
    }
    return true;
}
