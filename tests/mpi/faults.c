/* Counts MPI's calls on files among those that core/faults.c fails, by its profiling interface. */
#include "../core/faults.h"

#include <mpi.h>

static int cut_short(int count) {
    return count > 300 ? count / 3 * 2 : count;
}

int MPI_File_read_at(MPI_File fh, MPI_Offset offset, void *buf, int count, MPI_Datatype datatype,
                     MPI_Status *status) {
    if (faults_strike(FAULT_IN_FILES)) return MPI_ERR_IO;
    return PMPI_File_read_at(fh, offset, buf, cut_short(count), datatype, status);
}

int MPI_File_write_at(MPI_File fh, MPI_Offset offset, const void *buf, int count,
                      MPI_Datatype datatype, MPI_Status *status) {
    if (faults_strike(FAULT_IN_FILES)) return MPI_ERR_IO;
    return PMPI_File_write_at(fh, offset, buf, cut_short(count), datatype, status);
}

int MPI_File_close(MPI_File *fh) {
    int code = PMPI_File_close(fh);
    return faults_strike(FAULT_IN_FILES) ? MPI_ERR_IO : code;
}
