#include "daemon/mail/parse/forker.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "daemon/mail/parse/parse.h"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
enum { SANITIZED = true, CPU_SECONDS = 30, MEMORY_MB = 512 };
#else
enum { SANITIZED = false, CPU_SECONDS = 5, MEMORY_MB = 192 };
#endif

enum { STACK_MB = 8, DAEMON = STDIN_FILENO };

typedef struct {
    int mail, answer;
} Files;

typedef union {
    struct cmsghdr header;
    char room[CMSG_SPACE(sizeof(Files))];
} Control;

bool forker_request(int socket, ForkRequest *request, int mail, int answer)
{
    Control control = {.room = {0}};
    control.header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof(Files)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(&control.header), &(Files){mail, answer}, sizeof(Files));
    struct msghdr message = {.msg_iov = &(struct iovec){request, sizeof *request},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    return TEMP_FAILURE_RETRY(sendmsg(socket, &message, MSG_NOSIGNAL)) > 0;
}

static bool receive(ForkRequest *request, Files *files)
{
    Control control = {.room = {0}};
    struct msghdr message = {.msg_iov = &(struct iovec){request, sizeof *request},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    if (TEMP_FAILURE_RETRY(recvmsg(DAEMON, &message, 0)) != sizeof *request ||
        control.header.cmsg_len != CMSG_LEN(sizeof *files))
        return false;
    memcpy(files, CMSG_DATA(&control.header), sizeof *files);
    return true;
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

static void exit_if_too_large(int signal_number)
{
    struct rusage usage;
    if (getrusage(RUSAGE_SELF, &usage) == 0 && usage.ru_maxrss > MEMORY_MB * 1024L)
        _exit(1);
}

/* Sanitizers reserve terabytes, so no rlimit fits. The thread with which AddressSanitizer would
 * watch the size doesn't survive a fork. */
static void watch_memory(void)
{
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = exit_if_too_large, .sa_flags = SA_RESTART},
              NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){{0, 20000}, {0, 20000}}, NULL);
}

static void limit_this_process(void)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGXCPU, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_CPU, CPU_SECONDS);
    limit(RLIMIT_STACK, (rlim_t)STACK_MB << 20);
    if (SANITIZED)
        watch_memory();
    else
        limit(RLIMIT_DATA, (rlim_t)MEMORY_MB << 20);
}

/* The mail takes the socket's place, so the child can neither receive another mail nor report its
 * own status. */
static G_NORETURN void run_child(void)
{
    limit_this_process();
    ForkRequest request;
    Files files;
    if (!receive(&request, &files) || dup2(files.mail, DAEMON) < 0 ||
        !spool_write(files.answer, "\n", 1, NULL))
        _exit(1);
    json_t *answer = parse_file(files.mail, request.format, request.content_type);
    char *text = json_dumps(answer, JSON_COMPACT);
    _exit(text && spool_write(files.answer, text, strlen(text), NULL) ? 0 : 1);
}

/* GMime's classes, the character sets and our patterns are made at their first use. After this
 * mail, the children inherit them. */
static void warm_up(void)
{
    static const char MAIL[] = "From: A <a@example.org>\nTo: b@example.org\nSubject: Re: c\n"
                               "Date: Fri, 1 Jan 2027 12:00:00 +0000\nMessage-ID: <d@example.org>\n"
                               "Content-Type: multipart/alternative; boundary=e\n\n"
                               "--e\nContent-Type: text/plain; charset=utf-8\n"
                               "Content-Transfer-Encoding: quoted-printable\n\n=C3=A9\n"
                               "--e\nContent-Type: text/html; charset=utf-8\n\n<p>f</p>\n--e--\n";
    int file = memfd_create("mail", 0);
    if (file < 0)
        return;
    if (spool_write(file, MAIL, strlen(MAIL), NULL))
        json_decref(parse_file(file, INCOMING_RAW, ""));
    close(file);
}

/* False if the daemon has closed the socket. */
static bool await_readable(int file)
{
    struct pollfd waiting[] = {{file, POLLIN}, {DAEMON, POLLRDHUP}};
    return TEMP_FAILURE_RETRY(poll(waiting, 2, -1)) > 0 && !waiting[1].revents;
}

static int await_child(pid_t child, int endings)
{
    struct signalfd_siginfo ending;
    if (!await_readable(endings) || read(endings, &ending, sizeof ending) < 0)
        kill(child, SIGKILL);
    int status = SIGKILL;
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    return status;
}

/* A file that becomes readable when a child ends. Other signals are unblocked, since the daemon's
 * threads may block some. */
static int watch_endings(void)
{
    sigset_t ended;
    sigemptyset(&ended);
    sigaddset(&ended, SIGCHLD);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL, .sa_flags = SA_NOCLDSTOP}, NULL);
    sigprocmask(SIG_SETMASK, &ended, NULL);
    return signalfd(-1, &ended, 0);
}

void forker_run(void)
{
    int endings = watch_endings();
    warm_up();
    for (int status = 0; status == 0 && endings >= 0 && await_readable(DAEMON);) {
        pid_t child = fork();
        if (child == 0)
            run_child();
        if (child < 0)
            break;
        status = await_child(child, endings);
        send(DAEMON, &status, sizeof status, MSG_NOSIGNAL);
    }
    _exit(0);
}
