#include "daemon/cli/service.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <stdio.h>
#include <sys/file.h>

#include "daemon/base/log.h"
#include "daemon/store/worker.h"
#include "daemon/store/write_tx.h"
#include "daemon/store/writer.h"
#include "daemon/web/server.h"
#include "db/note.h"

/* Two daemons would both send the mail. The lock lasts as long as this process. */
static bool lock_folder(const Club *club, GError **error)
{
    g_autofree char *path = club_path(club, "serve.lock");
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file >= 0 && flock(file, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno == EWOULDBLOCK)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_BUSY,
                    "another turnpost already serves %s; stop that one first", club->folder);
    else
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "cannot lock %s: %s", path,
                    g_strerror(errno));
    return false;
}

static void publish_url(Club *club, const Server *server)
{
    g_free(club->url);
    club->url = g_strdup(club->settings->club.url ? club->settings->club.url : server_url(server));
    WriteTx tx = write_begin(club, 0);
    db_note_set(tx.db, "url", club->url);
    write_end(&tx, true, NULL); /* on a full disk the club can still be read */
}

static gboolean end_loop(void *loop)
{
    g_main_loop_quit(loop);
    return G_SOURCE_CONTINUE;
}

static GMainLoop *loop_until_signal(void)
{
    GMainLoop *loop = g_main_loop_new(NULL, false);
    signal(SIGPIPE, SIG_IGN);
    g_unix_signal_add(SIGTERM, end_loop, loop);
    g_unix_signal_add(SIGINT, end_loop, loop);
    g_unix_signal_add(SIGHUP, end_loop, loop);
    return loop;
}

bool service_run(Club *club, GInetSocketAddress *address, const Route *more_routes,
                 const char *greeting, GError **error)
{
    g_autoptr(GMainLoop) loop = loop_until_signal();
    g_autoptr(Server) server =
        lock_folder(club, error) ? server_new(club, address, more_routes, error) : NULL;
    if (!server)
        return false;
    club_start_clock(club);
    writer_limit_waiting(club->writer);
    publish_url(club, server);
    g_autoptr(Workers) workers = workers_start(club);
    if (!server_start(server, error))
        return false;

    printf("listening on %s\n%s", server_url(server), greeting ? greeting : "");
    fflush(stdout);
    g_main_loop_run(loop);
    log_event("stopping");
    g_clear_pointer(&server, server_free);
    return true;
}
