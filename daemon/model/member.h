/* Finding a member, and how to speak to them. */
#pragma once

#include "daemon/base/words.h"
#include "daemon/store/club.h"
#include "db/member.h"

/* The person of that name in any letter case, or 0 and a refusal of this kind. */
Id member_find(Db *db, const char *name, RefusalKind kind, GError **error);

/* The club's own for NULL. */
Locale member_locale(const Club *club, const Member *member);
