#include "kernels/code/circuit.h"

#include "kernels/code/synthesis.h"

/* Of three bits, low + 2 * high are set. */
typedef struct sum {
    int low, high;
    int mixed; /* low ^ high, where that comes for free */
} sum;

static sum add_three(lf_circuit *circuit, int a, int b, int c) {
    if (circuit->has_three_inputs) {
        int low = lf_add_gate(circuit, LF_A ^ LF_B ^ LF_C, a, b, c);
        /* The majority is taken from `low`, so that this gate too can overwrite a spent input. */
        return (sum){low, lf_add_gate(circuit, (LF_A & LF_B) | ((LF_A | LF_B) & ~LF_C), b, c, low)};
    }
    /* The second difference is the next cell's first. */
    int first = lf_add_gate(circuit, LF_XOR, a, b, a);
    int second = lf_add_gate(circuit, LF_XOR, b, c, b);
    int low = lf_add_gate(circuit, LF_XOR, first, c, first);
    int mixed = lf_add_gate(circuit, LF_OR, first, second, first);
    return (sum){low, lf_add_gate(circuit, LF_XOR, low, mixed, low), mixed};
}

void lf_circuit_of_counts(lf_circuit *circuit, const lf_compiled_rule *rule,
                          bool has_three_inputs) {
    static const uint32_t bits[] = {0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00, 0xffff0000};
    *circuit = (lf_circuit){has_three_inputs};
    sum lines[3];
    for (int i = 0; i < 3; i++)
        lines[i] = add_three(circuit, 3 * i, 3 * i + 1, 3 * i + 2);
    sum ones = add_three(circuit, lines[0].low, lines[1].low, lines[2].low);
    sum twos = add_three(circuit, lines[0].high, lines[1].high, lines[2].high);
    lf_signal signals[] = {{LF_MIDDLE_WIRE, bits[0]},      {ones.low, bits[1]},
                           {ones.high, bits[2]},           {twos.low, bits[3]},
                           {twos.high, bits[4]},           {ones.mixed, bits[1] ^ bits[2]},
                           {twos.mixed, bits[3] ^ bits[4]}};
    uint32_t target = 0;
    uint32_t care = 0;
    for (int setting = 0; setting < 32; setting++) {
        int cell = setting & 1;
        int count = (setting >> 1 & 3) + 2 * (setting >> 3);
        target |= (uint32_t)(rule->next[cell][count] & 1) << setting;
        /* A live cell counts itself. */
        care |= (uint32_t)(count != (cell ? 0 : 9)) << setting;
    }
    circuit->output = lf_synthesize(circuit, signals, has_three_inputs ? 5 : 7, target, care);
}
