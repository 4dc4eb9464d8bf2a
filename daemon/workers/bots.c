#include "daemon/bots/work.h"
#include "daemon/store/worker.h"

static void *start(Club *club)
{
    return bot_work_new(club);
}

static bool work(void *data)
{
    return bot_work_step(data);
}

static void finish(void *data)
{
    bot_work_free(data);
}

const Worker worker_bots = {start, work, .finish = finish};
