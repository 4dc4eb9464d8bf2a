/* The pictures and files that go with a game's mail. A template asks for each with a comment in its
 * text version, and finds the pictures in its values:
 *
 *     <!--attach table-->    `table`
 *     <!--attach parts-->    `parts`, if the table is too wide to read on a phone
 *     <!--attach hand-->     `hand`
 *     <!--attach choices-->  `pictures` in each of the `fits`
 *     <!--attach record-->
 *
 * A picture is {cid, width, height}. A part also has a `title`, if the table has several panels. */
#pragma once

#include "daemon/base/words.h"
#include "daemon/query/game.h"
#include "db/mail.h"

/* One mail, or one that a digest encloses. */
typedef struct {
    GArray *files; /* from attachments_new */
    const Mail *mail;
    const GameView *game_view;
    const Locale *locale;
} Attaching;

/* An array of MimeFile. */
GArray *attachments_new(void);

/* Adds what `markup` asks for, and tells `context` about the pictures. The table shows `pending` as
 * if made, or the news if that is NULL. */
void attachments_add(const Attaching *to, json_t *context, const char *markup, const Move *pending);

/* Adds PNG files (GBytes) as figure-1, figure-2 and so on. It needs no game. */
void attachments_add_figures(const Attaching *to, const GPtrArray *figures);

/* Adds a member's data as my-data.json. */
void attachments_add_data(GArray *files, const json_t *data);

/* Adds an item of the agenda as agenda.ics. */
void attachments_add_agenda_item(GArray *files, const Club *club, const json_t *item);
