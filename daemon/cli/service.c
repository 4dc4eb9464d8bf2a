#include "daemon/cli/service.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <malloc.h>
#include <stdio.h>
#include <sys/file.h>

#include "daemon/base/log.h"
#include "daemon/setup/link.h"
#include "daemon/setup/routes.h"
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
    club->url = g_strdup(club->settings->club.url ? club->settings->club.url
                                                  : server_reachable_url(server));
    WriteTx tx = write_begin(club, 0);
    db_note_set(tx.db, "url", club->url);
    db_note_set(tx.db, "listening", server_reachable_url(server));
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

typedef struct {
    Club *club;
    Server *server;
    Workers *workers;
    GMainLoop *loop;
    GError *failure;
} Service;

static bool start_threads(Service *service)
{
    publish_url(service->club, service->server);
    service->workers = workers_start(service->club);
    return server_start(service->server, &service->failure);
}

static void stop_threads(Service *service)
{
    server_stop(service->server);
    setup_forget();
    g_clear_pointer(&service->workers, workers_stop);
}

/* Threads read the settings without a lock, so none runs meanwhile. The port stays open. */
static gboolean take_new_settings(void *data)
{
    Service *service = data;
    stop_threads(service);
    g_autoptr(GError) error = NULL;
    if (club_read_settings(service->club, &error))
        log_event("the settings were read again");
    else
        log_event("the settings stay as they were: %s", error->message);
    if (start_threads(service))
        return G_SOURCE_CONTINUE;
    return end_loop(service->loop);
}

/* By itself glibc makes eight heaps a core, each of which keeps the most that it ever held, and
 * once a large block was freed it puts blocks of that size in them too. A host's own choice
 * stands. */
static void limit_heaps(void)
{
    if (g_getenv("MALLOC_ARENA_MAX") || g_getenv("GLIBC_TUNABLES"))
        return;
    mallopt(M_ARENA_MAX, (int)g_get_num_processors());
    mallopt(M_MMAP_THRESHOLD, 512 * 1024);
    mallopt(M_TRIM_THRESHOLD, 1024 * 1024);
}

bool service_run(Club *club, GInetSocketAddress *address, const Route *more_routes,
                 const char *greeting, GError **error)
{
    limit_heaps();
    g_autoptr(GMainLoop) loop = loop_until_signal();
    g_autoptr(Server) server =
        lock_folder(club, error) ? server_new(club, address, more_routes, error) : NULL;
    if (!server)
        return false;
    club_start_clock(club);
    writer_limit_waiting(club->writer);
    Service service = {club, server, .loop = loop};
    g_unix_signal_add(SETUP_SIGNAL, take_new_settings, &service);
    if (start_threads(&service)) {
        g_autofree char *offer = setup_link_offer(club, LINK_FROM_DAEMON, NULL);
        printf("listening on %s\n%s%s", server_url(server), greeting ? greeting : "",
               offer ? offer : "");
        fflush(stdout);
        g_main_loop_run(loop);
        log_event("stopping");
    }
    stop_threads(&service);
    if (service.failure)
        g_propagate_error(error, service.failure);
    return !service.failure;
}
