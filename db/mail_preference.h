/* What mail a member wants, and which addresses take none. */
#pragma once

#include "db/db.h"

typedef enum { PREFER_TURN, PREFER_DIGEST, PREFER_NONE, PREFER_UNKNOWN } MailPreference;

/* "turn", "digest" or "none". An unknown name gives HABITS. */
const char *mail_preference_name(MailPreference frequency);
MailPreference mail_preference_named(const char *name);

typedef struct {
    MailPreference frequency;
    bool receipts, confirm, offers, monthly;
    Time refreshed;
    /* These two are not stored by db_mail_preferences_set. */
    bool reachable; /* a person with an address */
    Id pause;       /* of that address, or 0 */
} MailPreferences;

MailPreferences db_mail_preferences(Db *db, Id member);
void db_mail_preferences_set(Db *db, Id member, const MailPreferences *preferences);

/* The ids of the members who want mail about open offers, in random order. */
GArray *db_offer_readers(Db *db);

/* 0 if the address was paused already. */
Id db_pause_add(Db *db, const char *address, const char *why, Time now);
void db_pause_remove(Db *db, Id pause);

/* {id, address, since, why, members: [{id, name}], names} for one pause (or NULL), and for all at
 * which there are members, newest first. */
json_t *db_pause(Db *db, Id pause);
json_t *db_pauses(Db *db);

/* [{id}] of the organisers. */
json_t *db_organiser_ids(Db *db);
