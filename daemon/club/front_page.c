#include "daemon/club/front_page.h"

#include "daemon/base/input.h"
#include "daemon/base/paragraphs.h"
#include "daemon/club/desk.h"
#include "db/front_page.h"
#include "db/note.h"

enum { LONGEST_TEXT = 5000 };

bool club_front_page_set(WriteTx *tx, const char *text, const char *contact, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return false;
    g_autofree char *tidy = paragraphs_tidy(text ? text : "");
    g_autofree char *address = input_line(contact);
    if (g_utf8_strlen(tidy, -1) > LONGEST_TEXT)
        return refuse(error, REFUSED_BY_RULES, "front_page.long_text", "{s:i, s:i}", "most",
                      LONGEST_TEXT, "length", (int)g_utf8_strlen(tidy, -1));
    if (*address && !input_is_address(address))
        return refuse(error, REFUSED_BY_RULES, "member.bad_address", "{s:s}", "address", address);
    if (text)
        db_note_set(tx->db, FRONT_TEXT_NOTE, *tidy ? tidy : NULL);
    if (contact)
        db_note_set(tx->db, FRONT_CONTACT_NOTE, *address ? address : NULL);
    if (text || contact)
        club_journal(tx, phrase("front_page.changed", NULL), 0, "");
    return true;
}

bool club_logo_set(WriteTx *tx, GBytes *png, GError **error)
{
    if (!write_needs_organiser(tx, error))
        return false;
    g_autofree char *earlier = db_logo_checksum(tx->db);
    if (!png && !earlier)
        return true;
    db_logo_set(tx->db, png);
    club_journal(tx, phrase(png ? "logo.changed" : "logo.removed", NULL), 0, "");
    return true;
}
