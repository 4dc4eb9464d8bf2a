#include "engine/kwantum/draft.h"

#include "engine/kwantum/names.h"
#include "engine/kwantum/text.h"

/* The taps that make one move, beginning with one piece. */
typedef struct {
    Tap taps[4];
    int count;
} Route;

typedef struct {
    Position position;
    const char *text;
    int piece; /* only routes that begin here can hold the text */
    Draft *draft;
} Search;

/* The tap's draft is the one before it, with `word` added. */
static void extend(Route *route, Tap tap, const char *word)
{
    if (route->count) {
        tap.action = route->taps[0].action;
        g_snprintf(tap.draft, sizeof tap.draft, "%.32s ", route->taps[route->count - 1].draft);
    }
    g_strlcat(tap.draft, word, sizeof tap.draft);
    route->taps[route->count++] = tap;
}

static Route begin_route(const Action *action, int piece)
{
    Route route = {0};
    extend(&route, (Tap){TAP_PIECE, *action, only(piece)},
           kwantum_piece_code(piece, LANGUAGE_EN).text);
    return route;
}

static void extend_to_square(Route *route, Square square)
{
    char word[24];
    g_snprintf(word, sizeof word, "%d,%d", square.x, square.y);
    extend(route, (Tap){TAP_SQUARE, .square = square}, word);
}

static void offer(Draft *draft, const Tap *tap)
{
    for (guint i = 0; i < draft->taps->len; i++)
        if (g_str_equal(draft_tap(draft, i)->draft, tap->draft))
            return;
    g_array_append_val(draft->taps, *tap);
}

static void follow(Search *search, Route route)
{
    g_autoptr(GString) canonical = g_string_sized_new(31);
    Tap *end = &route.taps[route.count - 1];
    kwantum_write_action(&end->action, canonical);
    g_strlcpy(end->draft, canonical->str, sizeof end->draft);

    Draft *draft = search->draft;
    for (int i = 0; i < route.count; i++) {
        if (!g_str_equal(route.taps[i].draft, search->text))
            continue;
        draft->piece = search->piece;
        draft->complete = i == route.count - 1;
        draft->last = route.taps[i];
        if (!draft->complete)
            offer(draft, &route.taps[i + 1]);
    }
}

static void follow_placing(Search *search, const Action *action, Route route)
{
    const Table *table = &search->position.game->table;
    Square within_block = square_minus(table->at[search->piece], table->at[action->piece]);
    extend_to_square(&route, square_plus(action->square, within_block));
    if (is_loose(&search->position, action->piece))
        extend(&route, (Tap){TAP_FACING}, (char[]){"NESW"[action->facing], '\0'});
    if (action->spin && !holds(table->laid, twin_of(action->piece)))
        extend(&route, (Tap){TAP_SPIN}, "");
    follow(search, route);
}

/* Either the partner comes first, with a question only if both moves are open, or the button. */
static void follow_trading(Search *search, const Action *action, Route route)
{
    const Position *position = &search->position;
    int partner =
        holds(position->block[action->piece], search->piece) ? action->other : action->piece;
    Tap on_partner = {TAP_PARTNER, .pieces = position->block[partner]};
    Action rival = *action;
    rival.kind = action->kind == ACTION_SWAP ? ACTION_SPIN : ACTION_SWAP;

    Route by_button = route;
    extend(&by_button, (Tap){TAP_KIND}, action->kind == ACTION_SWAP ? "swap" : "spin");
    extend(&by_button, on_partner, "");
    follow(search, by_button);

    extend(&route, on_partner, kwantum_piece_code(partner, LANGUAGE_EN).text);
    if (!kwantum_judge(position, &rival).fault)
        extend(&route, (Tap){TAP_MOVE}, "");
    follow(search, route);
}

static bool follow_routes(const Action *action, void *data)
{
    Search *search = data;
    Pieces openers = 0;
    for (EACH_PIECE(piece, named_pieces(action)))
        openers |= search->position.block[piece];
    search->draft->openers |= openers;
    if (search->piece == NO_PIECE || !holds(openers, search->piece))
        return true;

    Route route = begin_route(action, search->piece);
    if (names_square(action)) {
        follow_placing(search, action, route);
    } else if (names_two(action)) {
        follow_trading(search, action, route);
    } else if (action->kind == ACTION_STEP) {
        extend_to_square(&route, square_plus(search->position.game->table.at[search->piece],
                                             heading_offset(action->heading)));
        follow(search, route);
    } else {
        extend(&route, (Tap){TAP_MOVE}, "");
        follow(search, route);
    }
    return true;
}

/* The piece that the text names first, or NO_PIECE. */
static int first_named(const char *text)
{
    const char *letter = strpbrk(text, "YP");
    for (int piece = 0; letter && piece < PIECES; piece++)
        if (g_str_has_prefix(letter, kwantum_piece_code(piece, LANGUAGE_EN).text))
            return piece;
    return NO_PIECE;
}

/* A player who sees the piece lie may want it another way round. */
static void offer_other_looks(const Position *position, Draft *draft)
{
    Tap tap = draft->last;
    g_autoptr(GString) canonical = g_string_new(NULL);
    for (int look = 0; look < (tap.kind == TAP_FACING ? SIDES : 2); look++) {
        if (tap.kind == TAP_FACING)
            tap.action.facing = look;
        else
            tap.action.spin = SPIN_WHITE + look;
        kwantum_write_action(&tap.action, g_string_truncate(canonical, 0));
        g_strlcpy(tap.draft, canonical->str, sizeof tap.draft);
        if (!g_str_equal(tap.draft, draft->last.draft) &&
            !kwantum_judge(position, &tap.action).fault)
            offer(draft, &tap);
    }
}

void kwantum_read_draft(const KwantumView *view, const char *text, Draft *draft)
{
    *draft = (Draft){.piece = NO_PIECE, .taps = g_array_new(false, false, sizeof(Tap))};
    if (!text || !viewer_is_on_turn(view))
        return;
    Search search = {.text = text, .piece = first_named(text), .draft = draft};
    kwantum_position(&view->game, &search.position);
    kwantum_each_action(&search.position, follow_routes, &search);
    if (draft->complete && (draft->last.kind == TAP_FACING || draft->last.kind == TAP_SPIN))
        offer_other_looks(&search.position, draft);
}

void kwantum_clear_draft(Draft *draft)
{
    g_array_unref(draft->taps);
}

json_t *kwantum_label_tap(const Tap *tap)
{
    switch (tap->kind) {
    case TAP_SQUARE:
        return phrase("kwantum.tap.square", "{s:o}", "square", kwantum_name_square(tap->square));
    case TAP_FACING:
        return kwantum_phrase_about("kwantum.tap.facing", &tap->action);
    case TAP_SPIN:
        return kwantum_phrase_about("kwantum.tap.spin", &tap->action);
    case TAP_KIND:
        return phrase(tap->action.kind == ACTION_SWAP ? "kwantum.tap.swap_with"
                                                      : "kwantum.tap.spin_with",
                      NULL);
    default:
        return phrase("kwantum.tap.move", "{s:o}", "move", kwantum_name_action(&tap->action));
    }
}

static bool offers(const Draft *draft, TapKind kind)
{
    for (guint i = 0; i < draft->taps->len; i++)
        if (draft_tap(draft, i)->kind == kind)
            return true;
    return false;
}

static const char *next_tap_code(const Draft *draft)
{
    if (draft->complete)
        return draft->taps->len ? "kwantum.prompt.done_or_other" : "kwantum.prompt.done";
    if (offers(draft, TAP_FACING))
        return "kwantum.prompt.facing";
    if (offers(draft, TAP_SPIN))
        return "kwantum.prompt.spin";
    if (draft->last.kind == TAP_KIND)
        return draft->last.action.kind == ACTION_SWAP ? "kwantum.prompt.swap_with"
                                                      : "kwantum.prompt.spin_with";
    if (!offers(draft, TAP_SQUARE))
        return offers(draft, TAP_PARTNER) ? "kwantum.prompt.partner_or_choose"
                                          : "kwantum.prompt.choose";
    return offers(draft, TAP_MOVE) || offers(draft, TAP_KIND) ? "kwantum.prompt.square_or_choose"
                                                              : "kwantum.prompt.square";
}

static json_t *prompt(const Draft *draft, const Table *table)
{
    if (draft->piece != NO_PIECE)
        return phrase(next_tap_code(draft), "{s:o}", "piece", kwantum_name_piece(draft->piece));
    if (!draft->openers)
        return phrase("kwantum.prompt.wait", NULL);
    if (!(draft->openers & table->laid))
        return phrase("kwantum.prompt.hand", NULL);
    return phrase(draft->openers & ~table->laid ? "kwantum.prompt.hand_or_field"
                                                : "kwantum.prompt.field",
                  NULL);
}

static void add_choice(json_t *choices, json_t *label, const char *draft)
{
    json_array_append_new(choices, json_pack("{s:o, s:s}", "label", label, "draft", draft));
}

json_t *kwantum_guide(const View *view, const char *text)
{
    g_auto(Draft) draft;
    kwantum_read_draft(kwantum_view(view), text ? text : "", &draft);
    json_t *choices = json_array();
    for (guint i = 0; i < draft.taps->len; i++) {
        const Tap *tap = draft_tap(&draft, i);
        if (tap->kind == TAP_KIND || tap->kind == TAP_MOVE) /* the others are drawn */
            add_choice(choices, kwantum_label_tap(tap), tap->draft);
    }
    if (draft.piece != NO_PIECE)
        add_choice(choices, phrase("kwantum.tap.again", NULL), "");
    return json_pack("{s:o, s:o, s:s*}", "prompt", prompt(&draft, &kwantum_view(view)->game.table),
                     "choices", choices, "move", draft.complete ? draft.last.draft : NULL);
}
