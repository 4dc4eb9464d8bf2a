#include "engine/kwantum/verdict.h"

#include "engine/kwantum/names.h"

bool kwantum_allows(const Rules *rules, Verdict verdict, GError **error)
{
    if (!verdict.fault)
        return true;
    SquareName column = square_column_name(verdict.square.x);
    SquareName row = square_row_name(verdict.square.y);
    return refuse(
        error, REFUSED_BY_RULES, verdict.fault, "{s:o, s:i, s:o, s:o, s:s, s:s, s:o, s:i, s:i}",
        "pieces", kwantum_name_pieces(verdict.pieces), "count", count_pieces(verdict.pieces),
        "others", kwantum_name_pieces(verdict.others), "square",
        kwantum_name_square(verdict.square), "column", column.text, "row", row.text, "frame",
        kwantum_name_frame(rules), "pull", verdict.pull, "best", verdict.best_pull);
}
