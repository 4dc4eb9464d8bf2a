#include "daemon/mail/outbox.h"
#include "daemon/core/worker.h"

static void *start(Club *club)
{
    return outbox_new(club);
}

static bool work(void *outbox)
{
    return outbox_send_next(outbox);
}

static void interrupt(void *outbox)
{
    outbox_interrupt(outbox);
}

static void finish(void *outbox)
{
    outbox_free(outbox);
}

const Worker worker_outbox = {start, work, interrupt, finish};
