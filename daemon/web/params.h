/* What an action is given: the same values, whether they came from a form or from JSON. */
#pragma once

#include "daemon/model/member.h"
#include "daemon/model/plan.h"
#include "daemon/store/write_tx.h"

typedef struct Request Request;

typedef enum {
    FIELD_TEXT,
    FIELD_NUMBER,
    FIELD_FLAG, /* a form that leaves it out means false */
    FIELD_LIST,
    FIELD_OBJECT,
    FIELD_CLUB_RULES, /* stands for one field for each ClubRule; only among LOOSE_FIELDS */
} FieldType;

/* An optional field is absent if JSON gives null or a form leaves it empty. */
typedef enum { OPTIONAL, REQUIRED } FieldNeed;

typedef struct {
    const char *name;
    FieldType type;
    FieldNeed presence;
    const char *refusal; /* the error code for a wrong type, if it is not the type's usual one */
} Field;

/* clang-format off */
#define PLAN_FIELDS {"game", FIELD_TEXT, REQUIRED}, {"options", FIELD_OBJECT}, {"clock", FIELD_TEXT}
#define PLAN_FLAG(name) {name, FIELD_FLAG, .refusal = "plan.needs_flag"}
/* clang-format on */

typedef struct {
    json_t *values;       /* an object with the fields that were given */
    Id id;                /* the number that the path's first "#" took */
    const char *segment;  /* the text that its first "*" took */
    const char *secret;   /* the asker's session, token or key */
    const Locale *locale; /* the asker's */

    /* An action sets these. It may also add to `values` what the answer needs. */
    Id made;      /* what it made, which the answer is then about */
    bool dry_run; /* answer as if it were done, but store nothing */
} Params;

/* Fills in the request's params from its path and its route's fields. */
bool params_read(Request *request, GError **error);

/* The texts that a form sent for its route's fields. */
json_t *params_typed(Request *request);

/* NULL if absent. */
json_t *params_value(const Params *params, const char *name);
const char *params_optional(const Params *params, const char *name);

/* "" if absent. */
const char *params_text(const Params *params, const char *name);

/* Between 0 and G_MAXINT. */
int params_count(const Params *params, const char *name, int fallback);
bool params_flag(const Params *params, const char *name, bool fallback);

/* Takes over `value`. */
void params_set(Params *params, const char *name, json_t *value);

/* The person whom a JSON string names, or 0 and a refusal. */
Id params_member_named(WriteTx *tx, const json_t *name, GError **error);
Id params_member(WriteTx *tx, const Params *params, const char *name, GError **error);

/* From PLAN_FIELDS. The plan borrows from the params. */
GamePlan params_plan(const Params *params);

/* Seats those in the list `players`. Too many are only counted, to be refused with the game's
 * limits. Bots need the plan's kind. */
typedef enum { SEAT_PEOPLE, SEAT_PEOPLE_AND_BOTS } Seating;
bool params_seat(WriteTx *tx, const Params *params, Seating seating, GamePlan *plan,
                 GError **error);
