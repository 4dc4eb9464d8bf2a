/* The numbers in the club's rules, which an organiser may change. */
#pragma once

#include "db/db.h"

typedef enum {
    RULE_BANK_DAYS,
    RULE_BANK_ADDED_HOURS,
    RULE_REMINDER_HOURS,
    RULE_REMINDER_PART, /* 3 is a third of the turn's time */
    RULE_LEAVE_DAYS,
    RULE_GIFT_DAYS,
    RULE_OUTAGE_MINUTES,
    RULE_INVITATION_DAYS,
    RULE_LADDER_REACH,
    RULE_LADDER_REACH_PERCENT,
    RULE_LADDER_OUT,
    RULE_LADDER_IN,
    RULE_LADDER_PAIR_DAYS,
    RULE_LADDER_REST_DAYS,
    RULE_GROUP_SIZE,
    RULE_RATING_START, /* this and all after it are numbers of the ratings */
    RULE_RATING_DEVIATION,
    RULE_RATING_VOLATILITY_THOUSANDTHS,
    RULE_RATING_TAU_HUNDREDTHS,
    RULE_RATING_IDLE_DAYS,
    CLUB_RULES
} ClubRule;

typedef struct {
    const char *name; /* of the note that holds a changed value */
    int fallback, least, most;
} ClubRuleSpec;

extern const ClubRuleSpec CLUB_RULE_SPECS[CLUB_RULES];

int club_rule(Db *db, ClubRule rule);

/* A phrase that says what the number is: "rule." and its name. */
json_t *club_rule_label(ClubRule rule);

/* Such as "bank=7d+1d". */
char *club_default_clock(Db *db);

/* Whether strangers may ask to join: the note JOINING_NOTE is there. */
bool club_takes_applicants(Db *db);
#define JOINING_NOTE "joining"
