#include "daemon/model/score_cells.h"

json_t *score_cells(const Status *before, const Status *after)
{
    json_t *cells = json_array();
    for (int i = 0; i < after->seats; i++) {
        int change = after->score[i] - before->score[i];
        json_t *shown = change ? json_sprintf("%s%d", change < 0 ? "−" : "+", ABS(change)) : NULL;
        json_array_append_new(cells,
                              json_pack("{s:i, s:o?}", "score", after->score[i], "change", shown));
    }
    return cells;
}
