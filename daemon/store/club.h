/* An open club: its folder, its settings and its database. Threads share one. */
#pragma once

#include <stdatomic.h>

#include "daemon/base/steady_clock.h"
#include "daemon/store/settings.h"

#define CLUB_DATABASE "turnpost.db"
#define CLUB_SETTINGS "turnpost.conf"
#define CLUB_MAILBOX "mailbox"

/* What the daemon has found wrong with its database or its backups, for the desk and /health. It is
 * kept in memory, since the database may be unable to store it. */
typedef enum { ALARM_DAMAGE, ALARM_BACKUP, ALARMS } Alarm;

typedef struct Club {
    char *folder;
    Settings *settings;
    char *url; /* the start of every link, without a last slash */
    bool demo;
    _Atomic Time fixed_time; /* when not 0 this is the time, so a season can run in a second */
    SteadyClock *clock;
    struct Writer *writer;
    struct Readers *readers;
    struct ReviewQueue *reviews;
    char *alarms[ALARMS];
    GStrv overrides; /* from --set */
} Club;

/* Makes the folder, its settings and its database on first use. `overrides` may be NULL. */
Club *club_open(const char *folder, const char *const *overrides, GError **error);
void club_close(Club *club);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Club, club_close)

/* The path of a file in the club's folder. */
char *club_path(const Club *club, const char *name);

/* What turnpost.conf holds now, and the settings that such a file and the overrides give. */
GBytes *club_settings_file(const Club *club, GError **error);
Settings *club_settings_from(const Club *club, GBytes *file, GError **error);

/* Replaces the settings, or keeps them on an error. No other thread may be using the club. */
bool club_read_settings(Club *club, GError **error);

/* An open club keeps the time of its daemon, if that runs. This takes the system's time afresh. */
void club_start_clock(Club *club);
Time club_now(const Club *club);

/* An empty file without a name in the club's folder, for what is too large for memory, or -1. */
int club_scratch_file(const Club *club);

/* Tries to write a file of a mail's size. A failure stops the clocks: see writer_note_failure. */
bool club_has_room(const Club *club);

/* Copies `reason`; NULL ends the alarm. */
void alarm_set(Club *club, Alarm alarm, const char *reason);

/* A copy of the reason, or NULL. */
char *alarm_reason(const Club *club, Alarm alarm);
