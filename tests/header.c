/* Compiled once with each public header included, to show that the header stands alone. */
extern int header_stands_alone;
