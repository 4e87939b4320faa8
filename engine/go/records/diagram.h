/* Go diagrams: text grids with empty lines between them. */
#ifndef LF_GO_RECORDS_DIAGRAM_H
#define LF_GO_RECORDS_DIAGRAM_H

#include "go/groups/goban.h"
#include "io/reader.h"

/* Tells diagrams from SGF by the start of the input. */
bool lf_holds_diagrams(lf_reader *reader);

/* Reads the next diagram. False at the end, and after a failure, which stays in the reader. */
bool lf_read_diagram(lf_reader *reader, lf_goban *goban, bool *had_frame);

#endif
