#include "daemon/mail/out/outbox.h"
#include "daemon/store/worker.h"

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
