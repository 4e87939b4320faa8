/* The two digests that Catagolue's soups and codes are defined by. A library for them would be the
 * only one, beside zlib, that every installation needed. */
#ifndef LF_CORE_DIGEST_H
#define LF_CORE_DIGEST_H

#include <stddef.h>
#include <stdint.h>

enum { LF_SHA256_BYTES = 32, LF_MD5_BYTES = 16 };

void lf_sha256(const void *bytes, size_t size, uint8_t digest[LF_SHA256_BYTES]);
void lf_md5(const void *bytes, size_t size, uint8_t digest[LF_MD5_BYTES]);

#endif
