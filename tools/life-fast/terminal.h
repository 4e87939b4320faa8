/* The terminal as a screen with keys. It is given back however the process ends or stops. */
#ifndef TOOLS_LIFE_FAST_TERMINAL_H
#define TOOLS_LIFE_FAST_TERMINAL_H

#include <stdbool.h>

/* Beside plain characters. KEY_REDRAW follows a resize, and coming back from Ctrl-Z. */
enum { KEY_NONE = 0, KEY_UP = 256, KEY_DOWN, KEY_RIGHT, KEY_LEFT, KEY_REDRAW };

void terminal_take(void);

/* Safe to call at any time, and in a signal handler. */
void terminal_give_back(void);

/* Waits this long at most. A signal ends the wait too. */
int terminal_key(double seconds);

bool terminal_has_keys(void);

#endif
