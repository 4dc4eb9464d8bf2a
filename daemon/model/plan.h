/* The plan for a game that is yet to start: its kind, options, clock and players. */
#pragma once

#include "db/contest.h"
#include "engine/game.h"

typedef struct {
    const char *kind;
    const json_t *options; /* an object of strings, or NULL */
    int seats;
    Id members[MAX_SEATS]; /* in seat order */
    const char *clock;     /* NULL is the club's default */
    ContestKind contest;
    Id contest_id;
} GamePlan;

/* Whether such a game could start. With `members` left 0, it checks the rest alone. */
bool plan_check(const GamePlan *plan, GError **error);

/* The same check, which also makes the game's setup with a fresh seed. */
bool plan_set_up(const GamePlan *plan, Setup *setup, GError **error);

/* The same as plan_check, but it refuses a chosen seed, which would reveal every hand. */
bool plan_check_unseeded(const GamePlan *plan, GError **error);

/* For games that are played at a table: plan_check, but it also takes a game without a referee. */
bool plan_check_at_table(Db *db, const GamePlan *plan, GError **error);

/* Refuses a member who has left the club. 0 is skipped. */
bool plan_check_members(Db *db, const Id *members, int count, GError **error);

/* Other members wait for a ladder or tournament game, so it can't be played without a clock. */
bool plan_needs_clock(const GamePlan *plan);

/* The plan's clock, or the club's default as it is today. */
char *plan_clock(Db *db, const GamePlan *plan);

/* What to store of a checked plan: its kind, the options that apply, and plan_clock. The
 * options name the version of the rules, so that an upgrade doesn't change it. */
GameTerms plan_terms(Db *db, const GamePlan *plan);

/* The plan for a game for two in a contest, without its members. It borrows from `terms`. */
GamePlan plan_for_contest(const GameTerms *terms, ContestKind contest, Id id);
