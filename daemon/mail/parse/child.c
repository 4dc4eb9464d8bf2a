#include "daemon/mail/parse/child.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "daemon/mail/parse/incoming.h"
#include "daemon/mail/parse/parse.h"
#include "engine/refusal.h"

enum { MAX_CHILDREN = 2, MAX_ANSWER = 4 * 1024 * 1024, WALL_SECONDS = 60, STACK_MB = 8 };

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
enum { SANITIZED = true, CPU_SECONDS = 30, MEMORY_MB = 512 };
#else
enum { SANITIZED = false, CPU_SECONDS = 5, MEMORY_MB = 192 };
#endif

/* The child says this before it touches the mail. A death before that is not the mail's doing. */
static const char STARTED[] = "\n";

static const char *program = "/proc/self/exe";

static struct {
    GMutex lock;
    GCond left;
    int count;
} children;

void incoming_use_program(const char *path)
{
    program = path;
}

static void count_children(int change)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&children.lock);
    while (children.count + change > MAX_CHILDREN)
        g_cond_wait(&children.left, &children.lock);
    children.count += change;
    g_cond_broadcast(&children.left);
}

/* Sanitizers reserve terabytes, so no rlimit fits; AddressSanitizer has a limit of its own. */
static GStrv child_environment(void)
{
    if (!SANITIZED)
        return g_get_environ();
    g_autofree char *options =
        g_strdup_printf("hard_rss_limit_mb=%d:quarantine_size_mb=16:symbolize=0", MEMORY_MB);
    return g_environ_setenv(g_get_environ(), "ASAN_OPTIONS", options, true);
}

static bool start(int fd, IncomingFormat format, const char *content_type, GPid *pid, int *output,
                  GError **error)
{
    g_autofree char *number = g_strdup_printf("%d", format);
    g_autofree char *type = g_strndup(content_type, 1000);
    const char *words[] = {program, CHILD_COMMAND, number, type, NULL};
    g_auto(GStrv) environment = child_environment();
    g_autoptr(GError) failure = NULL;
    /* A library's complaints may quote the mail, which must stay out of the log. */
    GSpawnFlags flags =
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL | G_SPAWN_CLOEXEC_PIPES;
    return g_spawn_async_with_pipes_and_fds(NULL, words, (const char *const *)environment, flags,
                                            NULL, NULL, fd, -1, -1, NULL, NULL, 0, pid, NULL,
                                            output, NULL, &failure) ||
           refuse(error, REFUSED_CANNOT_STORE, "incoming.try_later", "{s:s}", "cause",
                  failure->message);
}

/* False if the child has to be stopped: it is overdue, or says too much. */
static bool collect(int output, GString *said)
{
    gint64 deadline = g_get_monotonic_time() + (gint64)WALL_SECONDS * G_USEC_PER_SEC;
    while (said->len <= MAX_ANSWER) {
        struct pollfd waiting = {.fd = output, .events = POLLIN};
        int left = (int)MAX(0, (deadline - g_get_monotonic_time()) / 1000);
        if (TEMP_FAILURE_RETRY(poll(&waiting, 1, left)) <= 0)
            return false;
        char piece[16 * 1024];
        ssize_t got = TEMP_FAILURE_RETRY(read(output, piece, sizeof piece));
        if (got <= 0)
            return got == 0;
        g_string_append_len(said, piece, got);
    }
    return false;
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

static json_t *await_answer(GPid pid, int output, GError **error)
{
    g_autoptr(GString) said = g_string_new(NULL);
    if (!collect(output, said))
        kill(pid, SIGKILL);
    close(output);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));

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
    count_children(+1);
    GPid pid = 0;
    int output = -1;
    json_t *answer = NULL;
    if (start(fd, format, content_type, &pid, &output, error))
        answer = await_answer(pid, output, error);
    count_children(-1);
    return answer;
}

/* Only lowers: a stricter limit from the service manager stays. */
static void limit(int resource, rlim_t most)
{
    struct rlimit now;
    if (getrlimit(resource, &now) == 0) {
        now.rlim_cur = MIN(now.rlim_cur, most);
        setrlimit(resource, &now);
    }
}

static void limit_this_process(void)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL); /* the parent's threads may block signals */
    signal(SIGXCPU, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_CPU, CPU_SECONDS);
    limit(RLIMIT_STACK, (rlim_t)STACK_MB << 20);
    if (!SANITIZED)
        limit(RLIMIT_DATA, (rlim_t)MEMORY_MB << 20);
}

void child_answer(IncomingFormat format, const char *content_type)
{
    limit_this_process();
    if (!spool_write(STDOUT_FILENO, STARTED, strlen(STARTED), NULL))
        _exit(1);
    json_t *answer = parse_file(STDIN_FILENO, format, content_type);
    char *text = json_dumps(answer, JSON_COMPACT);
    _exit(text && spool_write(STDOUT_FILENO, text, strlen(text), NULL) ? 0 : 1);
}
