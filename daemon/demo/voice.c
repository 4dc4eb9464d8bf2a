#include "daemon/demo/voice.h"

#include "daemon/base/embedded.h"
#include "daemon/club/announcement.h"
#include "daemon/club/front_page.h"

static const char ABOUT[] = "We are a made-up club that plays by mail all week, and at real tables "
                            "on club evenings.\n\nBeginners are welcome: we explain the rules.";

static bool add_logo(WriteTx *tx, GError **error)
{
    g_autoptr(GBytes) icon = embedded_file("static/icon-192.png");
    return club_logo_set(tx, icon, error);
}

bool demo_add_voice(WriteTx *tx, GError **error)
{
    return club_front_page_set(tx, ABOUT, "club@example.org", error) && add_logo(tx, error) &&
           club_monthly_switch(tx, true, error) &&
           club_announce(
               tx, "A monthly mail",
               "From now on you get the standings and results on the first of each month.", "all",
               error) &&
           club_announce(tx, "Bring a friend",
                         "Guests are welcome at our next club evening.\n\nWe have spare sets.",
                         "all", error);
}
