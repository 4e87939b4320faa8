/* The linker sends the library's calls to the system here, where one of them can be made to fail.
 */
#ifndef TESTS_FAULTS_H
#define TESTS_FAULTS_H

#include <stdbool.h>

typedef enum fault_kind { NO_FAULT, FAULT_IN_MEMORY, FAULT_IN_FILES } fault_kind;

/* Lets `spared` calls of this kind pass, and fails the next. Reads and writes are cut short too. */
void faults_arm(fault_kind kind, long spared);

/* True if one was failed. */
bool faults_disarm(void);

/* Blocks and mapped pages that have not been given back. */
long faults_held(void);

/* Calls to fopen(), by which the library learns of the machine. */
long faults_streams_opened(void);

/* If set, called at the moment of the fault. */
extern void (*faults_on_strike)(void);

/* If set, no memory can be made executable, as under SELinux or a hardened runtime. */
extern bool faults_refuse_execution;
extern long faults_refusals;

/* Counts a call, and says whether it is the one to fail. */
bool faults_strike(fault_kind kind);

#endif
