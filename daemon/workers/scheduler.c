#include "daemon/club/scheduler.h"
#include "daemon/core/worker.h"

static bool work(void *club)
{
    return scheduler_step(club);
}

const Worker worker_scheduler = {.work = work};
