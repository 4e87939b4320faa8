/* Memory that holds machine code. It is never writable and executable at once. */
#ifndef LF_CORE_EXECUTABLE_H
#define LF_CORE_EXECUTABLE_H

#include <stddef.h>

/* NULL if the system refuses. */
void *lf_executable_copy(const void *code, size_t size);

/* Accepts NULL. */
void lf_executable_free(void *code);

#endif
