/* All that the bots do in the background: their moves first, and reviews in between. */
#pragma once

#include "daemon/store/club.h"

typedef struct BotWork BotWork;

BotWork *bot_work_new(Club *club);
void bot_work_free(BotWork *work);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BotWork, bot_work_free)

/* Makes or reviews one move. False if there is nothing to do for now. */
bool bot_work_step(BotWork *work);
