/* Putting a result in the archive's index. */
#pragma once

#include "daemon/core/act.h"
#include "db/result.h"

/* For a result that has just been stored or corrected. */
void club_file_result(Act *act, const Result *result);
