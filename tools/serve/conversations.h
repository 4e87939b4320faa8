/* The three protocols, which docs/server.md describes. */
#ifndef TOOLS_SERVE_CONVERSATIONS_H
#define TOOLS_SERVE_CONVERSATIONS_H

#include "client.h"

conversation talk_generations, talk_life, talk_go;

#endif
