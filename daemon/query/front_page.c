#include "daemon/query/front_page.h"

#include "daemon/base/paragraphs.h"
#include "db/front_page.h"
#include "db/note.h"

json_t *query_front_page(ReadTx *tx)
{
    g_autofree char *text = db_note(tx->db, FRONT_TEXT_NOTE);
    g_autofree char *contact = db_note(tx->db, FRONT_CONTACT_NOTE);
    g_autofree char *checksum = db_logo_checksum(tx->db);
    g_autofree char *in_url = g_uri_escape_string(contact ? contact : "", "@", false);
    return json_pack("{s:s, s:s, s:s, s:o, s:s, s:o?}", "contact_in_url", in_url, "name",
                     tx->club->settings->club.name, "text", text ? text : "", "paragraphs",
                     paragraphs_split(text), "contact", contact ? contact : "", "logo",
                     checksum ? json_sprintf("/logo.png?v=%s", checksum) : NULL);
}

GBytes *query_logo(ReadTx *tx, GError **error)
{
    GBytes *png = db_logo(tx->db);
    if (!png)
        refuse(error, REFUSED_NOT_FOUND, "logo.none", NULL);
    return png;
}
