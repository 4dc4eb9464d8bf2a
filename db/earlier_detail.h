/* A member's earlier names and addresses. They are kept only to be erased with the member. */
#pragma once

#include "db/member.h"

/* Before `before` is stored as `after`: keeps the name or address that changes. */
void db_earlier_details_keep(Db *db, const Member *before, const Member *after);

/* Before an erasure: adds the addresses that the member asked for and never confirmed, and drops
 * the names and addresses that are another member's now. */
void db_earlier_details_settle(Db *db, Id member);

/* [{kind, text}], where the kind is "name" or "address". */
json_t *db_earlier_details(Db *db, Id member);

void db_earlier_details_erase(Db *db, Id member);
