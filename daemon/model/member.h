/* Finding a member or a bot by name, and a member's language and time zone. */
#pragma once

#include "daemon/base/words.h"
#include "daemon/store/club.h"
#include "db/db.h"
#include "db/member.h"

/* The first name for this bot that nobody holds: beside a member called Strong, "strong (bot)". */
char *bot_free_name(Db *db, const char *bot);

/* The name that it has, or would get if it were invited now. */
char *bot_member_name(Db *db, const char *bot);

/* What members read, such as "Easy (computer)". */
const char *bot_plain_name(const char *bot, Language language);

/* The same as a phrase. */
json_t *bot_label(const char *bot);

/* The engine's name of the bot that has one of those names, in any language and letter case, or
 * NULL. */
const char *bot_called(Db *db, const char *name);

/* The active person of that name, or else the only one whom it fits (name_search). Otherwise 0 and
 * a refusal of this kind, which has `names` if it fits several. */
Id member_find(Db *db, const char *name, RefusalKind kind, GError **error);

/* The same among all whom a game can name: also past members and, by their whole name, bots and
 * erased members. */
Id member_find_any(Db *db, const char *name, GError **error);

bool member_has_address(Db *db, Id id);

/* Refuses one who would never hear of a game by post. */
bool member_check_within_reach(Db *db, Id id, GError **error);

/* The club's own for NULL. */
Locale member_locale(const Club *club, const Member *member);
