/* How matches and tournaments read a game for two. */
#pragma once

/* Columns and joins for the game `g`. For the files in db/. */
#define HEAD_TO_HEAD_COLUMNS                                                                       \
    "g.id, g.ending, a.member AS first, b.member AS second, a.score AS first_score,"               \
    " b.score AS second_score, a.place AS first_place, b.place AS second_place"
#define HEAD_TO_HEAD_SEATS                                                                         \
    " JOIN seat a ON a.game = g.id AND a.seat = 1 JOIN seat b ON b.game = g.id AND b.seat = 2"
