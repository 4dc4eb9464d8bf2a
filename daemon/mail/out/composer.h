/* Threads that compose the next few mails while the outbox sends one. They decide nothing: the
 * outbox still picks each mail just before it sends it. All calls are for the outbox's thread. */
#pragma once

#include "daemon/store/read_tx.h"
#include "db/mail.h"

typedef struct Composer Composer;

/* `mime` and `to` if it could be written, and otherwise `trouble`. */
typedef struct {
    GBytes *mime;
    char *to, *trouble;
} Composed;

Composer *composer_new(Club *club);
void composer_free(Composer *composer);

/* How many mails beyond the next one are worth ordering. */
guint composer_look_ahead(const Composer *composer);

/* Starts on `next`, which may be NULL, and on the ids in `later`. What was composed for `next`
 * earlier is used only if it is a few seconds old at most, and neither the mail's row nor its
 * recipient has changed. */
void composer_order(Composer *composer, ReadTx *tx, const Mail *next, const GArray *later);

/* Waits for the mail that was last ordered as `next`. The caller must hold no transaction, and
 * frees the members. False if the database could not be read. */
bool composer_take(Composer *composer, Id id, Composed *composed);
