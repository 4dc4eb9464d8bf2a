#include "engine/typed/reading.h"

Reading reading_of(const GameKind *kind, const View *view, const char *text, const char *names)
{
    Reading reading = {0};
    if (typed_read_whole(kind, view, text, names, reading.moves, &reading.remarks,
                         &reading.reason)) {
        reading.kind = READING_TAUGHT;
        reading.count = 1;
    }
    return reading;
}

void reading_clear(Reading *reading)
{
    g_clear_error(&reading->reason);
    remarks_clear(&reading->remarks);
}
