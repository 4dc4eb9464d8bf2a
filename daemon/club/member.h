/* Adding, changing and erasing members. */
#pragma once

#include "daemon/store/write_tx.h"
#include "db/mail.h"
#include "db/member.h"

enum { LONGEST_NAME = 60 };

/* For organisers. Takes the name, address, language (NULL is the club's), time zone and whether
 * they are an organiser. A past member of that name becomes the new one, games and all. Returns the
 * id, or 0. */
Id club_member_add(WriteTx *tx, const Member *wanted, GError **error);

/* The same, with a line in the journal and a welcome by mail. */
Id club_member_invite(WriteTx *tx, const Member *wanted, GError **error);

/* For organisers who import old games: whoever holds that name, or else a new past member. */
Id club_member_find_or_add_past(WriteTx *tx, const char *name, GError **error);

bool club_member_rename(WriteTx *tx, Id id, const char *name, GError **error);

/* Changes the actor's own language and time zone. NULL keeps one; the zone "" is the club's. */
bool club_member_prefer(WriteTx *tx, const char *language, const char *timezone, GError **error);

/* For organisers. The last one stays. */
bool club_member_appoint(WriteTx *tx, Id id, bool organiser, GError **error);

/* For organisers: mails a welcome, with a link that signs in. */
bool club_member_welcome(WriteTx *tx, Id id, GError **error);

/* Each takes a tidy line (input_line). */
bool member_check_name(const char *name, GError **error);
bool member_check_address(const char *email, GError **error);

/* When an address changes, the old one is told, and what was mailed to it no longer signs in, moves
 * or opens a game.
 *
 * This mails the new address a link, /account/address/SECRET, or in a club with no website asks
 * it for a yes. Nothing changes yet. */
bool club_address_ask(WriteTx *tx, const char *email, GError **error);

/* Only the member who asked can confirm, so a mistyped address gives a stranger nothing. */
bool club_address_confirm(WriteTx *tx, const char *secret, GError **error);

/* For a member who has said yes from the stored address. The new one is asked for a yes too. */
bool club_address_ask_by_mail(WriteTx *tx, const char *email, GError **error);

/* A yes and a no in reply to that mail. A yes fails if the request has ended. */
bool club_address_confirm_by_mail(WriteTx *tx, const Mail *answered);
void club_address_withdraw(WriteTx *tx, const Mail *answered);

/* For organisers, when a member can't do it. The new address gets a welcome. */
bool club_address_correct(WriteTx *tx, Id id, const char *email, GError **error);

typedef enum { SETTLE_RESIGN, SETTLE_VOID } Settling;

/* For organisers. Takes the member out of invitations, matches, tournaments and ladders, and ends
 * their other games. They stay a member. */
bool club_member_settle(WriteTx *tx, Id id, Settling games, const char *reason, GError **error);

/* For a member themselves, who resigns and needs no reason, or an organiser. `typed_name` must be
 * the member's. It settles first. Their games stay, under a name such as "former member 2". */
bool club_member_erase(WriteTx *tx, Id id, const char *typed_name, Settling games,
                       const char *reason, GError **error);

/* For the actor, who has said yes. A last mail tells them, and is deleted once it is settled. */
bool club_member_erase_by_mail(WriteTx *tx, const json_t *answers, GError **error);

/* The last step of an erasure: deletes what is stored about them, and gives them an alias. */
void club_member_forget(WriteTx *tx, Id id);

/* Has workers/sweeper.c clear what was deleted from the database out of the club's other files. */
void club_sweep_soon(WriteTx *tx);
#define SWEEP_NOTE "sweep since"

/* As member_find. */
Id club_member_named(WriteTx *tx, const char *name, RefusalKind kind, GError **error);
