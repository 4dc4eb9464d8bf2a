/* A list of members in a spreadsheet's CSV. docs/organisers/members.md lists its forms. */
#pragma once

#include "daemon/store/write_tx.h"
#include "engine/refusal.h"

/* [{line, name, email, organiser}], and `language` and `timezone` where they are given. A row that
 * makes no sense has a `problem`, a phrase. Whether the club can take a row is not asked. */
json_t *member_list_read(GBytes *file, GError **error);

/* Appends `members`, [{name, email, language, timezone, organiser, joined}], under a header. */
void member_list_write(GString *sheet, const json_t *members);

/* For organisers. Takes member_list_read's rows, and adds those who are not members yet; it changes
 * nobody who is. Returns {added, known}, the rows of both kinds. An added row has `shares`, the
 * other names at its address, and `past` if it takes over a name in imported games. A refusal lists
 * every bad row (csv_check). */
json_t *club_members_import(WriteTx *tx, const json_t *rows, bool welcome, GError **error);
