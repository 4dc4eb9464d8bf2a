/* A list of members in a spreadsheet's CSV. docs/organisers/members.md lists its forms. */
#pragma once

#include "engine/refusal.h"

/* {unread (the headers of other columns), rows}. Whether the club can take a row is not asked. */
json_t *member_list_read(GBytes *file, GError **error);

/* One of those rows as {line, name, email, organiser}, with `language` and `timezone` where they
 * are given. One that makes no sense has a `problem`, a phrase; after the first PROBLEMS_SHOWN,
 * such a row gives NULL. */
json_t *member_list_row(const json_t *kept);

/* Appends `members`, [{name, email, language, timezone, organiser, joined}], under a header. */
void member_list_write(GString *sheet, const json_t *members);
