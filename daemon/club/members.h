/* Who is in the club. */
#pragma once

#include "daemon/core/act.h"
#include "db/member.h"

enum { LONGEST_NAME = 60 };

/* For organisers. Takes the name, address, language (NULL is the club's), time zone and whether
 * they are an organiser. A past member of that name becomes the new one, games and all. Returns
 * the id, or 0. */
Id club_member_add(Act *act, const Member *wanted, GError **error);

/* For organisers who import old games: whoever holds that name, or else a new past member. */
Id club_member_find_or_add_past(Act *act, const char *name, GError **error);

/* Changes the actor's own language, time zone and receipts. */
bool club_member_prefer(Act *act, const char *language, const char *timezone, bool receipts,
                        GError **error);
