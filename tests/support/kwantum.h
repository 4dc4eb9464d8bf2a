/* What the Kwantumspel's tests share. */
#pragma once

#include "engine/kwantum/kwantum.h"
#include "engine/play.h"
#include "tests/support/test.h"

/* Twelve loose pieces in a row, facing north, from M50 to X50: Y1 Y4 Y2 Y5 Y3 Y6 P4 P1 P3 P6 P2 P5
 */
#define ROW_OF_LOOSE                                                                               \
    "position=Y1@0,0:N:w/Y2@2,0:N:w/Y3@4,0:N:w/Y4@1,0:N:w/Y5@3,0:N:w/Y6@5,0:N:w/"                  \
    "P1@7,0:N:b/P2@10,0:N:b/P3@8,0:N:b/P4@6,0:N:b/P5@11,0:N:b/P6@9,0:N:b"

/* A row that begins with a white block of P2 on M50 and Y1 on N50. */
#define SHARED_BLOCK                                                                               \
    "position=Y1@1,0:W:w/Y2@11,0:E:b/Y3@3,0:N:w/Y4@2,0:N:w/Y5@5,0:N:w/Y6@4,0:N:w/"                 \
    "P1@10,0:S:b/P2@0,0:N:w/P3@7,0:N:b/P4@6,0:N:b/P5@9,0:N:b/P6@8,0:N:b"

/* Seat 1's finishing turn, in which loose Y6 on X50 can bond. */
#define FINISH_BY_BOND                                                                             \
    "position=Y1@3,0:N:w/Y2@9,0:N:w/Y3@4,0:N:w/Y4@10,0:N:w/Y5@5,0:N:w/Y6@11,0:S:w/"                \
    "P1@2,0:N:b/P2@8,0:N:b/P3@1,0:N:b/P4@7,0:N:b/P5@0,0:N:b/P6@6,0:N:b"

/* Seat 1's finishing turn, in which the block of Y4 on W50 and Y6 on X50 can bond nowhere. */
#define FINISH_BY_PULL                                                                             \
    "position=Y1@7,0:N:w/Y2@0,0:S:w/Y3@8,0:N:w/Y4@10,0:N:w/Y5@9,0:N:w/Y6@11,0:N:w/"                \
    "P1@6,0:N:b/P2@1,0:S:b/P3@5,0:N:b/P4@2,0:S:b/P5@4,0:N:b/P6@3,0:S:b"

void kwantum_test_setup(Setup *setup, const char *options);

/* A game with these options after `moves`: canonical, and joined by "; ". */
Play *kwantum_test_game(const char *options, const char *moves);

/* Of the seat on turn. */
View *kwantum_test_view(const Play *play);

/* A phrase in words. It fails the test if a code or a hole is left in them. */
char *kwantum_test_words(const json_t *said, Language language);

void assert_kwantum_says(const json_t *said, Language language, const char *expected);
