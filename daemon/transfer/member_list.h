/* A list of members in a spreadsheet's CSV. docs/members.md lists its forms. */
#pragma once

#include "engine/refusal.h"

/* [{line, name, email, organiser}], and `language` and `timezone` where they are given. A row that
 * makes no sense has a `problem`, a phrase. Whether the club can take a row is not asked. */
json_t *member_list_read(GBytes *file, GError **error);

/* Appends `members`, [{name, email, language, timezone, organiser, joined}], under a header. */
void member_list_write(GString *sheet, const json_t *members);
