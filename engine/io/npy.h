/* The start of a NumPy .npy file. */
#ifndef LF_IO_NPY_H
#define LF_IO_NPY_H

#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "io/span.h"

#define LF_NPY_MAGIC "\x93NUMPY"

/* `size` is a multiple of 64, with room for the dictionary that `format` spells. */
LF_PRINTF(3, 4)
static inline void lf_npy_header(char *header, size_t size, const char *format, ...) {
    enum { PREAMBLE_SIZE = 10 };
    size_t length = size - PREAMBLE_SIZE;
    memset(header, ' ', size);
    memcpy(lf_put_text(header, LF_NPY_MAGIC), (char[]){1, 0, (char)length, (char)(length >> 8)}, 4);
    va_list values;
    va_start(values, format);
    header[PREAMBLE_SIZE + vsnprintf(header + PREAMBLE_SIZE, length, format, values)] = ' ';
    va_end(values);
    header[size - 1] = '\n';
}

#endif
