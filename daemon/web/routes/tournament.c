/* The pages of tournaments, and their forms. */
#include "daemon/query/tournament.h"
#include "daemon/club/tournament.h"
#include "daemon/web/plan_form.h"
#include "daemon/web/respond.h"

enum { CURRENT_SHOWN = 100, FINISHED_SHOWN = 25 };

static bool list(Request *request, GError **error)
{
    ReadTx *tx = request_read(request);
    Id before = input_count(request_query(request, "before"));
    json_t *finished = query_tournaments(tx, "finished", before, FINISHED_SHOWN + 1);
    bool more = json_array_remove(finished, FINISHED_SHOWN) == 0;
    Id older = more ? field_int(json_array_get(finished, FINISHED_SHOWN - 1), "id") : 0;
    return respond_page(request, 200, "pages/tournaments.html",
                        json_pack("{s:o, s:o, s:o, s:I}", "open",
                                  query_tournaments(tx, "signup", 0, CURRENT_SHOWN), "playing",
                                  query_tournaments(tx, "playing", 0, CURRENT_SHOWN), "finished",
                                  finished, "older", (json_int_t)older));
}

static json_t *form(Request *request)
{
    bool fresh = !g_str_equal(request->method, "POST");
    return json_pack(
        "{s:o, s:s, s:s, s:s, s:b}", "plan", plan_form_show(request, CONTEST_TOURNAMENT), "typed",
        request_field(request, "name"), "starts", request_field(request, "starts"), "twice",
        request_field(request, "double"), "announce", fresh || *request_field(request, "announce"));
}

static bool show_form(Request *request, GError **error)
{
    return respond_page(request, 200, "pages/tournament-new.html", form(request));
}

static bool create(Request *request, GError **error)
{
    if (plan_form_is_refresh(request))
        return show_form(request, error);
    const char *starts = request_field(request, "starts");
    TournamentPlan wanted = {
        request_field(request, "name"), .twice = *request_field(request, "double"),
        .starts = *starts ? starts : NULL, .announce = *request_field(request, "announce")};
    G_GNUC_UNUSED json_auto_t *options = plan_form_read(request, &wanted.plan);
    WriteTx tx = request_write(request);
    Id id = club_tournament_create(&tx, &wanted, error);
    if (write_end(&tx, id != 0, error))
        return respond_redirect(request, "/tournaments/%" G_GINT64_FORMAT, id);
    return respond_refused_page(request, *error, "pages/tournament-new.html", form(request));
}

static json_t *page(Request *request, GError **error)
{
    json_t *tournament = query_tournament(request_read(request), request_id(request), error);
    return tournament ? json_pack("{s:o}", "tournament", tournament) : NULL;
}

static bool show(Request *request, GError **error)
{
    return respond_page(request, 200, "pages/tournament.html", page(request, error));
}

static bool conclude(Request *request, WriteTx *tx, bool done, GError **error)
{
    if (write_end(tx, done, error))
        return respond_redirect(request, "/tournaments/%" G_GINT64_FORMAT, request_id(request));
    json_t *data = page(request, NULL);
    return data && respond_refused_page(request, *error, "pages/tournament.html", data);
}

/* For the asker or, in an organiser's form for `others`, for those that it names. */
static bool for_members(Request *request, bool (*action)(WriteTx *, Id, Id, GError **),
                        GError **error)
{
    json_auto_t *names = request_fields(request, "member");
    WriteTx tx = request_write(request);
    bool done =
        *request_field(request, "others") || action(&tx, request_id(request), tx.member, error);
    for (size_t i = 0; done && i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        Id member = member_find(tx.db, name, REFUSED_BY_RULES, error);
        done = member && action(&tx, request_id(request), member, error);
    }
    return conclude(request, &tx, done, error);
}

static bool enter(Request *request, GError **error)
{
    return for_members(request, club_tournament_enter, error);
}

static bool withdraw(Request *request, GError **error)
{
    return for_members(request, club_tournament_withdraw, error);
}

static bool start(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    return conclude(request, &tx, club_tournament_start(&tx, request_id(request), error), error);
}

static bool cancel(Request *request, GError **error)
{
    WriteTx tx = request_write(request);
    return conclude(request, &tx, club_tournament_cancel(&tx, request_id(request), error), error);
}

const Route routes_tournament[] = {
    {"GET", "/tournaments", FOR_READERS, list},
    {"GET", "/tournaments/new", FOR_ORGANISERS, show_form},
    {"POST", "/tournaments/new", FOR_ORGANISERS, create},
    {"GET", "/tournaments/#", FOR_READERS, show},
    {"POST", "/tournaments/#/enter", FOR_MEMBERS, enter},
    {"POST", "/tournaments/#/withdraw", FOR_MEMBERS, withdraw},
    {"POST", "/tournaments/#/start", FOR_ORGANISERS, start},
    {"POST", "/tournaments/#/cancel", FOR_ORGANISERS, cancel},
    {NULL},
};
