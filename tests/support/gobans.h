/* Gobans and records from text. Anything unexpected fails the test. */
#ifndef TESTS_GOBANS_H
#define TESTS_GOBANS_H

#include "worlds.h"

/* Rows of '#', 'o' and '.', with '/' between them. */
lf_goban *goban_from(const char *picture);

/* The same, in static storage. */
const char *goban_picture(const lf_goban *goban);

/* Every game's last position with a space between them, each after its illegal moves as "2:ko ".
 * A failure's message ends it. Warnings go to `last_warnings`. */
const char *replayed(const char *text, unsigned flags);

/* In static storage. */
const char *sgf_of(lf_game *game, double komi);

#endif
