/* Edmonds' blossom algorithm. Players are first paired greedily. For each one who is left over, a
 * search looks for a path to another such player whose steps are in turn an allowed pair and a
 * chosen pair. Swapping the two kinds along that path pairs both ends. A cycle of odd length, a
 * blossom, can be passed in either direction, so the search treats it as one player: its base. */
#include "engine/contest/matching.h"

struct Barred {
    int stride;
    bool pairs[];
};

Barred *barred_new(int players)
{
    size_t stride = (size_t)players + 1;
    Barred *barred = g_malloc0(sizeof(Barred) + stride * stride * sizeof(bool));
    barred->stride = (int)stride;
    return barred;
}

void barred_free(Barred *barred)
{
    g_free(barred);
}

void barred_add(Barred *barred, int one, int other)
{
    barred->pairs[one * barred->stride + other] = true;
    barred->pairs[other * barred->stride + one] = true;
}

bool barred_has(const Barred *barred, int one, int other)
{
    return barred->pairs[one * barred->stride + other];
}

typedef struct Node {
    int player;
    struct Node *partner;
    struct Node *from; /* the step before it on a path from the search's root */
    struct Node *base; /* of its blossom, or itself */
    struct Node *next; /* in the search's queue */
    bool queued, marked;
} Node;

typedef struct {
    const Barred *barred;
    Node *nodes, *end;
    Node *last; /* of the queue */
} Search;

static bool may_meet(const Search *search, const Node *one, const Node *other)
{
    return one != other && !barred_has(search->barred, one->player, other->player);
}

static void enqueue(Search *search, Node *node)
{
    if (node->queued)
        return;
    node->queued = true;
    search->last = search->last->next = node;
}

static void clear_marks(const Search *search)
{
    for (Node *node = search->nodes; node < search->end; node++)
        node->marked = false;
}

/* The next base on the way to the root, or NULL at the root. */
static Node *base_above(const Node *base)
{
    return base->partner ? base->partner->from->base : NULL;
}

static Node *common_base(const Search *search, const Node *one, const Node *other)
{
    clear_marks(search);
    for (Node *base = one->base; base; base = base_above(base))
        base->marked = true;
    Node *base = other->base;
    while (!base->marked)
        base = base_above(base);
    return base;
}

/* Marks one side of a blossom, and lets paths run through it from the other side. */
static void mark_side(Node *node, Node *across, const Node *base)
{
    while (node->base != base) {
        node->base->marked = node->partner->base->marked = true;
        node->from = across;
        across = node->partner;
        node = across->from;
    }
}

static void join_blossom(Search *search, Node *one, Node *other)
{
    Node *base = common_base(search, one, other);
    clear_marks(search);
    mark_side(one, other, base);
    mark_side(other, one, base);
    for (Node *node = search->nodes; node < search->end; node++) {
        if (node->base->marked) {
            node->base = base;
            enqueue(search, node);
        }
    }
}

/* Returns the unpaired node at the end of a path from `root`, or NULL. */
static Node *find_path(Search *search, Node *root)
{
    for (Node *node = search->nodes; node < search->end; node++)
        *node = (Node){node->player, node->partner, .base = node, .queued = node == root};
    search->last = root;
    for (Node *node = root; node; node = node->next) {
        for (Node *other = search->nodes; other < search->end; other++) {
            if (!may_meet(search, node, other) || node->base == other->base ||
                node->partner == other)
                continue;
            if (other->queued) {
                join_blossom(search, node, other);
            } else if (!other->from) {
                other->from = node;
                if (!other->partner)
                    return other;
                enqueue(search, other->partner);
            }
        }
    }
    return NULL;
}

static void swap_along_path(Node *node)
{
    while (node) {
        Node *next = node->from->partner;
        node->partner = node->from;
        node->from->partner = node;
        node = next;
    }
}

static void pair_greedily(const Search *search)
{
    for (Node *node = search->nodes; node < search->end; node++) {
        for (Node *other = node + 1; other < search->end && !node->partner; other++) {
            if (!other->partner && may_meet(search, node, other)) {
                node->partner = other;
                other->partner = node;
            }
        }
    }
}

/* Pairs as many of the players as can be, and returns how many are left over. It gives up when it
 * has found two. The search needs room for a node for each player. */
static int pair_most(Search *search, const GArray *players, int without)
{
    for (guint i = 0; i < players->len; i++)
        if (g_array_index(players, int, i) != without)
            search->end++->player = g_array_index(players, int, i);
    pair_greedily(search);
    int left = 0;
    for (Node *node = search->nodes; node < search->end && left < 2; node++) {
        if (!node->partner)
            swap_along_path(find_path(search, node));
        left += !node->partner;
    }
    return left;
}

bool matching_exists(const Barred *barred, const GArray *players)
{
    g_autofree Node *nodes = g_new0(Node, players->len + 1);
    return pair_most(&(Search){barred, nodes, nodes}, players, 0) == 0;
}

/* With one player left over, a search from them queues exactly those whom a path of even length
 * reaches. Swapping along that path would leave its other end over instead. */
bool *matching_find_spare(const Barred *barred, const GArray *players, int also)
{
    bool *spare = g_new0(bool, barred->stride);
    g_autofree Node *nodes = g_new0(Node, players->len + 1);
    Search search = {barred, nodes, nodes};
    if (pair_most(&search, players, also) != 1)
        return spare;
    Node *left = nodes;
    while (left->partner)
        left++;
    find_path(&search, left);
    for (const Node *node = nodes; node < search.end; node++)
        spare[node->player] = node->queued;
    return spare;
}
