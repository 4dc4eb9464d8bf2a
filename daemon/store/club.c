#include "daemon/store/club.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "daemon/base/embedded.h"
#include "daemon/store/read_tx.h"
#include "daemon/store/review_queue.h"
#include "daemon/store/settings.h"
#include "daemon/store/writer.h"
#include "db/downtime.h"
#include "db/note.h"

char *club_path(const Club *club, const char *name)
{
    return g_build_filename(club->folder, name, NULL);
}

static bool make_folder(const Club *club, GError **error)
{
    if (g_mkdir_with_parents(club->folder, 0700) == 0)
        return true;
    g_set_error(error, G_IO_ERROR, g_io_error_from_errno(errno), "cannot make the folder %s: %s",
                club->folder, g_strerror(errno));
    return false;
}

static bool write_first_settings(const char *path, GError **error)
{
    g_autoptr(GBytes) example = embedded_file(CLUB_SETTINGS);
    gsize size = 0;
    const char *text = g_bytes_get_data(example, &size);
    return g_file_set_contents(path, text, (gssize)size, error);
}

GBytes *club_settings_file(const Club *club, GError **error)
{
    g_autofree char *path = club_path(club, CLUB_SETTINGS);
    if (!g_file_test(path, G_FILE_TEST_EXISTS) && !write_first_settings(path, error))
        return NULL;
    char *text = NULL;
    gsize size = 0;
    return g_file_get_contents(path, &text, &size, error) ? g_bytes_new_take(text, size) : NULL;
}

Settings *club_settings_from(const Club *club, GBytes *file, GError **error)
{
    g_autofree char *path = club_path(club, CLUB_SETTINGS);
    g_autoptr(Settings) settings = settings_new();
    bool read = settings_read(settings, path, file, error);
    for (char **override = club->overrides; read && override && *override; override++)
        read = settings_override(settings, *override, error);
    return read ? g_steal_pointer(&settings) : NULL;
}

bool club_read_settings(Club *club, GError **error)
{
    g_autoptr(GBytes) file = club_settings_file(club, error);
    Settings *settings = file ? club_settings_from(club, file, error) : NULL;
    if (!settings)
        return false;
    settings_free(club->settings);
    club->settings = settings;
    return true;
}

/* Without club.url, a command's links must lead to where the daemon last listened. */
static char *find_url(Club *club)
{
    if (club->settings->club.url)
        return g_strdup(club->settings->club.url);
    g_auto(ReadTx) tx = read_begin(club, 0);
    char *url = db_note(tx.db, "url");
    return url ? url : g_strdup("http://127.0.0.1:8080");
}

/* Time starts no earlier than the last heartbeat, since a machine without a battery for its clock
 * starts in the past. */
void club_start_clock(Club *club)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    gint64 beat = db_moment(tx.db, MOMENT_HEARTBEAT) * G_USEC_PER_SEC;
    ClockSample now = clock_sample();
    steady_clock_set_offset(club->clock, MAX(now.system, beat) - now.uptime);
}

/* The daemon runs if its heartbeat is recent by its own time. */
static bool keep_daemon_time(Club *club)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    gint64 offset = db_moment(tx.db, MOMENT_CLOCK_OFFSET);
    Time daemon_time = (clock_sample().uptime + offset) / G_USEC_PER_SEC;
    gint64 beat_age = daemon_time - db_moment(tx.db, MOMENT_HEARTBEAT);
    if (!offset || beat_age < 0 || beat_age > 10 * MINUTE)
        return false;
    steady_clock_set_offset(club->clock, offset);
    return true;
}

Club *club_open(const char *folder, const char *const *overrides, GError **error)
{
    g_autoptr(Club) club = g_new0(Club, 1);
    club->folder = g_strdup(folder);
    club->overrides = g_strdupv((char **)overrides);
    club->settings = settings_new();
    club->clock = g_new0(SteadyClock, 1);
    club->reviews = review_queue_new();
    if (!make_folder(club, error) || !club_read_settings(club, error))
        return NULL;
    club->writer = writer_open(club, error);
    club->readers = club->writer ? readers_open(club, error) : NULL;
    if (!club->readers)
        return NULL;
    if (!keep_daemon_time(club))
        club_start_clock(club);
    club->url = find_url(club);
    return g_steal_pointer(&club);
}

void club_close(Club *club)
{
    /* The writer goes last, so that it can fold the WAL into the file. */
    g_clear_pointer(&club->readers, readers_close);
    g_clear_pointer(&club->writer, writer_close);
    settings_free(club->settings);
    review_queue_free(club->reviews);
    for (int i = 0; i < ALARMS; i++)
        g_free(club->alarms[i]);
    g_free(club->folder);
    g_strfreev(club->overrides);
    g_free(club->url);
    g_free(club->clock);
    g_free(club);
}

Time club_now(const Club *club)
{
    Time fixed = club->fixed_time;
    return fixed ? fixed : steady_clock_read(club->clock, clock_sample());
}

int club_scratch_file(const Club *club)
{
    g_autofree char *path = club_path(club, "scratch-XXXXXX");
    int file = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (file >= 0)
        unlink(path);
    return file;
}

/* SQLite can go on writing into its log on a full disk, while a mail that comes in finds no room.
 */
bool club_has_room(const Club *club)
{
    static const char A_MAIL[64 * 1024];
    int file = club_scratch_file(club);
    bool room = file >= 0 && write(file, A_MAIL, sizeof A_MAIL) == sizeof A_MAIL;
    if (file >= 0)
        close(file);
    if (!room)
        writer_note_failure(club->writer);
    return room;
}

static GMutex alarm_lock;

void alarm_set(Club *club, Alarm alarm, const char *reason)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&alarm_lock);
    g_free(club->alarms[alarm]);
    club->alarms[alarm] = reason ? g_utf8_make_valid(reason, -1) : NULL;
}

char *alarm_reason(const Club *club, Alarm alarm)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&alarm_lock);
    return g_strdup(club->alarms[alarm]);
}
