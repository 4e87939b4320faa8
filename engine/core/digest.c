/* As FIPS 180-4 and RFC 1321 define them. */
#include "core/digest.h"

#include <stdbool.h>
#include <string.h>

typedef void compressor(uint32_t *state, const uint32_t block[16]);

static uint32_t rotate_right(uint32_t word, int bits) {
    return word >> bits | word << (32 - bits);
}

static void compress_sha256(uint32_t *state, const uint32_t block[16]) {
    static const uint32_t cube_roots[64] = {
        0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4,
        0xab1c5ed5, 0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe,
        0x9bdc06a7, 0xc19bf174, 0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f,
        0x4a7484aa, 0x5cb0a9dc, 0x76f988da, 0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7,
        0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967, 0x27b70a85, 0x2e1b2138, 0x4d2c6dfc,
        0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85, 0xa2bfe8a1, 0xa81a664b,
        0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070, 0x19a4c116,
        0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
        0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7,
        0xc67178f2};
    uint32_t w[64];
    memcpy(w, block, 16 * sizeof *w);
    for (int i = 16; i < 64; i++)
        w[i] = w[i - 16] + w[i - 7] +
               (rotate_right(w[i - 15], 7) ^ rotate_right(w[i - 15], 18) ^ w[i - 15] >> 3) +
               (rotate_right(w[i - 2], 17) ^ rotate_right(w[i - 2], 19) ^ w[i - 2] >> 10);
    uint32_t v[8];
    memcpy(v, state, sizeof v);
    for (int i = 0; i < 64; i++) {
        uint32_t first = v[7] + cube_roots[i] + w[i] + ((v[4] & v[5]) ^ (~v[4] & v[6])) +
                         (rotate_right(v[4], 6) ^ rotate_right(v[4], 11) ^ rotate_right(v[4], 25));
        uint32_t second = ((v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2])) +
                          (rotate_right(v[0], 2) ^ rotate_right(v[0], 13) ^ rotate_right(v[0], 22));
        uint32_t next[8] = {first + second, v[0], v[1], v[2], v[3] + first, v[4], v[5], v[6]};
        memcpy(v, next, sizeof v);
    }
    for (int i = 0; i < 8; i++)
        state[i] += v[i];
}

static void compress_md5(uint32_t *state, const uint32_t block[16]) {
    static const uint32_t sines[64] = {
        0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613,
        0xfd469501, 0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193,
        0xa679438e, 0x49b40821, 0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d,
        0x02441453, 0xd8a1e681, 0xe7d3fbc8, 0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed,
        0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a, 0xfffa3942, 0x8771f681, 0x6d9d6122,
        0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70, 0x289b7ec6, 0xeaa127fa,
        0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665, 0xf4292244,
        0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
        0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb,
        0xeb86d391};
    static const int turns[4][4] = {
        {7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    uint32_t v[4];
    memcpy(v, state, sizeof v);
    for (int i = 0; i < 64; i++) {
        uint32_t mixes[4] = {(v[1] & v[2]) | (~v[1] & v[3]), (v[3] & v[1]) | (~v[3] & v[2]),
                             v[1] ^ v[2] ^ v[3], v[2] ^ (v[1] | ~v[3])};
        int words[4] = {i, 5 * i + 1, 3 * i + 5, 7 * i};
        uint32_t sum = v[0] + mixes[i / 16] + sines[i] + block[words[i / 16] % 16];
        uint32_t next[4] = {v[3], v[1] + rotate_right(sum, 32 - turns[i / 16][i % 4]), v[1], v[2]};
        memcpy(v, next, sizeof v);
    }
    for (int i = 0; i < 4; i++)
        state[i] += v[i];
}

/* The two pad a message alike, and differ in the order of a number's bytes. */
static void digest_all(compressor *compress, bool is_big_endian, uint32_t *state,
                       const uint8_t *bytes, size_t size, uint8_t *digest, size_t digest_size) {
    size_t padded = (size + 8) / 64 * 64 + 64;
    size_t order = is_big_endian ? 7 : 0;
    for (size_t start = 0; start < padded; start += 64) {
        uint32_t block[16] = {0};
        for (size_t i = 0, at = start; i < 64; i++, at++) {
            uint8_t byte = at < size ? bytes[at] : at == size ? 0x80 : 0;
            if (at >= padded - 8) byte = (uint8_t)((uint64_t)size * 8 >> (i ^ order) % 8 * 8);
            block[i / 4] |= (uint32_t)byte << (i ^ order) % 4 * 8;
        }
        compress(state, block);
    }
    for (size_t i = 0; i < digest_size; i++)
        digest[i] = (uint8_t)(state[i / 4] >> (i ^ order) % 4 * 8);
}

void lf_sha256(const void *bytes, size_t size, uint8_t digest[LF_SHA256_BYTES]) {
    uint32_t state[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                         0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
    digest_all(compress_sha256, true, state, bytes, size, digest, LF_SHA256_BYTES);
}

void lf_md5(const void *bytes, size_t size, uint8_t digest[LF_MD5_BYTES]) {
    uint32_t state[4] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
    digest_all(compress_md5, false, state, bytes, size, digest, LF_MD5_BYTES);
}
