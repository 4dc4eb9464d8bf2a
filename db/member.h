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
    char *name, *email, *language; /* `email` is empty for one who gets no mail */
    char *timezone;                /* NULL is the club's */
    bool organiser;
    char *bot;  /* NULL for a person */
    Time moved; /* their last move */
    Standing standing;
} Member;

Member *db_member(Db *db, Id id);
void member_free(Member *member);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Member, member_free)

/* The holder of that name, if that is an active person. */
Id db_member_named(Db *db, const char *name);

/* Whoever holds that name in any letter case, or else one that looks the same (name_look): also a
 * bot, or a past or an erased member. */
Id db_name_holder(Db *db, const char *name);

/* [{id, name}] of the active ones. */
json_t *db_members_at_address(Db *db, const char *email);

/* The names of the first few of those. */
json_t *db_names_at_address(Db *db, const char *email, int most);

/* [{id, name}] of the people who can be asked to play, by name. */
json_t *db_members(Db *db);

/* The same, with the past members. */
json_t *db_members_and_past(Db *db);

/* Their ids. */
GArray *db_organisers(Db *db);

/* Whether it is a person without a mail address, a signed-in browser or a token. */
bool db_member_is_out_of_reach(Db *db, Id id);

Id db_member_add(Db *db, const Member *member, Time now);
/* A name that it changes is remembered for db_former_holder. */
void db_member_update(Db *db, const Member *member);
void db_member_moved(Db *db, Id member, Time at);
void db_member_signed_in(Db *db, Id member, Time at);

/* The active people as organisers see them, by name:
 * [{id, name, email, language, timezone, organiser, joined, moved, signed_in, playing}]. */
json_t *db_roster(Db *db);
json_t *db_roster_entry(Db *db, Id member);

/* [{id, name, seen, waiting}], the longest silent first. `seen` is their last move or sign-in, or
 * null, and `waiting` counts the games that have waited for them since before `slow`. Listed are
 * those with such a game who were not seen since, and those with an address who were not seen since
 * `quiet`. */
json_t *db_roster_silent(Db *db, Time slow, Time quiet);

/* [{id, kind, turn, turn_began, on_turn (a name), players}] of running games, the longest waiting
 * first; one member's, or with 0 everyone's. */
json_t *db_roster_games(Db *db, Id member, int most);

int db_roster_count(Db *db);
