#include "daemon/store/alarm.h"

static GMutex lock;

void alarm_set(Club *club, Alarm alarm, const char *reason)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    g_free(club->alarms[alarm]);
    club->alarms[alarm] = reason ? g_utf8_make_valid(reason, -1) : NULL;
}

char *alarm_reason(const Club *club, Alarm alarm)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&lock);
    return g_strdup(club->alarms[alarm]);
}
