/* Putting a result in the archive's index. */
#pragma once

#include "daemon/store/write_tx.h"
#include "db/result.h"

/* For a result that has just been stored or corrected. */
void club_file_result(WriteTx *tx, const Result *result);
