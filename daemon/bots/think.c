#include "daemon/bots/think.h"

#include <sys/resource.h>

typedef struct {
    void (*think)(void *data);
    void *data;
} Thought;

static void *run(void *data)
{
    const Thought *thought = data;
    /* On Linux this is the calling thread's alone. If it is refused, we think all the same. */
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + THINKING_NICENESS);
    thought->think(thought->data);
    return NULL;
}

void think_gently(void (*think)(void *data), void *data)
{
    Thought thought = {think, data};
    GThread *thread = g_thread_try_new("thinking", run, &thought, NULL);
    if (thread)
        g_thread_join(thread);
    else
        think(data);
}
