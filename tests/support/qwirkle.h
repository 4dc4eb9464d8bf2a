/* Qwirkle positions for tests. With this seed the first hands are:
 *   seat 1: red clover, green square, green star, purple circle, purple cross, purple clover
 *   seat 2: red circle, red square, orange star, yellow square, blue diamond, purple star */
#pragma once

#include "engine/play.h"

#define PURPLE_OPENING "purple-circle@0,0 purple-cross@1,0 purple-clover@2,0"

/* A game for two after `moves`: canonical text, joined by ";". */
Play *qwirkle_after(const char *options, const char *moves);

/* The view of the seat on turn there. Free it with g_free. */
View *qwirkle_view_after(const char *options, const char *moves);
