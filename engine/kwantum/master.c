/* A deepening alpha-beta search. Leads are those of the seat that moves, and since a seat may move
 * twice running, they change sign only where the turn changes hands. */
#include "engine/kwantum/master.h"

enum { UNBEATABLE = 30000, DEEPEST = 48, KILLERS = 2 };

/* What listing the moves costs, in positions. Each put is tried before it is listed. */
enum { LISTING_COST = 2, PUT_LISTING_COST = 80 };

enum { FEWEST_ENTRY_BITS = 6, MOST_ENTRY_BITS = 18 };

/* What is known of a position. */
typedef struct {
    uint64_t key;
    Action best;
    int16_t least, most, depth;
} Entry;

typedef struct {
    Thinking thinking;
    Entry *entries;
    uint64_t entry_mask;
    GArray *stack; /* of Candidate: the moves of each position on the present line */
    int ply;       /* the length of that line */
    Action killers[DEEPEST + 1][KILLERS]; /* by ply: what refuted a neighbouring line */
} Search;

typedef struct {
    Search *search;
    const Position *position;
    int depth, least, most;
    Candidate best;
    Action hints[1 + KILLERS]; /* those that were tried */
    int hint_count;
} Node;

static bool is_spent(const Search *search)
{
    return search->thinking.budget < 0;
}

static int final_lead(const Search *search, const Position *end, int seat)
{
    int score[2];
    kwantum_score(&end->game->rules, &end->game->table, &end->ties, score);
    int lead = score[seat - 1] - score[other_seat(seat) - 1];
    return LEAD_POINT * (lead + search->thinking.win_bonus * ((lead > 0) - (lead < 0)));
}

static int best_lead(Search *search, const Position *position, int depth, int least, int most);

/* `depth` counts the move itself, so at 1 the position after it is estimated. */
static int lead_after(Search *search, const Position *position, const Action *action, int depth,
                      int least, int most)
{
    Kwantum after;
    Position next;
    kwantum_advance(position, action, &after, &next);
    search->thinking.budget--;
    if (after.ending)
        return final_lead(search, &next, position->seat);
    bool again = next.seat == position->seat;
    if (depth == 1)
        return (again ? 1 : -1) * kwantum_estimate(search->thinking.weights, &next);
    return again ? best_lead(search, &next, depth - 1, least, most)
                 : -best_lead(search, &next, depth - 1, -most, -least);
}

/* How much less deep a move is searched at first, by its place in the order. */
static int reduction_at(int rank)
{
    return (rank >= 3) + (rank >= 8) + (rank >= 20);
}

/* A move after the first has to show that it beats `least`, at its reduced depth and then at the
 * whole depth, before its lead is worked out. `estimate` is its lead at depth 1. */
static int lead_if_better(const Node *node, const Action *action, int estimate, int reduction)
{
    Search *search = node->search;
    int least = MAX(node->least, node->best.lead), lead = UNBEATABLE;
    if (reduction)
        lead = node->depth - reduction <= 1 ? estimate
                                            : lead_after(search, node->position, action,
                                                         node->depth - reduction, least, least + 1);
    if (lead > least && node->best.lead > -UNBEATABLE && node->depth > 2 && node->most > least + 1)
        lead = lead_after(search, node->position, action, node->depth, least, least + 1);
    if (lead > least)
        lead = lead_after(search, node->position, action, node->depth, least, node->most);
    return lead;
}

/* False if the node needs no more moves. */
static bool try_action(Node *node, const Action *action, int estimate, int reduction)
{
    int lead = lead_if_better(node, action, estimate, reduction);
    if (lead > node->best.lead)
        node->best = (Candidate){*action, lead};
    return lead < node->most && !is_spent(node->search);
}

static bool was_hinted(const Node *node, const Action *action)
{
    for (int i = 0; i < node->hint_count; i++)
        if (same_action(&node->hints[i], action))
            return true;
    return false;
}

/* A hint comes from another position or an empty slot, so it may not be legal here. */
static bool try_hint(Node *node, Action hint)
{
    if (node->position->game->finishing || was_hinted(node, &hint) ||
        kwantum_judge(node->position, &hint).fault)
        return true;
    node->hints[node->hint_count++] = hint;
    return try_action(node, &hint, 0, 0);
}

static bool try_last_move(const Action *action, void *node)
{
    return was_hinted(node, action) || try_action(node, action, 0, 0);
}

/* Moves the last of `count` forward past those with a smaller lead. */
static void rank_last(Candidate *candidates, int count)
{
    Candidate last = candidates[count - 1];
    int at = count - 1;
    for (; at > 0 && candidates[at - 1].lead < last.lead; at--)
        candidates[at] = candidates[at - 1];
    candidates[at] = last;
}

static bool push_candidate(const Action *action, void *candidates)
{
    g_array_append_vals(candidates, &(Candidate){*action}, 1);
    return true;
}

static void estimate_each(Search *search, const Position *position, Candidate *candidates,
                          int count)
{
    for (int i = 0; i < count; i++) {
        candidates[i].lead = candidates[i].lead_before =
            lead_after(search, position, &candidates[i].action, 1, -UNBEATABLE, UNBEATABLE);
        rank_last(candidates, i + 1);
    }
}

static void try_likeliest_first(Node *node)
{
    GArray *stack = node->search->stack;
    guint first = stack->len;
    kwantum_each_action(node->position, push_candidate, stack);
    int count = (int)(stack->len - first);
    estimate_each(node->search, node->position, &g_array_index(stack, Candidate, first), count);
    for (int rank = 0; rank < count; rank++) {
        Candidate next = g_array_index(stack, Candidate, first + rank); /* the stack may move */
        if (!was_hinted(node, &next.action) &&
            !try_action(node, &next.action, next.lead, reduction_at(rank)))
            break;
    }
    g_array_set_size(stack, first);
}

static void try_all(Node *node, const Entry *known)
{
    Action *killers = node->search->killers[node->search->ply];
    if ((!known || try_hint(node, known->best)) && try_hint(node, killers[0]) &&
        (node->depth > 1 || try_hint(node, killers[1]))) {
        node->search->thinking.budget -=
            node->position->game->finishing ? PUT_LISTING_COST : LISTING_COST;
        if (node->depth == 1)
            kwantum_each_action(node->position, try_last_move, node);
        else
            try_likeliest_first(node);
    }
    if (node->best.lead > node->least && !same_action(&killers[0], &node->best.action)) {
        killers[1] = killers[0];
        killers[0] = node->best.action;
    }
}

/* Between `least` and `most` it is the lead, and otherwise a bound. */
static int best_lead(Search *search, const Position *position, int depth, int least, int most)
{
    uint64_t key = kwantum_key(position->game);
    Entry *entry = &search->entries[key & search->entry_mask];
    if (entry->key == key && entry->depth >= depth &&
        (entry->least >= most || entry->most <= least || entry->least == entry->most))
        return entry->least >= most ? entry->least : entry->most;
    Node node = {search, position, depth, least, most, .best.lead = -UNBEATABLE};
    search->ply++;
    try_all(&node, entry->key == key ? entry : NULL);
    search->ply--;
    int lead = node.best.lead;
    *entry = (Entry){key, node.best.action, (int16_t)(lead > least ? lead : -UNBEATABLE),
                     (int16_t)(lead < most ? lead : UNBEATABLE), (int16_t)depth};
    return lead;
}

/* Sorts the moves that the budget reaches. The first was the best so far, so whatever beats it is
 * better. Every move gets a reply at least, since an estimate may overlook one. */
static void search_each(Search *search, const Position *position, Candidate *candidates, int count,
                        int depth)
{
    for (int rank = 0; rank < count; rank++) {
        Candidate *each = &candidates[rank];
        bool alone = rank == 0 || search->thinking.value_all;
        Node root = {search,      position,   depth,
                     -UNBEATABLE, UNBEATABLE, .best.lead = alone ? -UNBEATABLE : candidates->lead};
        int reduction = alone ? 0 : MIN(reduction_at(rank), depth - 2);
        int lead = lead_if_better(&root, &each->action, 0, reduction);
        if (is_spent(search))
            return;
        *each = (Candidate){each->action, lead, each->lead};
        rank_last(candidates, rank + 1);
    }
}

void kwantum_rank(const Position *position, Candidate *candidates, int count, Thinking thinking)
{
    guint bits = CLAMP(g_bit_storage(thinking.budget / 8), FEWEST_ENTRY_BITS, MOST_ENTRY_BITS);
    g_autofree Entry *entries = g_new0(Entry, (size_t)1 << bits);
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(Candidate));
    Search search = {thinking, entries, ((uint64_t)1 << bits) - 1, stack};
    estimate_each(&search, position, candidates, count);
    for (int depth = 2; depth < DEEPEST && count > 1 && !is_spent(&search); depth++) {
        g_autofree Candidate *deeper = g_memdup2(candidates, count * sizeof *candidates);
        search_each(&search, position, deeper, count, depth);
        if (!is_spent(&search) || !thinking.value_all) /* leads from two depths don't compare */
            memcpy(candidates, deeper, count * sizeof *candidates);
    }
}

Candidate kwantum_best(const Position *position, Rng *rng, Thinking thinking)
{
    g_autoptr(GArray) listed = g_array_new(false, false, sizeof(Candidate));
    kwantum_each_action(position, push_candidate, listed);
    Candidate *candidates = &g_array_index(listed, Candidate, 0);
    for (int i = 1; i < (int)listed->len; i++) {
        int other = rng_below(rng, i + 1);
        Candidate moved = candidates[other];
        candidates[other] = candidates[i];
        candidates[i] = moved;
    }
    kwantum_rank(position, candidates, (int)listed->len, thinking);
    return candidates[0];
}
