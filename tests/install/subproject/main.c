/* A user's program. */
#include <lifefast/lifefast.h>

int main(void) {
    static const char pentomino[] = ".##\n##.\n.#.\n";
    lf_world *world = NULL;
    bool right = lf_world_parse(&world, pentomino, sizeof pentomino - 1, "pentomino",
                                LF_FORMAT_AUTO, NULL, NULL) == LF_OK &&
                 lf_world_resize(world, 700, 700, NULL) == LF_OK &&
                 lf_world_step(world, 1103, NULL) == LF_OK && lf_world_population(world) == 116;
    lf_world_free(world);
    return right ? 0 : 1;
}
