/* A player's table at a club evening. reply_table.c reads their result. */
#include "daemon/query/evening.h"
#include "daemon/mail/in/reply_table.h"

static const char *show_table(const Reply *reply, const CommandCall *call)
{
    ReadTx read = write_as_read(reply->tx);
    json_t *table = query_own_table(&read);
    if (table)
        answer_aside(reply, "evening-table", table);
    else
        answer_aside(reply, "note", json_pack("{s:o}", "note", phrase("evening.no_board", NULL)));
    return "answered";
}

static const MailCommand COMMANDS[] = {
    {"my-pairing", show_table, .flags = COMMAND_HARMLESS,
     .routes = "GET /evenings, GET /evenings/#", .listed_under = "table-results"},
    {"table-result", .flags = COMMAND_UNLISTED, .act = reply_table_enter,
     .routes = "POST /evenings/#/results"},
    {0},
};

const MailSubject EVENING_MAIL = {"evening", COMMANDS};
