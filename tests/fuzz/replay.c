/* Gives the server's target one input from a file, with jansson's allocations among our own. */
#include <jansson.h>

#include "fuzz.h"

int main(int count, char **arguments) {
    static uint8_t bytes[1 << 16];
    FILE *input = count == 2 ? fopen(arguments[1], "rb") : NULL;
    REQUIRE(input);
    size_t size = fread(bytes, 1, sizeof bytes, input);
    fclose(input);
    json_set_alloc_funcs(malloc, free);
    return LLVMFuzzerTestOneInput(bytes, size);
}
