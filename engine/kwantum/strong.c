/* A deepening alpha-beta search. Master is measured against it, so its moves must not change.
 * A position is worth its lead in points and in loose pieces. Leads are those of the seat that
 * moves, and since a seat may move twice running, they change sign only where the turn changes
 * hands. */
#include "engine/kwantum/strong.h"

/* Leads are counted in quarters of a point. */
enum { LEAD_POINT = 4 };

typedef struct {
    Action action;
    int lead; /* the mover's, at the deepest search that got to this move */
} Choice;

enum { UNBEATABLE = 10000, DEEPEST = 40, KILLERS = 2 };

/* What other work costs, in calls of kwantum_outcome. Each put is tried before it is listed. */
enum { PLAYING_COST = 3, LISTING_COST = 4, PUT_LISTING_COST = 200 };

enum { FEWEST_ENTRY_BITS = 6, MOST_ENTRY_BITS = 20 };

/* What is known of a position. */
typedef struct {
    uint64_t key;
    Action best;
    int16_t least, most, depth;
} Entry;

typedef struct {
    Effort effort;
    Entry *entries;
    uint64_t entry_mask;
    GArray *stack; /* of Choice: the moves of each position on the present line */
    Action killers[DEEPEST + 1][KILLERS]; /* by depth: what refuted a neighbouring line */
    bool cut_short;                       /* some line was not followed to the game's end */
} Search;

typedef struct {
    Search *search;
    Position position;
    int depth, least, most;
    Choice best;
    Action tried[1 + KILLERS];
    int tried_count;
} Node;

static bool is_spent(const Search *search)
{
    return search->effort.budget < 0;
}

static int final_lead(const Search *search, MoveOutcome end)
{
    return LEAD_POINT * (end.lead + search->effort.win_bonus * ((end.lead > 0) - (end.lead < 0)));
}

/* When one player runs out of loose pieces, the other gets the finishing turn. */
static int loose_worth(Pieces loose)
{
    int worth = 0;
    for (EACH_PIECE(piece, loose))
        worth += LEAD_POINT + value_of(piece);
    return worth;
}

static int outcome(Search *search, const Position *position, const Action *action)
{
    MoveOutcome after = kwantum_outcome(position, action);
    search->effort.budget--;
    if (after.ends)
        return final_lead(search, after);
    if (search->effort.points_only || position->game->rules.variant == VARIANT_DOMINO)
        return LEAD_POINT * after.lead;
    return LEAD_POINT * after.lead + loose_worth(after.loose & after.own) -
           loose_worth(after.loose & ~after.own);
}

static int best_lead(Search *search, const Kwantum *game, int depth, int least, int most);

static int lead_after(Search *search, const Position *position, const Action *action, int depth,
                      int least, int most)
{
    if (depth == 1) {
        search->cut_short = true;
        return outcome(search, position, action);
    }
    Kwantum after;
    kwantum_play(position, action, &after, NULL);
    search->effort.budget -= PLAYING_COST;
    if (!after.on_turn)
        return final_lead(search, kwantum_outcome(position, action));
    return after.on_turn == position->seat ? best_lead(search, &after, depth - 1, least, most)
                                           : -best_lead(search, &after, depth - 1, -most, -least);
}

static bool was_tried(const Node *node, const Action *action)
{
    for (int i = 0; i < node->tried_count; i++)
        if (same_action(&node->tried[i], action))
            return true;
    return false;
}

/* False if the node needs no more moves. */
static bool try_action(const Action *action, void *data)
{
    Node *node = data;
    if (was_tried(node, action))
        return true;
    int lead = lead_after(node->search, &node->position, action, node->depth,
                          MAX(node->least, node->best.lead), node->most);
    if (lead > node->best.lead)
        node->best = (Choice){*action, lead};
    return lead < node->most && !is_spent(node->search);
}

/* A hint comes from another position or an empty slot, so it may not be legal here. */
static bool try_hint(Node *node, Action hint)
{
    if (node->position.game->finishing || kwantum_judge(&node->position, &hint).fault)
        return true;
    bool go_on = try_action(&hint, node);
    node->tried[node->tried_count++] = hint;
    return go_on;
}

static bool push_choice(const Action *action, void *choices)
{
    g_array_append_vals(choices, &(Choice){*action}, 1);
    return true;
}

/* Moves the last of `count` forward past those with a smaller lead. */
static void rank_last(Choice *choices, int count)
{
    Choice last = choices[count - 1];
    int at = count - 1;
    for (; at > 0 && choices[at - 1].lead < last.lead; at--)
        choices[at] = choices[at - 1];
    choices[at] = last;
}

static void try_greediest_first(Node *node)
{
    GArray *stack = node->search->stack;
    guint first = stack->len;
    kwantum_each_action(&node->position, push_choice, stack);
    Choice *choices = &g_array_index(stack, Choice, first);
    int count = (int)(stack->len - first);
    for (int i = 0; i < count; i++) {
        choices[i].lead = outcome(node->search, &node->position, &choices[i].action);
        rank_last(choices, i + 1);
    }
    for (int i = 0; i < count; i++) {
        Action action = g_array_index(stack, Choice, first + i).action; /* the stack may move */
        if (!try_action(&action, node))
            break;
    }
    g_array_set_size(stack, first);
}

static void try_all(Node *node, const Entry *known)
{
    Action *killers = node->search->killers[node->depth];
    if ((!known || try_hint(node, known->best)) && try_hint(node, killers[0]) &&
        try_hint(node, killers[1])) {
        node->search->effort.budget -=
            node->position.game->finishing ? PUT_LISTING_COST : LISTING_COST;
        if (node->depth == 1)
            kwantum_each_action(&node->position, try_action, node);
        else
            try_greediest_first(node);
    }
    if (node->best.lead >= node->most && !same_action(&killers[0], &node->best.action)) {
        killers[1] = killers[0];
        killers[0] = node->best.action;
    }
}

/* Exact between `least` and `most`, and otherwise a bound. */
static int best_lead(Search *search, const Kwantum *game, int depth, int least, int most)
{
    uint64_t key = kwantum_key(game);
    Entry *entry = &search->entries[key & search->entry_mask];
    if (entry->key == key && entry->depth >= depth &&
        (entry->least >= most || entry->most <= least || entry->least == entry->most)) {
        search->cut_short |= entry->depth < DEEPEST;
        return entry->least >= most ? entry->least : entry->most;
    }
    Node node = {search, .depth = depth, .least = least, .most = most, .best.lead = -UNBEATABLE};
    bool cut_elsewhere = search->cut_short;
    search->cut_short = false;
    kwantum_position(game, &node.position);
    try_all(&node, entry->key == key ? entry : NULL);
    int lead = node.best.lead;
    *entry = (Entry){key, node.best.action, (int16_t)(lead > least ? lead : -UNBEATABLE),
                     (int16_t)(lead < most ? lead : UNBEATABLE),
                     (int16_t)(search->cut_short ? depth : DEEPEST)};
    search->cut_short |= cut_elsewhere;
    return lead;
}

/* Sorts the moves that the budget reaches. The first was the best so far, so whatever beats it is
 * better. */
static void search_each(Search *search, const Position *position, Choice *choices, int count,
                        int depth)
{
    for (int i = 0; i < count; i++) {
        int least = i ? choices[0].lead : -UNBEATABLE;
        int lead = lead_after(search, position, &choices[i].action, depth, least, UNBEATABLE);
        if (is_spent(search) && depth > 1)
            return;
        choices[i].lead = lead;
        rank_last(choices, i + 1);
    }
}

/* Every legal move, as a Choice. */
static GArray *kwantum_choices(const Position *position)
{
    GArray *choices = g_array_new(false, false, sizeof(Choice));
    kwantum_each_action(position, push_choice, choices);
    return choices;
}

/* Puts the best first. Of equals, the one that came first stays first. */
static void kwantum_search(const Position *position, Choice *choices, int count, Effort effort)
{
    guint bits = CLAMP(g_bit_storage(effort.budget / 8), FEWEST_ENTRY_BITS, MOST_ENTRY_BITS);
    g_autofree Entry *entries = g_new0(Entry, (size_t)1 << bits);
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(Choice));
    Search search = {effort, entries, ((uint64_t)1 << bits) - 1, stack, .cut_short = true};
    for (int depth = 1; depth < DEEPEST && search.cut_short && !is_spent(&search); depth++) {
        search.cut_short = false;
        search_each(&search, position, choices, count, depth);
    }
}

/* The moves are shuffled, so ties are broken at random. */
Action kwantum_think(const Position *position, Rng *rng, Effort effort)
{
    g_autoptr(GArray) listed = kwantum_choices(position);
    Choice *choices = &g_array_index(listed, Choice, 0);
    for (int i = 1; i < (int)listed->len; i++) {
        int other = rng_below(rng, i + 1);
        Choice moved = choices[other];
        choices[other] = choices[i];
        choices[i] = moved;
    }
    if (listed->len > 1)
        kwantum_search(position, choices, (int)listed->len, effort);
    return choices[0].action;
}
