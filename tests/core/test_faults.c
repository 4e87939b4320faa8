/* Fails each allocation, read and write of a job in turn. */
#include <stdio.h>

#include "core/bits.h"
#include "core/faults.h"
#include "support/worlds.h"

TestSuite(faults, .init = enter_scratch_folder, .fini = remove_scratch_folder);

static const lf_settings ALONE = {.threads = 1};
static const char *const NAMES[] = {"a.txt",   "a.json", "a.pbm", "a.rle.gz",
                                    "a.cells", "a.lif",  "a.mc"};

static fault_kind kind;
static long spared;
static bool has_failed;

/* Runs the statement after it once for each fault, and once more without. */
#define FOR_EACH_FAULT(of_kind)                                                                    \
    for (kind = (of_kind), spared = 0, has_failed = true; has_failed; spared++)

#define UNDER_FAULT(status, call)                                                                  \
    do {                                                                                           \
        lf_error error = {""};                                                                     \
        faults_arm(kind, spared);                                                                  \
        (status) = (call);                                                                         \
        has_failed = faults_disarm();                                                              \
        check_outcome(status, &error);                                                             \
    } while (0)

static void check_outcome(lf_status status, const lf_error *error) {
    cr_assert(has_failed || spared > 0, "the job makes no such call");
    if (status == LF_OK) return;
    cr_assert(has_failed, "%s", error->message);
    cr_assert_eq(status, kind == FAULT_IN_MEMORY ? LF_ERROR_MEMORY : LF_ERROR_IO, "%s",
                 error->message);
    cr_assert(strstr(error->message, kind == FAULT_IN_MEMORY ? "memory" : "Input/output"), "%s",
              error->message);
}

static lf_world *soup(lf_edges edges, lf_engine engine) {
    lf_world *world = random_world(150, 130, 4, &ALONE);
    ASSERT_OK(lf_world_set_edges(world, edges, NULL));
    ASSERT_OK(lf_world_set_engine(world, engine, NULL));
    return world;
}

static void step_under_faults(lf_edges edges, lf_engine engine, uint64_t generations) {
    lf_world *expected = soup(edges, LF_ENGINE_DENSE);
    ASSERT_OK(lf_world_step(expected, generations, NULL));
    long held = faults_held();
    FOR_EACH_FAULT(FAULT_IN_MEMORY) {
        lf_world *world = soup(edges, engine);
        lf_status status;
        UNDER_FAULT(status, lf_world_step(world, generations, &error));
        lf_world *so_far = soup(edges, LF_ENGINE_DENSE);
        ASSERT_OK(lf_world_step(so_far, lf_world_generation(world), NULL));
        cr_assert(checksum_of(world) == checksum_of(so_far) &&
                  lf_world_population(world) == lf_world_population(so_far) &&
                  lf_world_width(world) == lf_world_width(so_far));
        lf_world_free(so_far);
        ASSERT_OK(lf_world_step(world, generations - lf_world_generation(world), NULL));
        cr_assert_eq(checksum_of(world), checksum_of(expected), "engine %d, fault %ld", engine,
                     spared);
        lf_world_free(world);
        cr_assert_eq(faults_held(), held);
    }
    lf_world_free(expected);
}

Test(faults, a_world_steps_on_to_the_same_cells) {
    for (lf_engine engine = LF_ENGINE_AUTO; engine <= LF_ENGINE_STREAMLIFE; engine++)
        step_under_faults(LF_EDGES_INFINITE, engine, 300);
    step_under_faults(LF_EDGES_WRAP, LF_ENGINE_AUTO, 2500);
    step_under_faults(LF_EDGES_DEAD, LF_ENGINE_TILES, 50);
}

static lf_status change_in_turn(lf_world *world, int change, lf_error *error) {
    uint8_t shades[4];
    lf_world *copy = NULL;
    lf_status status = LF_OK;
    switch (change) {
    case 0: status = lf_world_copy(&copy, world, error); break;
    case 1: return lf_world_resize(world, 5000, 4000, error);
    case 2:
        return lf_world_set_edges(world, lf_world_width(world) ? LF_EDGES_INFINITE : LF_EDGES_WRAP,
                                  error);
    case 3: return lf_world_read_shades(world, (lf_box){0, 0, 1, 1}, 7, shades, error);
    case 4: status = lf_world_transform(&copy, world, LF_TURN_90, 0, 0, error); break;
    case 5: status = lf_world_combine(&copy, world, LF_UNION, world, error); break;
    default: return lf_world_find_period(world, 0, &(lf_period){0}, error);
    }
    lf_world_free(copy);
    return status;
}

Test(faults, a_change_that_fails_leaves_the_cells) {
    for (int trial = 0; trial < 21; trial++) {
        FOR_EACH_FAULT(FAULT_IN_MEMORY) {
            long held = faults_held();
            lf_world *world = soup(trial % 3 ? LF_EDGES_INFINITE : LF_EDGES_DEAD,
                                   trial % 3 == 2 ? LF_ENGINE_HASHLIFE : LF_ENGINE_AUTO);
            ASSERT_OK(lf_world_step(world, 1, NULL));
            uint64_t before = checksum_of(world);
            lf_status status;
            UNDER_FAULT(status, change_in_turn(world, trial / 3, &error));
            cr_assert(status == LF_OK || checksum_of(world) == before);
            lf_world_free(world);
            cr_assert_eq(faults_held(), held, "trial %d, fault %ld", trial, spared);
        }
    }
}

static void load_under_faults(const char *name, fault_kind of_kind, uint64_t population) {
    long held = faults_held();
    int descriptors = count_files("/proc/self/fd");
    FOR_EACH_FAULT(of_kind) {
        lf_world *world = NULL;
        lf_status status;
        UNDER_FAULT(status, lf_world_load(&world, name, LF_FORMAT_AUTO, &ALONE, &error));
        cr_assert(status == LF_OK ? lf_world_population(world) == population : !world);
        lf_world_free(world);
        cr_assert(faults_held() == held && count_files("/proc/self/fd") == descriptors, "%s", name);
    }
}

static void save_under_faults(const lf_world *world, const char *name, fault_kind of_kind) {
    bool is_checkpoint = strstr(name, "pbm") || strstr(name, "rle") || strstr(name, "mc");
    write_file(name, "old");
    long held = faults_held();
    int files = count_files(".") + count_files("/proc/self/fd");
    FOR_EACH_FAULT(of_kind) {
        write_file(name, "old");
        lf_status status;
        UNDER_FAULT(status, is_checkpoint ? lf_world_save_checkpoint(world, name, &error)
                                          : lf_world_save(world, name, LF_FORMAT_AUTO, &error));
        /* If only the folder could not be synced, the new file is there already. */
        lf_world *saved = NULL;
        if (lf_world_load(&saved, name, LF_FORMAT_AUTO, NULL, NULL) == LF_OK)
            cr_assert_eq(lf_world_population(saved), lf_world_population(world));
        else
            cr_assert(status != LF_OK && strcmp(file_text(name), "old") == 0, "%s", name);
        lf_world_free(saved);
        cr_assert(faults_held() == held && count_files(".") + count_files("/proc/self/fd") == files,
                  "%s, fault %ld", name, spared);
    }
}

Test(faults, files_are_whole_or_as_they_were) {
    for (size_t trial = 0; trial < 4 * LF_COUNT(NAMES); trial++) {
        lf_world *world = soup(trial % 2 ? LF_EDGES_INFINITE : LF_EDGES_DEAD, LF_ENGINE_AUTO);
        fault_kind of_kind = trial / 2 % 2 ? FAULT_IN_FILES : FAULT_IN_MEMORY;
        save_under_faults(world, NAMES[trial / 4], of_kind);
        load_under_faults(NAMES[trial / 4], of_kind, lf_world_population(world));
        lf_world_free(world);
    }
}

static lf_status use_position(lf_records *records, uint64_t *stones, lf_error *error) {
    lf_game *game = NULL;
    lf_goban *goban = NULL;
    const lf_groups *groups = NULL;
    lf_verdict verdict;
    lf_status status = lf_records_copy_game(records, &game, error);
    if (status == LF_OK)
        status = lf_game_play(game, (lf_move){LF_POINT_WHITE, 2, 2}, &verdict, error);
    if (status == LF_OK) status = lf_game_goban(game, &goban, error);
    if (status == LF_OK) status = lf_goban_groups(goban, &groups, error);
    if (status == LF_OK) *stones += lf_groups_totals(groups).stones;
    lf_game_free(game);
    return status;
}

static lf_status count_stones(const char *name, uint64_t *stones, lf_error *error) {
    lf_records *records = NULL;
    lf_status status =
        lf_records_create(&records, LF_RECORDS_SUPERKO | LF_RECORDS_VARIATIONS, &ALONE, error);
    if (status == LF_OK) status = lf_records_open(records, name, error);
    while (status == LF_OK && lf_records_next_game(records)) {
        while (lf_records_play_until_illegal(records) != LF_VERDICT_LEGAL)
            continue;
        status = use_position(records, stones, error);
    }
    if (status == LF_OK) status = lf_records_status(records, error);
    lf_records_free(records);
    return status;
}

Test(faults, go_files_are_read_whole_or_not_at_all) {
    write_file("a.sgf", "(;SZ[5]AB[ba];W[aa];B[ab](;W[dd])(;W[ee];B[]))(;B[aa];W[bb])");
    write_file("a.txt", "#o.\n.#.\n...\n\n##.\n...\n...\n");
    for (int trial = 0; trial < 4; trial++) {
        FOR_EACH_FAULT(trial % 2 ? FAULT_IN_FILES : FAULT_IN_MEMORY) {
            long held = faults_held();
            uint64_t stones = 0;
            lf_status status;
            UNDER_FAULT(status, count_stones(trial / 2 ? "a.txt" : "a.sgf", &stones, &error));
            cr_assert(status != LF_OK || stones == (trial / 2 ? 7 : 6), "%d", (int)stones);
            cr_assert_eq(faults_held(), held);
        }
    }
}

Test(faults, the_machine_is_looked_at_once_a_process) {
    long at_first = faults_streams_opened();
    lf_world_free(random_world(8, 8, 1, NULL));
    long after_one = faults_streams_opened();
    cr_assert_gt(after_one, at_first);
    for (int i = 0; i < 10; i++) {
        lf_world *world = random_world(8, 8, 1, NULL);
        ASSERT_OK(lf_world_step(world, 10, NULL));
        lf_world_free(world);
    }
    cr_assert_eq(faults_streams_opened(), after_one);
}

static uint64_t checksum_after_a_long_run(const char *rule, lf_engine engine) {
    lf_world *world = random_world(500, 500, 4, &ALONE);
    lf_automaton *automaton = NULL;
    ASSERT_OK(lf_automaton_parse(&automaton, rule, NULL));
    ASSERT_OK(lf_world_set_automaton(world, automaton, NULL));
    ASSERT_OK(lf_world_set_edges(world, LF_EDGES_INFINITE, NULL));
    ASSERT_OK(lf_world_set_engine(world, engine, NULL));
    ASSERT_OK(lf_world_step(world, 600, NULL));
    uint64_t checksum = checksum_of(world);
    lf_automaton_free(automaton);
    lf_world_free(world);
    return checksum;
}

Test(faults, rules_run_where_executable_memory_is_refused) {
    if (!lf_kernel_available(LF_KERNEL_AVX2)) cr_skip_test("this CPU lacks AVX2");
    static const char *const rules[] = {"B36/S23", "B3/S2-i34q", "23/36/4"};
    static const lf_engine engines[] = {LF_ENGINE_DENSE, LF_ENGINE_TILES, LF_ENGINE_HASHLIFE};
    for (size_t i = 0; i < LF_COUNT(rules); i++) {
        faults_refuse_execution = false;
        uint64_t expected = checksum_after_a_long_run(rules[i], LF_ENGINE_DENSE);
        faults_refuse_execution = true;
        for (size_t engine = 0; engine < LF_COUNT(engines); engine++) {
            long before = faults_refusals;
            cr_assert_eq(checksum_after_a_long_run(rules[i], engines[engine]), expected);
            cr_assert_gt(faults_refusals, before, "%s on engine %zu", rules[i], engine);
        }
    }
}
