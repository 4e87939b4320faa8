#include "common/program.h"
#include "run.h"

static const manual program = {
    .usage = "[FILE | --random WxH] [flags]",
    .summary = "Runs Conway's Life, or another rule, on a grid or the infinite plane.",
    .tables = {life_flags, common_flags},
    .examples = "life-fast --input grid.txt --num-steps 10 --output-file out.txt\n"
                "life-fast --random 10x10 -n 20 --watch\n"
                "life-fast gun.rle -n 120 --delay 0.05 -o gun.gif\n"
                "life-fast --random 8192x8192 -n 1000 --edges wrap --summary\n"
                "life-fast gun.rle -n 1e18 --summary\n"
                "life-fast --random 65536x65536 -n 1e6 --checkpoint run.pbm -o out.pbm\n"
                "life-fast grid.txt -n 0 -o grid.rle",
};

int main(int argc, char **argv) {
    (void)argc;
    lf_settings settings = program_start("life-fast", &argv);
    options chosen = options_parse(argv, &program, settings);
    return run_life(&chosen, &(world_maker){lf_world_create, lf_world_load_for});
}
