/* Members. */
#pragma once

#include "db/db.h"

typedef enum {
    STANDING_ACTIVE,
    STANDING_PAST, /* only a name in imported games, without an address */
    STANDING_ERASED,
} Standing;

typedef struct {
    Id id;
    char *name, *email, *language;
    char *timezone; /* NULL is the club's */
    bool organiser;
    char *bot;  /* NULL for a person */
    Time moved; /* their last move */
    Standing standing;
} Member;

Member *db_member(Db *db, Id id);
void member_free(Member *member);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Member, member_free)

/* The active person of that name, in any letter case. */
Id db_member_named(Db *db, const char *name);

/* Whoever holds that name: also a bot, or a past or an erased member. */
Id db_name_holder(Db *db, const char *name);

/* [{id, name}] of the active ones. */
json_t *db_members_at_address(Db *db, const char *email);

/* [{id, name}] of the people who can be asked to play, by name. */
json_t *db_members(Db *db);

/* [{id}] */
json_t *db_organisers(Db *db);

Id db_member_add(Db *db, const Member *member, Time now);
void db_member_update(Db *db, const Member *member);
void db_member_moved(Db *db, Id member, Time at);
void db_member_signed_in(Db *db, Id member, Time at);
