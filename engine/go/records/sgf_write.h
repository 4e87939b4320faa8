/* Numbers and results as SGF spells them, whatever the locale. */
#ifndef LF_GO_RECORDS_SGF_WRITE_H
#define LF_GO_RECORDS_SGF_WRITE_H

enum { LF_RESULT_SIZE = 32 };

/* Such as "7.5" or "-3", to six decimals. Returns `text`. */
const char *lf_points_text(double points, char text[LF_RESULT_SIZE]);

/* "B+3.5", "W+0.5" or "0", for black's lead. */
const char *lf_result_text(double score, char text[LF_RESULT_SIZE]);

#endif
