#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = strndup((const char *)bytes, size);
    lf_rule rule;
    lf_rule again;
    lf_error error;
    char written[LF_RULE_TEXT_SIZE];
    if (lf_rule_parse(text, &rule, &error) == LF_OK)
        REQUIRE(lf_rule_parse(lf_rule_text(rule, written), &again, NULL) == LF_OK &&
                rule.birth == again.birth && rule.survival == again.survival);
    else
        require_printable(NULL, error.message);
    free(text);
    return 0;
}
