/* The plan for a game that is yet to start: its kind, options, clock and players. */
#pragma once

#include "db/game.h"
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

/* plan_check, and no chosen seed: whoever knows the seed knows every hand. */
bool planned_check(const GamePlan *plan, GError **error);

/* Refuses a member who has left the club. 0 is skipped. */
bool planned_check_members(Db *db, const Id *members, int count, GError **error);

/* What to store of a checked plan: the options that apply, and the clock as of today. */
json_t *planned_options(const GamePlan *plan);
char *planned_clock(Db *db, const GamePlan *plan);

/* A plan without seats, which borrows from a stored {kind, options, clock}. */
GamePlan planned_from(const json_t *stored);
