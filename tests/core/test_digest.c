#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#include "core/digest.h"

static const char *in_hex(const uint8_t *digest, size_t size) {
    static char text[2 * LF_SHA256_BYTES + 1];
    for (size_t i = 0; i < size; i++)
        snprintf(text + 2 * i, 3, "%02x", digest[i]);
    return text;
}

/* The answers are those of Python's hashlib. */
Test(digest, every_length_around_the_padding_gives_the_known_digest) {
    uint8_t message[200];
    uint8_t sha[LF_SHA256_BYTES] = {0};
    uint8_t md5[LF_MD5_BYTES] = {0};
    for (size_t size = 0; size <= sizeof message; size++) {
        for (size_t i = 0; i < size; i++)
            message[i] = sha[i % sizeof sha] ^ md5[i % sizeof md5];
        lf_sha256(message, size, sha);
        lf_md5(message, size, md5);
    }
    cr_assert_str_eq(in_hex(sha, sizeof sha),
                     "7bdef51a12e843304a4d127b97396ca0bef3b98576e393b7b1d52713389168ce");
    cr_assert_str_eq(in_hex(md5, sizeof md5), "2a12476c180204f2a64cdc6b70260d77");
}
