/* What bots are called in a club. People come first: beside a member called Strong, the bot is
 * "strong (bot)". */
#pragma once

#include "db/db.h"

/* The first name for this bot of the engine's that nobody holds. */
char *bot_free_name(Db *db, const char *bot);

/* The name that it has, or would get if it were invited now. */
char *bot_member_name(Db *db, const char *bot);

/* The engine's name of the bot that has either name, in any letter case, or NULL. */
const char *bot_called(Db *db, const char *name);
