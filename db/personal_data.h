/* A member's data in the tables of all subjects: handing it out, and erasing it. */
#pragma once

#include "db/db.h"

/* An object of lists by subject, without any secret. Times are ISO 8601. `games` has only ids. */
json_t *db_personal(Db *db, Id member);

/* Their chat, answers, private notes and credentials, and when they joined and signed in. */
void db_erase_belongings(Db *db, Id member);

/* The reasons that organisers gave for what they did about this member, their games or their
 * results, in the journal and in others' mail. */
void db_erase_reasons(Db *db, Id member);

/* Puts `alias` in place of their names and addresses, earlier ones too, in what others wrote or
 * were sent, and deletes the kept replies that may quote them. Call it while they still have both.
 * A name of one word may be anyone's, or a common word, so that is replaced only in what is about
 * them or their games. */
void db_erase_mentions(Db *db, Id id, const char *alias);

/* Ends the reply tokens and links of the mail that a member was sent, and drops what is queued but
 * makes no sense at a new address. */
void db_erase_mail_keys(Db *db, Id member);

bool db_mail_exists(Db *db, Id mail);
void db_erase_one_mail(Db *db, Id mail);

/* Outside a transaction: empties the write-ahead log, whose old pages still hold what was deleted.
 * False if a reader is in the way. */
bool db_erase_log(Db *db);

/* A note that asks the next sweep for db_rewrite. */
#define REWRITE_NOTE "rewrite wanted"

/* Outside a transaction: writes the whole file anew. SQLite zeroes a deleted row, but not the
 * copies that it left in the unused part of a page when it moved that row earlier. */
bool db_rewrite(Db *db);
