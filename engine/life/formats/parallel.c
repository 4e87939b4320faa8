/* Writing a grid's rows in parts. */
#include "life/formats/formats.h"

int64_t lf_row_bytes(int64_t width, lf_format format) {
    if (format == LF_FORMAT_PBM) return lf_ceil_div(width, 8);
    return format == LF_FORMAT_MATRIX ? 2 * width : width + 1;
}

void lf_write_rows(const lf_plane *plane, lf_format format, lf_output *output) {
    if (format == LF_FORMAT_PBM)
        lf_write_pbm_rows(plane, output);
    else
        (format == LF_FORMAT_MATRIX ? lf_write_matrix : lf_write_ascii)(NULL, plane, output);
}

bool lf_write_in_parallel(const lf_plane *plane, lf_format format, lf_output *output) {
    if (!plane->remote || !lf_output_can_rewrite(output)) return false;
    if (lf_output_flush(output, NULL) != LF_OK) return true;
    lf_row_file file = {output->file.temporary, format, (int64_t)output->written};
    output->written += (uint64_t)(lf_row_bytes(plane->width, format) * plane->height);
    lf_error cause;
    if (!lf_replacement_share(&output->file, (int64_t)output->written))
        output->status = lf_fail_with_errno(&output->failure, output->name, "write");
    else if (plane->remote->calls->write(plane, &file, output->file.syncs, &cause) != LF_OK)
        output->status =
            LF_FAIL(&output->failure, LF_ERROR_IO, "%s: %s", output->name, cause.message);
    return true;
}
