/* Sends prepared HTTP requests to a port of 127.0.0.1, each after the answer to the one before.
 *
 *   load PORT SECONDS PASSES FILE...
 *
 * Each file is one keep-alive connection's requests, with a NUL after each. It is sent PASSES
 * times. No request starts after SECONDS. Prints the answers, their bytes and the seconds taken as
 * JSON. Any answer but a 2xx ends it with 1. */
#include <arpa/inet.h>
#include <glib.h>
#include <netinet/tcp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { MOST_LANES = 64, LARGEST_ANSWER = 1 << 18, PATIENCE_MILLISECONDS = 60000 };

typedef struct {
    int socket;
    long passes;
    char *requests;
    gsize size, sent;
    gsize received, expected; /* `expected` is 0 until the headers are in */
    char answer[LARGEST_ANSWER];
} Lane;

static Lane lanes[MOST_LANES];
static gint64 answers, bytes;

static _Noreturn void give_up(const char *why)
{
    fprintf(stderr, "load: %.600s\n", why);
    exit(1);
}

#define need(holds, why) ((holds) ? (void)0 : give_up(why))

static void open_lane(Lane *lane, int poller, long port, const char *path)
{
    need(g_file_get_contents(path, &lane->requests, &lane->size, NULL) && lane->size, path);
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    lane->socket = socket(AF_INET, SOCK_STREAM, 0);
    need(!connect(lane->socket, (struct sockaddr *)&address, sizeof address), "cannot connect");
    setsockopt(lane->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    epoll_ctl(poller, EPOLL_CTL_ADD, lane->socket, &(struct epoll_event){EPOLLIN, {.ptr = lane}});
}

/* False if there is none left. */
static bool send_next(Lane *lane)
{
    if (lane->sent >= lane->size) {
        lane->sent = 0;
        if (--lane->passes <= 0)
            return false;
    }
    const char *request = lane->requests + lane->sent;
    size_t size = strlen(request);
    need(send(lane->socket, request, size, MSG_NOSIGNAL) == (ssize_t)size, "cannot send");
    lane->sent += size + 1;
    lane->received = lane->expected = 0;
    return true;
}

static gsize whole_size(const char *answer)
{
    static const char LENGTH[] = "\r\nContent-Length:";
    const char *end = strstr(answer, "\r\n\r\n");
    if (!end)
        return 0;
    const char *length = strstr(answer, LENGTH);
    need(g_str_has_prefix(answer, "HTTP/1.1 2") && length && length < end, answer);
    return (gsize)(end + 4 - answer) + strtoul(length + strlen(LENGTH), NULL, 10);
}

/* True once the answer is whole. */
static bool receive(Lane *lane)
{
    ssize_t size =
        read(lane->socket, lane->answer + lane->received, LARGEST_ANSWER - 1 - lane->received);
    need(size > 0, "the connection was closed, or the answer is too large");
    lane->received += (gsize)size;
    lane->answer[lane->received] = '\0';
    lane->expected = lane->expected ? lane->expected : whole_size(lane->answer);
    if (!lane->expected || lane->received < lane->expected)
        return false;
    answers++;
    bytes += (gint64)lane->received;
    return true;
}

static void run(int poller, int busy, gint64 until)
{
    for (int i = 0; i < busy; i++)
        send_next(&lanes[i]);
    while (busy) {
        struct epoll_event ready[MOST_LANES];
        int count = epoll_wait(poller, ready, MOST_LANES, PATIENCE_MILLISECONDS);
        need(count > 0, "no answer within a minute");
        for (int i = 0; i < count; i++) {
            Lane *lane = ready[i].data.ptr;
            if (receive(lane) && (g_get_monotonic_time() > until || !send_next(lane))) {
                close(lane->socket);
                busy--;
            }
        }
    }
}

int main(int count, char **words)
{
    int files = count - 4, poller = epoll_create1(0);
    need(files > 0 && files <= MOST_LANES, "usage: load PORT SECONDS PASSES FILE...");
    for (int i = 0; i < files; i++) {
        lanes[i].passes = strtol(words[3], NULL, 10);
        open_lane(&lanes[i], poller, strtol(words[1], NULL, 10), words[4 + i]);
    }
    gint64 began = g_get_monotonic_time();
    run(poller, files, began + (gint64)(strtod(words[2], NULL) * G_USEC_PER_SEC));
    printf("{\"answers\": %" G_GINT64_FORMAT ", \"bytes\": %" G_GINT64_FORMAT
           ", \"seconds\": %.6f}\n",
           answers, bytes, (double)(g_get_monotonic_time() - began) / G_USEC_PER_SEC);
    return 0;
}
