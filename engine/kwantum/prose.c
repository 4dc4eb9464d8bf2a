#include "engine/kwantum/prose.h"

#include "engine/kwantum/rules.h"
#include "engine/kwantum/text.h"
#include "engine/typed/fits.h"
#include "engine/typed/terms.h"

enum { MOST_NAMED = 4, MOST_ALTERNATIVES = 3, NEARBY = 2 * PIECES };

/* The values of TERM_VERB are sets of ActionKind. */
enum {
    TURNS = 1 << ACTION_TURN,
    STEPS = 1 << ACTION_STEP,
    SWAPS = 1 << ACTION_SWAP,
    MIRRORS = 1 << ACTION_MIRROR,
    FLIPS = 1 << ACTION_SPIN | MIRRORS,
};

/* The values of TERM_DETAIL. */
enum {
    DETAIL_PLUS,
    DETAIL_MINUS,
    DETAIL_WHITE, /* the plus pole's strip, or a spin */
    DETAIL_BLACK,
    DETAIL_POINTS,
    DETAIL_WHITE_SPIN,
    DETAIL_BLACK_SPIN,
    DETAIL_CLOCKWISE,
    DETAIL_ANTICLOCKWISE,
    DETAIL_DISTANCE,
};

static const TermList LISTS[] = {
    {"kwantum/yellow", TERM_COLOUR, YELLOW_SET},
    {"kwantum/purple", TERM_COLOUR, PURPLE_SET},
    {"kwantum/put", TERM_PLAY},
    {"kwantum/turn", TERM_VERB, TURNS},
    {"kwantum/turn in words", TERM_VERB, TURNS},
    {"kwantum/step", TERM_VERB, STEPS},
    {"kwantum/step in words", TERM_VERB, STEPS},
    {"kwantum/swap", TERM_VERB, SWAPS},
    {"kwantum/swap in words", TERM_VERB, SWAPS},
    {"kwantum/spin", TERM_VERB, FLIPS},
    {"kwantum/spin in words", TERM_VERB, FLIPS},
    {"kwantum/mirror", TERM_VERB, MIRRORS},
    {"kwantum/mirror in words", TERM_VERB, MIRRORS},
    {"kwantum/plus", TERM_DETAIL, DETAIL_PLUS},
    {"kwantum/minus", TERM_DETAIL, DETAIL_MINUS},
    {"kwantum/white", TERM_DETAIL, DETAIL_WHITE},
    {"kwantum/black", TERM_DETAIL, DETAIL_BLACK},
    {"kwantum/points", TERM_DETAIL, DETAIL_POINTS},
    {"kwantum/white spin", TERM_DETAIL, DETAIL_WHITE_SPIN},
    {"kwantum/black spin", TERM_DETAIL, DETAIL_BLACK_SPIN},
    {"kwantum/clockwise", TERM_DETAIL, DETAIL_CLOCKWISE},
    {"kwantum/anticlockwise", TERM_DETAIL, DETAIL_ANTICLOCKWISE},
    {"kwantum/distance", TERM_DETAIL, DETAIL_DISTANCE},
    {0},
};

/* Where the piece ends up. */
typedef struct {
    int ways;        /* from the landmark or the square; 0 is on the square itself */
    int diagonal;    /* the same, if the words name two ways */
    Pieces landmark; /* or 0 for the square */
    Square square;
} Place;

/* What a statement demands of a move. Zero demands nothing. */
typedef struct {
    Pieces pieces[MOST_NAMED]; /* what each named piece may be */
    int piece_count;
    Place places[MOST_NAMED];
    int place_count;
    int kinds;
    bool plays;
    int facing;               /* a way */
    int way;                  /* of a step, or else a facing */
    Pieces plus_at, minus_at; /* what a pole points at */
    Spin spin, turning;
} Description;

typedef struct {
    const Position *position;
    Description *said;
    int pole; /* the last DETAIL_ up to DETAIL_POINTS in this sentence that awaits its way, or -1 */
} Reader;

/* Returns the term after a piece's name, or `start`. Without a set it is either twin. */
static const Term *read_piece(const Position *position, const Term *start, Pieces *pieces)
{
    const Term *at = start;
    Pieces set = ALL_PIECES,
           own = position->own | (set_of_seat(position->seat) & ~position->game->table.laid);
    if (at->kind == TERM_OWNER)
        set = at++->value ? own : (Pieces)~set_of_seat(position->seat);
    at += at->kind == TERM_PIECE;
    if (at->kind == TERM_COLOUR)
        set = (Pieces)at++->value;
    at += at->kind == TERM_PIECE;
    if (at->kind != TERM_NUMBER)
        return start;
    bool is_amount = at[1].kind == TERM_NUMBER && at[1].plural;
    bool is_distance =
        at[1].joined && ((at[1].kind == TERM_DETAIL && at[1].value == DETAIL_DISTANCE) ||
                         (at[1].kind == TERM_VERB && at[1].value == STEPS));
    if (at == start && (is_amount || (is_distance && at->value == 1)))
        return start;
    *pieces = with_twins(only(at->value - 1)) & set;
    if (at[1].kind == TERM_COLOUR && at[1].joined && at[2].kind != TERM_NUMBER)
        *pieces &= (++at)->value;
    return at + 1;
}

static void add_place(Description *said, Place place)
{
    if (said->place_count < MOST_NAMED)
        said->places[said->place_count++] = place;
}

static bool awaits_minus(const Reader *reader)
{
    return reader->pole == DETAIL_MINUS || reader->pole == DETAIL_BLACK;
}

/* "with the plus towards yellow 3" */
static bool aim_pole(Reader *reader, Pieces pieces)
{
    Description *said = reader->said;
    if (reader->pole < 0 || !said->piece_count || !pieces)
        return false;
    *(awaits_minus(reader) ? &said->minus_at : &said->plus_at) = pieces;
    reader->pole = -1;
    return true;
}

/* Each take_ function returns the term after those that it took, or `at`. */

static const Term *take_bearing(Reader *reader, const Term *at)
{
    Description *said = reader->said;
    Bearing bearing;
    const Term *next = terms_read_bearing(at, &bearing);
    if (next == at)
        return at;
    Place place = {bearing.ways, bearing.named, .square = next->square};
    const Term *end =
        next->kind == TERM_SQUARE ? next + 1 : read_piece(reader->position, next, &place.landmark);
    if (bearing.takes_landmark && end != next) {
        if (bearing.named || !aim_pole(reader, place.landmark))
            add_place(said, place);
        return end;
    }
    Place *last = said->place_count ? &said->places[said->place_count - 1] : NULL;
    if (!bearing.named)
        return next;
    if (reader->pole >= 0) {
        said->facing = awaits_minus(reader) ? way_opposite(bearing.named) : bearing.named;
        reader->pole = -1;
    } else if (last && last->ways == ANY_WAY && !bearing.is_heading) {
        last->ways = bearing.ways;
    } else if (terms_in_clause(at, TERM_UNKNOWN) < 3 || terms_in_clause(at, TERM_NUMBER)) {
        said->way = (said->way & ~way_opposite(bearing.named)) | bearing.named;
    }
    return next;
}

static const Term *take_piece(Reader *reader, const Term *at)
{
    Description *said = reader->said;
    Pieces pieces = 0;
    const Term *end = read_piece(reader->position, at, &pieces);
    if (end == at)
        return at;
    bool is_denied = at[-1].kind == TERM_NOT || at[-1].kind == TERM_INSTEAD_OF ||
                     (end->kind == TERM_NOT && term_ends_clause(end + 1));
    bool is_talk = terms_in_clause(at, TERM_UNKNOWN) >= (said->piece_count ? 2 : 3) &&
                   !terms_in_clause(at, TERM_VERB) && (said->piece_count || end == at + 1) &&
                   !terms_in_clause(at, TERM_SQUARE);
    for (int i = 0; i < said->piece_count; i++)
        is_denied |= said->pieces[i] == pieces;
    if (!is_denied && !is_talk && !aim_pole(reader, pieces) && said->piece_count < MOST_NAMED)
        said->pieces[said->piece_count++] = pieces;
    return end;
}

static void take_detail(Reader *reader, const Term *at)
{
    Description *said = reader->said;
    bool has_way = terms_in_clause(at, TERM_SIDE) || terms_in_clause(at, TERM_BESIDE) ||
                   terms_in_clause(at, TERM_HEADING);
    /* In "M50 south white" the way is the facing, so the colour is the spin. */
    has_way &= !((at[-1].kind == TERM_SIDE || at[-1].kind == TERM_HEADING) &&
                 at[-2].kind == TERM_SQUARE && term_ends_clause(at + 1));
    bool is_strip = at->value == DETAIL_WHITE || at->value == DETAIL_BLACK;
    if (at->value == DETAIL_WHITE_SPIN || at->value == DETAIL_BLACK_SPIN || (is_strip && !has_way))
        said->spin =
            at->value == DETAIL_WHITE || at->value == DETAIL_WHITE_SPIN ? SPIN_WHITE : SPIN_BLACK;
    else if (at->value < DETAIL_POINTS || (at->value == DETAIL_POINTS && reader->pole < 0))
        reader->pole = at->value;
    else if (at->value == DETAIL_CLOCKWISE || at->value == DETAIL_ANTICLOCKWISE)
        said->turning = at->value == DETAIL_CLOCKWISE ? SPIN_WHITE : SPIN_BLACK;
}

static Square field_anchor(const Position *position)
{
    const Table *table = &position->game->table;
    Pieces lying = position->own ? position->own : table->laid;
    return lying ? table->at[first_piece(lying)] : (Square){0};
}

static const Term *take_other(Reader *reader, const Term *at)
{
    Description *said = reader->said;
    Square away = square_minus(at->square, field_anchor(reader->position));
    /* Before any piece is named, a far square such as the motorway A10 is just a word. */
    bool is_place = said->piece_count || (ABS(away.x) <= NEARBY && ABS(away.y) <= NEARBY);
    if ((at->kind == TERM_SQUARE && is_place && at[-1].kind != TERM_NOT &&
         at[-1].kind != TERM_INSTEAD_OF) ||
        (at->kind == TERM_MIDDLE && !reader->position->game->table.laid))
        add_place(said, (Place){.square = at->square});
    else if (at->kind == TERM_VERB)
        said->kinds |= at->value;
    else if (at->kind == TERM_DETAIL)
        take_detail(reader, at);
    else if (at->kind == TERM_PAUSE && at->value)
        reader->pole = -1;
    said->plays |= at->kind == TERM_PLAY;
    return at + 1;
}

/* Reads the statement that starts at `at`, and returns the term that ends it. */
static const Term *describe(const Position *position, const Term *at, Description *said)
{
    static const Term *(*const TAKERS[])(Reader *, const Term *) = {take_bearing, take_piece,
                                                                    take_other};
    *said = (Description){0};
    Reader reader = {position, said, -1};
    while (!term_ends_statement(at)) {
        const Term *start = at;
        for (size_t i = 0; at == start && i < G_N_ELEMENTS(TAKERS); i++)
            at = TAKERS[i](&reader, start);
    }
    if (said->kinds & FLIPS) /* "swap the spins" */
        said->kinds &= FLIPS;
    if (said->turning)
        said->kinds = TURNS;
    return at;
}

static bool says_what_to_do(const Description *said)
{
    return said->kinds || said->place_count || said->facing || said->way || said->plus_at ||
           said->minus_at;
}

/* What a correction leaves out stays as it was, unless it names another kind of move. */
static bool correct(Description *said, const Description *correction)
{
    if (!correction->piece_count && !says_what_to_do(correction))
        return false;
    Description old = *said;
    *said = *correction;
    if (!said->piece_count) {
        memcpy(said->pieces, old.pieces, sizeof old.pieces);
        said->piece_count = old.piece_count;
    }
    if (said->kinds && said->kinds != old.kinds)
        return true;
    if (!said->place_count && !(said->way && old.kinds == STEPS)) {
        memcpy(said->places, old.places, sizeof old.places);
        said->place_count = old.place_count;
    }
    if (!said->facing && !said->way) {
        said->facing = old.facing;
        said->way = old.way;
    }
    if (!correction->piece_count || !says_what_to_do(correction))
        said->kinds = old.kinds;
    return true;
}

typedef struct {
    const Position *position;
    const Description *said;
    Fits *fits;
} Match;

static bool is_at(const Table *table, const Place *place, Square square)
{
    Square from = place->square;
    for (int piece = 0; piece < PIECES; piece++) {
        if (place->landmark && !holds(place->landmark & table->laid, piece))
            continue;
        if (place->landmark)
            from = table->at[piece];
        int way = way_between(from, square);
        bool allowed = !place->ways ? !way
                                    : way && (way == place->diagonal ||
                                              (way_is_single(way) && way & place->ways));
        if (allowed && same_square(way_step(from, way, 1), square))
            return true;
    }
    return false;
}

static bool has_kind(const Description *said, const Action *action)
{
    /* One may "turn" or "slide" a piece into the place where it is laid or put. */
    if (names_square(action))
        return !(said->kinds & (SWAPS | FLIPS)) &&
               (action->kind == ACTION_PUT || !said->kinds || said->place_count);
    if (said->kinds)
        return said->kinds >> action->kind & 1;
    if (action->kind == ACTION_TURN)
        return !said->plays || said->facing;
    return !said->plays || action->kind == ACTION_STEP || action->kind == ACTION_SWAP;
}

static bool points_at(const Table *table, int piece, int way, Pieces targets)
{
    for (EACH_PIECE(target, targets & table->laid))
        if (way_between(table->at[piece], table->at[target]) == way)
            return true;
    return !targets;
}

static int direction_cost(const Match *match, const Action *action, const Table *after, int piece)
{
    const Description *said = match->said;
    const Table *before = &match->position->game->table;
    int facing = 1 << after->facing[piece];
    bool is_black = holds(after->black, piece), turns = action->kind == ACTION_TURN;
    bool sets_facing = turns || names_square(action);
    if ((said->facing &&
         (said->facing != facing || !(sets_facing || said->way || said->place_count))) ||
        (said->turning && turns && is_black != (said->turning == SPIN_BLACK)) ||
        (said->spin && action->kind == ACTION_LAY && is_black != (said->spin == SPIN_BLACK)))
        return NO_FIT;
    if (!points_at(after, piece, facing, said->plus_at) ||
        !points_at(after, piece, way_opposite(facing), said->minus_at))
        return NO_FIT;
    if (!said->way)
        return 0;
    int moved = way_between(before->at[piece], after->at[piece]);
    if (action->kind == ACTION_STEP)
        return moved == said->way ? 0 : (moved & said->way) == said->way ? COST_STRAINED : NO_FIT;
    if (sets_facing && !said->facing && facing == said->way)
        return turns && !said->kinds ? COST_UNUSUAL : 0;
    if (turns) /* "turn it to the left" */
        return said->kinds && said->way == (is_black ? WAY_LEFT : WAY_RIGHT) ? 0 : NO_FIT;
    return said->facing || names_two(action) || (action->kind == ACTION_PUT && moved == said->way)
               ? COST_UNUSUAL
               : NO_FIT;
}

static int action_cost(const Match *match, const Action *action)
{
    const Description *said = match->said;
    const Table *before = &match->position->game->table;
    Table after = *before;
    Pieces touched = kwantum_make(match->position, action, &after) | named_pieces(action);
    if (!has_kind(said, action))
        return NO_FIT;
    for (int i = 0; i < said->piece_count; i++)
        if (!(said->pieces[i] & touched))
            return NO_FIT;
    int piece = first_piece(said->pieces[0] & touched);
    int cost = direction_cost(match, action, &after, piece);
    for (int i = 0; i < said->place_count && cost != NO_FIT; i++) {
        if (is_at(before, &said->places[i], after.at[piece]))
            cost += !said->kinds && same_square(before->at[piece], after.at[piece]) &&
                            holds(before->laid, piece)
                        ? COST_UNUSUAL
                        : 0;
        /* A place may also say where the piece stands now. */
        else if (holds(before->laid, piece) && is_at(before, &said->places[i], before->at[piece]))
            cost += COST_STRAINED;
        else
            cost = NO_FIT;
    }
    /* One piece alone seldom means a move of two. */
    if (cost != NO_FIT && names_two(action) && said->piece_count < 2 && !said->kinds)
        cost += COST_STRAINED;
    return cost;
}

static bool visit(const Action *action, void *data)
{
    const Match *match = data;
    Move move = move_of(action);
    fits_add(match->fits, &move, action_cost(match, action));
    return true;
}

static int likeliest_piece(const Position *position, Pieces pieces)
{
    Pieces own = pieces & set_of_seat(position->seat);
    return first_piece(own ? own : pieces);
}

/* A lay whose square and facing are known, a step or a turn. */
static bool find_literal(const Position *position, const Description *said, Action *action)
{
    const Table *table = &position->game->table;
    if (said->piece_count != 1 || !said->pieces[0])
        return false;
    *action = (Action){.piece = likeliest_piece(position, said->pieces[0])};
    if (holds(table->laid, action->piece)) {
        action->kind = said->kinds == TURNS     ? ACTION_TURN
                       : said->kinds == MIRRORS ? ACTION_MIRROR
                                                : ACTION_STEP;
        for (int heading = 0; action->kind == ACTION_STEP && heading < HEADINGS; heading++) {
            action->heading = heading;
            if (way_between((Square){0}, heading_offset(heading)) == said->way)
                return !(said->kinds & ~STEPS);
        }
        return action->kind != ACTION_STEP;
    }
    const Place *place = said->places;
    Pieces landmark = place->landmark & table->laid;
    int facing = said->facing ? said->facing : said->way;
    if (said->place_count != 1 || !way_is_single(facing) ||
        (place->ways && !way_is_single(place->ways)) ||
        (place->landmark && count_pieces(landmark) != 1))
        return false;
    action->square =
        way_step(landmark ? table->at[first_piece(landmark)] : place->square, place->ways, 1);
    action->facing = __builtin_ctz(facing);
    return position->game->rules.variant != VARIANT_DOMINO;
}

static void fit_description(const Position *position, const Description *said, Fits *fits)
{
    if (!said->piece_count || !(says_what_to_do(said) || said->plays))
        return;
    fits->described = true;
    fits->partial |= !says_what_to_do(said);
    kwantum_each_action(position, visit, &(Match){position, said, fits});
    Action literal;
    fits->has_literal = find_literal(position, said, &literal);
    if (fits->has_literal)
        fits->literal = move_of(&literal);
}

static gboolean append_typed(const GMatchInfo *match, GString *out, void *unused)
{
    g_autofree char *found = g_match_info_fetch(match, 0);
    g_autofree char *verb = g_match_info_fetch(match, 1), *rest = g_match_info_fetch(match, 2);
    g_autofree char *small = g_ascii_strdown(verb, -1), *capitals = g_ascii_strup(rest, -1);
    g_autofree char *canonical = g_strconcat(small, capitals, NULL);
    Action action;
    if (kwantum_parse_action(canonical, &action))
        kwantum_write_typed(&action, LANGUAGE_EN, out);
    else
        g_string_append(out, found);
    return false;
}

/* Terms have no coordinates or compass codes, so "lay Y3 0,1 N" becomes "lay Y3 M51 north" first.
 * Letter case is free, since a phone starts a line with a capital. */
static char *with_canonical_spelled_out(const char *text)
{
    g_autoptr(GRegex) canonical = g_regex_new(
        "\\b(lay|put|step)( [YP][1-6](?: -?\\d{1,7},-?\\d{1,7})? (?:[NS][EW]?|[EW]))\\b",
        G_REGEX_CASELESS, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_regex_replace_eval(canonical, valid, -1, 0, 0, append_typed, NULL, NULL);
}

void kwantum_fit_moves(const View *any, const char *text, Fits *fits)
{
    const KwantumView *view = kwantum_view(any);
    if (!viewer_is_on_turn(view))
        return;
    Position position;
    kwantum_position(&view->game, &position);
    g_autofree char *spelled = with_canonical_spelled_out(text);
    g_autoptr(GArray) terms = terms_read(spelled, LISTS, field_anchor(&position));
    Description said, next;
    const Term *end = describe(&position, &g_array_index(terms, Term, 1), &said);
    for (int alternatives = 1; end->kind != TERM_END;) {
        bool is_alternative = end->kind == TERM_OR;
        end = describe(&position, end + 1, &next);
        Description before = said;
        if (!correct(&said, &next))
            continue;
        if (is_alternative && alternatives++ < MOST_ALTERNATIVES)
            fit_description(&position, &before, fits);
        fits->corrected |= !is_alternative && before.piece_count;
    }
    fit_description(&position, &said, fits);
}
