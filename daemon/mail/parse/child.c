#include "daemon/mail/parse/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "daemon/mail/parse/forker.h"
#include "daemon/mail/parse/incoming.h"
#include "engine/refusal.h"

enum { MAX_CHILDREN = 2, MAX_ANSWER = 4 * 1024 * 1024, WALL_SECONDS = 60 };

/* Each has one child at a time. It is started when it is first needed. */
typedef struct {
    bool taken;
    GPid pid; /* 0 while none runs */
    int socket;
} Forker;

static struct {
    GMutex lock;
    GCond freed;
    Forker all[MAX_CHILDREN];
} forkers;

static const char *program = "/proc/self/exe";

static Forker *take_forker(void)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&forkers.lock);
    for (;; g_cond_wait(&forkers.freed, &forkers.lock))
        for (Forker *forker = forkers.all; forker < forkers.all + MAX_CHILDREN; forker++)
            if (!forker->taken) {
                forker->taken = true;
                return forker;
            }
}

static void give_back(Forker *forker)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&forkers.lock);
    forker->taken = false;
    g_cond_signal(&forkers.freed);
}

/* It gets a second to end its child, which would otherwise be left without a parent. */
static void stop(Forker *forker)
{
    if (!forker->pid)
        return;
    shutdown(forker->socket, SHUT_WR);
    TEMP_FAILURE_RETRY(poll(&(struct pollfd){forker->socket, POLLRDHUP}, 1, 1000));
    kill(forker->pid, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(forker->pid, NULL, 0));
    close(forker->socket);
    forker->pid = 0;
}

/* At exit too, so that no process outlives a command, and its use of resources includes theirs. */
__attribute__((destructor)) static void stop_idle_forkers(void)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&forkers.lock);
    for (Forker *forker = forkers.all; forker < forkers.all + MAX_CHILDREN; forker++)
        if (!forker->taken)
            stop(forker);
}

void incoming_use_program(const char *path)
{
    stop_idle_forkers();
    program = path;
}

/* What AddressSanitizer holds back of freed memory counts towards a child's limit. */
static GStrv forker_environment(void)
{
#ifdef __SANITIZE_ADDRESS__
    return g_environ_setenv(g_get_environ(), "ASAN_OPTIONS", "quarantine_size_mb=16:symbolize=0",
                            true);
#else
    return g_get_environ();
#endif
}

static bool start(Forker *forker, GError **error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return spool_failed(errno, error);
    const char *words[] = {program, FORKER_COMMAND, NULL};
    g_auto(GStrv) environment = forker_environment();
    g_autoptr(GError) failure = NULL;
    /* A library's complaints may quote the mail, which must stay out of the log. */
    GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL |
                        G_SPAWN_STDERR_TO_DEV_NULL | G_SPAWN_CLOEXEC_PIPES;
    bool started = g_spawn_async_with_pipes_and_fds(NULL, words, (const char *const *)environment,
                                                    flags, NULL, NULL, ends[1], -1, -1, NULL, NULL,
                                                    0, &forker->pid, NULL, NULL, NULL, &failure);
    close(ends[1]);
    forker->socket = ends[0];
    if (started)
        return true;
    close(ends[0]);
    return refuse(error, REFUSED_CANNOT_STORE, "incoming.try_later", "{s:s}", "cause",
                  failure->message);
}

/* As read(2), but -1 at the deadline. */
static ssize_t read_before(gint64 deadline, int file, void *bytes, size_t size)
{
    int left = (int)MAX(0, (deadline - g_get_monotonic_time()) / 1000);
    if (TEMP_FAILURE_RETRY(poll(&(struct pollfd){file, POLLIN}, 1, left)) <= 0)
        return -1;
    return TEMP_FAILURE_RETRY(read(file, bytes, size));
}

/* Returns the child's wait status. One that is overdue, says too much, or loses its forker counts
 * as killed. */
static int collect(const Forker *forker, int output, GString *said)
{
    gint64 deadline = g_get_monotonic_time() + (gint64)WALL_SECONDS * G_USEC_PER_SEC;
    char piece[16 * 1024];
    ssize_t got = -1;
    while (said->len <= MAX_ANSWER &&
           (got = read_before(deadline, output, piece, sizeof piece)) > 0)
        g_string_append_len(said, piece, got);
    int status = 0;
    if (got != 0 || read_before(deadline, forker->socket, &status, sizeof status) != sizeof status)
        return SIGKILL;
    return status;
}

/* One try, which fills `said` and `status`. */
static bool run_child(Forker *forker, ForkRequest *request, int mail, GString *said, int *status,
                      GError **error)
{
    int output[2];
    if (!forker->pid && !start(forker, error))
        return false;
    if (pipe2(output, O_CLOEXEC) != 0)
        return spool_failed(errno, error);
    bool asked = forker_request(forker->socket, request, mail, output[1]);
    close(output[1]);
    *status = asked ? collect(forker, output[0], said) : SIGKILL;
    close(output[0]);
    if (*status != 0)
        stop(forker);
    return true;
}

/* A mail can make the child crash or spin, but not wait. So a child that was overdue, or that was
 * ended from outside (a shutdown, the kernel short of memory), says nothing about the mail. */
static bool is_the_mails_fault(const GString *said, int status)
{
    if (said->len == 0 || said->len > MAX_ANSWER)
        return said->len > 0;
    if (!WIFSIGNALED(status))
        return WEXITSTATUS(status) != 0; /* how a sanitizer reports a crash */
    int cause = WTERMSIG(status);
    return cause != SIGKILL && cause != SIGTERM && cause != SIGINT && cause != SIGHUP;
}

static json_t *read_answer(const GString *said, int status, GError **error)
{
    json_t *answer = json_loadb(said->str, said->len, 0, NULL);
    if (answer)
        return answer;
    if (is_the_mails_fault(said, status))
        refuse(error, REFUSED_UNREADABLE, "incoming.set_aside", NULL);
    else
        refuse(error, REFUSED_CANNOT_STORE, "incoming.interrupted", NULL);
    return NULL;
}

json_t *child_ask(int fd, IncomingFormat format, const char *content_type, GError **error)
{
    ForkRequest request;
    memset(&request, 0, sizeof request); /* its padding goes to the child too */
    request.format = format;
    g_strlcpy(request.content_type, content_type, sizeof request.content_type);
    g_autoptr(GString) said = g_string_new(NULL);
    int status = 0;
    Forker *forker = take_forker();
    bool was_running = forker->pid != 0;
    bool ran = run_child(forker, &request, fd, said, &status, error);
    if (ran && was_running && said->len == 0) /* it has died since the last mail */
        ran = run_child(forker, &request, fd, said, &status, error);
    give_back(forker);
    return ran ? read_answer(said, status, error) : NULL;
}
