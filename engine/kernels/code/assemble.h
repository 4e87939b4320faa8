/* Turns a program into a function of type lf_loop. */
#ifndef LF_KERNELS_CODE_ASSEMBLE_H
#define LF_KERNELS_CODE_ASSEMBLE_H

#include "core/list.h"
#include "kernels/code/program.h"

/* Appends it to a list of bytes. False for lack of memory. */
bool lf_assemble(const lf_program *program, lf_list *bytes, lf_budget *budget);

#endif
