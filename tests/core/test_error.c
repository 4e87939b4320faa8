#include <criterion/criterion.h>

#include "core/error.h"

Test(error, messages_keep_text_and_lose_control_codes) {
    lf_error error = {.system_error = 1};
    lf_describe(&error, "%s",
                "caf\xc3\xa9 \xe7\xa2\x81 \xf0\x9f\x98\x80|\033[2J|\n|\xc2\x9b|\xff|\xe7\xa2");
    cr_assert_str_eq(error.message, "caf\xc3\xa9 \xe7\xa2\x81 \xf0\x9f\x98\x80|?[2J|?|??|?|??");
    cr_assert_eq(error.system_error, 0);
}
