#include "daemon/model/agenda.h"

#include "engine/refusal.h"

json_t *agenda_item_load(Db *db, Id id, GError **error)
{
    json_t *item = db_agenda_item(db, id);
    if (!item)
        refuse(error, REFUSED_NOT_FOUND, "agenda.not_found", NULL);
    return item;
}

json_t *agenda_item_lines(const json_t *item)
{
    const char *details = field_text(item, "details");
    g_auto(GStrv) lines = g_strsplit(details ? details : "", "\n", -1);
    json_t *list = json_array();
    for (char **line = lines; *line; line++)
        if (**line)
            json_array_append_new(list, json_string(*line));
    return list;
}
