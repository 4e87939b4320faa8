/* Linked into a copy of a program. FAULT=m7 fails its eighth allocation, and FAULT=f7 its eighth
 * read or write. If there was one, the file `faulted` says so afterwards. The file `held`
 * says how much was never given back. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "faults.h"

/* At once, since mpirun may kill a rank before it ends. */
static void report(void) {
    close(creat("faulted", 0600));
}

__attribute__((constructor)) static void arm(void) {
    faults_on_strike = report;
    const char *request = getenv("FAULT");
    if (request)
        faults_arm(*request == 'm' ? FAULT_IN_MEMORY : FAULT_IN_FILES,
                   strtol(request + 1, NULL, 10));
}

__attribute__((destructor)) static void report_held(void) {
    faults_disarm();
    int file = creat("held", 0600);
    dprintf(file, "%ld", faults_held());
    close(file);
}
