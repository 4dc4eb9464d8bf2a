#include "daemon/mail/in/poller.h"
#include "daemon/store/worker.h"

static void *start(Club *club)
{
    return poller_new(club);
}

static bool work(void *poller)
{
    return poller_work(poller);
}

static void interrupt(void *poller)
{
    poller_interrupt(poller);
}

static void finish(void *poller)
{
    poller_free(poller);
}

const Worker worker_poller = {start, work, interrupt, finish};
