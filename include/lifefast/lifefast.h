/* The whole public API of liblifefast. */
#ifndef LIFEFAST_LIFEFAST_H
#define LIFEFAST_LIFEFAST_H

#include "algebra.h"
#include "automaton.h"
#include "census.h"
#include "common.h"
#include "format.h"
#include "game.h"
#include "games.h"
#include "goban.h"
#include "output.h"
#include "records.h"
#include "rule.h"
#include "settings.h"
#include "world.h"
#include "worlds.h"

#endif
