/* Compiled once for each public header, to show that it stands alone. */
#include HEADER

extern int header_stands_alone;
