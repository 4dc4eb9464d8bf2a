/* Whether something keeps the rules. It costs no allocation until it is put into words. */
#pragma once

#include "engine/kwantum/table.h"
#include "engine/refusal.h"

typedef struct {
    const char *fault; /* a refusal's code, or NULL if all is well */
    Pieces pieces, others;
    Square square;
    int pull, best_pull;
} Verdict;

#define ALLOWED ((Verdict){0})

/* True if there is no fault. Otherwise refuses, with these holes: pieces, count (of them), others,
 * square, column, row, frame, pull and best. */
bool kwantum_allows(const Rules *rules, Verdict verdict, GError **error);
