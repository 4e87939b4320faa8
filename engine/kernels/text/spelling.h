#ifndef LF_KERNELS_TEXT_SPELLING_H
#define LF_KERNELS_TEXT_SPELLING_H

/* How text spells cells. With a separator, each cell is followed by one. */
typedef struct lf_spelling {
    char symbols[3]; /* for no plane, the first and the second */
    char separator;  /* '\0' for none */
} lf_spelling;

#endif
