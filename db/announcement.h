/* The organisers' announcements, and who they are for. */
#pragma once

#include "db/db.h"

/* One ladder, one tournament, or with neither all members. */
typedef struct {
    Id ladder, tournament;
} Readership;

Id db_announcement_add(Db *db, const char *subject, const char *text, Readership readers, Time now);
void db_announcement_remove(Db *db, Id id);

/* {id, subject, text, ladder, tournament, contest (its name), at}, or NULL. */
json_t *db_announcement(Db *db, Id id);

/* The same for those that are for `reader`, or for all if that is 0, newest first. They were made
 * after `since`, and have an id below `before` unless that is 0. */
json_t *db_announcements(Db *db, Id reader, Time since, Id before, int most);

/* The last member for whom its mail has been queued. */
Id db_announcement_mailed_until(Db *db, Id id);
void db_announcement_set_mailed_until(Db *db, Id id, Id member);

/* The ids of the active people among the readers, in order, from the first above `after`. */
GArray *db_readers(Db *db, Readership readers, Id after, int most);

/* {readers, mailed}: how many there are, and how many of them get the club's mail. */
json_t *db_readers_count(Db *db, Readership readers);

/* The name of the ladder or tournament, or NULL if there is none. */
char *db_readership_name(Db *db, Readership readers);

/* [{to, name, kind}] of the open ladders and the newest tournaments. `to` is like "ladder:3". */
json_t *db_readerships(Db *db);
