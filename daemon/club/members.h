/* Who is in the club. */
#pragma once

#include "daemon/core/act.h"
#include "db/member.h"

enum { LONGEST_NAME = 60 };

/* For organisers. Takes the name, address, language (NULL is the club's), time zone and whether
 * they are an organiser. Returns the new member's id, or 0. */
Id club_member_add(Act *act, const Member *wanted, GError **error);

/* Changes the actor's own language, time zone and receipts. */
bool club_member_prefer(Act *act, const char *language, const char *timezone, bool receipts,
                        GError **error);
