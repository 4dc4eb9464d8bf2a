#include "daemon/club/scheduler.h"
#include "daemon/store/read_tx.h"
#include "daemon/store/worker.h"
#include "db/timer.h"

static bool due_next_second(Club *club)
{
    g_auto(ReadTx) tx = read_begin(club, 0);
    return db_timer_next(tx.db, tx.now + 1).due == tx.now + 1;
}

static bool work(void *data)
{
    Club *club = data;
    if (scheduler_step(club))
        return true;
    if (club->fixed_time || !due_next_second(club))
        return false;
    /* A worker's own rest could run most of a second past the due time. */
    g_usleep(G_USEC_PER_SEC - g_get_real_time() % G_USEC_PER_SEC);
    return true;
}

const Worker worker_scheduler = {.work = work};
