#include "db/member.h"

#include "db/earlier_detail.h"
#include "db/import.h"
#include "db/names.h"
#include "db/sql.h"
#include "engine/name.h"

static const char *const STANDINGS[] = {"active", "past", "erased"};

static char *name_key(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autoptr(GString) plain = g_string_new(valid);
    /* Phones and word processors put these in by themselves. */
    static const char *const SAME[][2] = {{"’", "'"}, {"‘", "'"}, {"–", "-"}, {"‑", "-"}};
    for (size_t i = 0; i < G_N_ELEMENTS(SAME); i++)
        g_string_replace(plain, SAME[i][0], SAME[i][1], 0);
    g_autofree char *folded = g_utf8_casefold(plain->str, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_ALL_COMPOSE);
}

static char *look_of(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    return name_look(valid);
}

Member *db_member(Db *db, Id id)
{
    g_auto(DbCursor) row =
        db_select(db,
                  "SELECT name, email, language, timezone, organiser, bot, moved, standing"
                  " FROM member WHERE id = ?",
                  DB_INT(id));
    if (!db_next(&row))
        return NULL;
    Member *member = g_new0(Member, 1);
    member->id = id;
    member->name = g_strdup(db_take_text(&row));
    member->email = g_strdup(db_take_text(&row));
    member->language = g_strdup(db_take_text(&row));
    member->timezone = g_strdup(db_take_text(&row));
    member->organiser = db_take_int(&row);
    member->bot = g_strdup(db_take_text(&row));
    member->moved = db_take_int(&row);
    member->standing = POSITION_IN(STANDINGS, db_take_text(&row));
    return member;
}

void member_free(Member *member)
{
    g_free(member->name);
    g_free(member->email);
    g_free(member->language);
    g_free(member->timezone);
    g_free(member->bot);
    g_free(member);
}

Id db_member_named(Db *db, const char *name)
{
    return db_int(db, "SELECT id FROM member WHERE id = ? AND standing = 'active' AND bot IS NULL",
                  DB_INT(db_name_holder(db, name)));
}

Id db_name_holder(Db *db, const char *name)
{
    g_autofree char *key = name_key(name);
    Id holder = db_int(db, "SELECT id FROM member WHERE name_key = ?", DB_TEXT(key));
    if (holder)
        return holder;
    g_autofree char *look = look_of(name);
    return *look ? db_int(db, "SELECT id FROM member WHERE look = ?", DB_TEXT(look)) : 0;
}

json_t *db_members_at_address(Db *db, const char *email)
{
    return db_rows(
        db, "SELECT id, name FROM member WHERE email = ? AND email != '' AND standing = 'active'",
        DB_TEXT(email));
}

json_t *db_names_at_address(Db *db, const char *email, int most)
{
    g_auto(DbCursor) row = db_select(
        db, "SELECT name FROM member WHERE email = nullif(?, '') AND standing = 'active' LIMIT ?",
        DB_TEXT(email), DB_INT(most));
    json_t *names = json_array();
    while (db_next(&row))
        json_array_append_new(names, json_string(db_take_text(&row)));
    return names;
}

json_t *db_members(Db *db)
{
    return db_rows(
        db,
        "SELECT id, name FROM member WHERE standing = 'active' AND bot IS NULL ORDER BY name_key");
}

json_t *db_members_and_past(Db *db)
{
    return db_rows(
        db,
        "SELECT id, name FROM member WHERE standing != 'erased' AND bot IS NULL ORDER BY name_key");
}

GArray *db_organisers(Db *db)
{
    return db_ids(db, "SELECT id FROM member WHERE organiser AND standing = 'active'");
}

bool db_member_is_out_of_reach(Db *db, Id id)
{
    return db_int(
        db,
        "SELECT 1 FROM member WHERE id = ?1 AND email = '' AND bot IS NULL"
        " AND NOT EXISTS (SELECT 1 FROM credential WHERE member = ?1 AND kind IN ('session', 'api'))",
        DB_INT(id));
}

Id db_member_add(Db *db, const Member *member, Time now)
{
    g_autofree char *key = name_key(member->name), *look = look_of(member->name);
    return db_insert(db,
                     "INSERT INTO member (name, name_key, email, language, timezone, organiser,"
                     " bot, joined, standing, look) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     DB_TEXT(member->name), DB_TEXT(key), DB_TEXT(member->email),
                     DB_TEXT(member->language), DB_TEXT(member->timezone),
                     DB_INT(member->organiser), DB_TEXT(member->bot), DB_INT(now),
                     DB_TEXT(STANDINGS[member->standing]), DB_TEXT(look));
}

void db_member_update(Db *db, const Member *member)
{
    g_autoptr(Member) before = db_member(db, member->id);
    if (before && !before->bot && !g_str_equal(before->name, member->name))
        db_former_name_add(db, before->name, member->id);
    if (before)
        db_earlier_details_keep(db, before, member);
    g_autofree char *key = name_key(member->name), *look = look_of(member->name);
    db_run(db,
           "UPDATE member SET name = ?, name_key = ?, email = ?, language = ?, timezone = ?,"
           " organiser = ?, standing = ?, look = ? WHERE id = ?",
           DB_TEXT(member->name), DB_TEXT(key), DB_TEXT(member->email), DB_TEXT(member->language),
           DB_TEXT(member->timezone), DB_INT(member->organiser),
           DB_TEXT(STANDINGS[member->standing]), DB_TEXT(look), DB_INT(member->id));
}

void db_member_moved(Db *db, Id member, Time at)
{
    db_run(db, "UPDATE member SET moved = ? WHERE id = ?", DB_INT(at), DB_INT(member));
}

void db_member_signed_in(Db *db, Id member, Time at)
{
    db_run(db, "UPDATE member SET signed_in = ? WHERE id = ?", DB_INT(at), DB_INT(member));
}

#define PEOPLE " FROM member m WHERE standing = 'active' AND bot IS NULL"
#define SELECT_ROSTER                                                                                \
    "SELECT id, name, email, language, timezone, iif(organiser, 'true', 'false') AS organiser_json," \
    " joined, moved, signed_in,"                                                                     \
    " (SELECT count(*) FROM seat WHERE member = m.id AND place IS NULL AND NOT gone) AS playing" PEOPLE

json_t *db_roster(Db *db)
{
    return db_rows(db, SELECT_ROSTER " ORDER BY name_key");
}

json_t *db_roster_entry(Db *db, Id member)
{
    return db_row(db, SELECT_ROSTER " AND id = ?", DB_INT(member));
}

json_t *db_roster_silent(Db *db, Time slow, Time quiet)
{
    return db_rows(db,
                   "SELECT id, name, nullif(seen, 0) AS seen, waiting FROM"
                   " (SELECT id, name, email, joined, max("
                   " ifnull(moved, 0), ifnull(signed_in, 0)) AS seen,"
                   "  (SELECT count(*) FROM seat JOIN game g ON g.id = game WHERE member = m.id"
                   "   AND place IS NULL AND on_turn = seat AND turn_began < ?1) AS waiting" PEOPLE
                   " ) WHERE (waiting AND seen < ?1) OR (email != '' AND max(seen, joined) < ?2)"
                   " ORDER BY waiting = 0, max(seen, joined), id",
                   DB_INT(slow), DB_INT(quiet));
}

json_t *db_roster_games(Db *db, Id member, int most)
{
    return db_rows(
        db,
        "SELECT id, kind, turn, turn_began,"
        " (SELECT name FROM seat JOIN member m ON m.id = member"
        "  WHERE game = g.id AND seat = g.on_turn) AS on_turn,"
        " (SELECT json_group_array(name) FROM (SELECT name FROM seat"
        "  JOIN member m ON m.id = member WHERE game = g.id ORDER BY seat)) AS players_json"
        " FROM game g WHERE ending IS NULL AND (NOT ?1 OR EXISTS"
        " (SELECT 1 FROM seat WHERE game = g.id AND member = ?1 AND NOT gone))"
        " ORDER BY turn_began, id LIMIT ?2",
        DB_INT(member), DB_INT(most));
}

int db_roster_count(Db *db)
{
    return (int)db_int(db, "SELECT count(*)" PEOPLE);
}
