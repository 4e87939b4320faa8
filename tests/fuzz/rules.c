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
    lf_automaton *automata[2] = {NULL, NULL};
    if (lf_automaton_parse(&automata[0], text, &error) == LF_OK)
        REQUIRE(lf_automaton_parse(&automata[1], lf_automaton_text(automata[0]), NULL) == LF_OK &&
                strcmp(lf_automaton_text(automata[0]), lf_automaton_text(automata[1])) == 0);
    else
        require_printable(NULL, error.message);
    lf_automaton_free(automata[0]);
    lf_automaton_free(automata[1]);
    lf_world *object = NULL;
    if (lf_world_from_apgcode(&object, text, NULL, &error) != LF_OK)
        require_printable(NULL, error.message);
    lf_world_free(object);
    free(text);
    return 0;
}
