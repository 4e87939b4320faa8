/* /api/life: plays the world between commands and frames. */
#include "life.h"

#include <inttypes.h>
#include <math.h>

#include "common/program.h"
#include "conversations.h"

/* Flat out, HashLife would otherwise reach the last generation in a second or two. */
enum { MOST_SLICE = 1 << 16 };
/* One page may take this share of the server's memory for its world. */
enum { MEMORY_SHARE = 4 };
static const double SECONDS_A_SLICE = 0.006;

static bool on_progress(void *user, const lf_progress *progress) {
    life_table *table = user;
    if (!client_is_present(table->link.peer)) return false;
    if (!api_report(&table->link, progress) || !table->may_give_way) return true;
    return !table->next.name && !api_receive_waiting(&table->link, &table->next) &&
           !(table->is_resuming && api_is_frame_due(&table->link));
}

static void on_warning(void *user, const char *text) {
    api_tell(&((life_table *)user)->link, "warning", text);
}

lf_status life_go_to(life_table *table, uint64_t generation, lf_error *error) {
    table->may_give_way = true;
    table->link.told_at = lf_wall_seconds();
    lf_status status = timeline_go_to(&table->line, generation, error);
    table->may_give_way = false;
    table->link.has_changed = true;
    return status;
}

lf_status life_jump(life_table *table, uint64_t generation, lf_error *error) {
    lf_status status = life_go_to(table, table->goal = generation, error);
    table->is_jumping = status == LF_CANCELLED;
    return status;
}

static void resume_jump(life_table *table) {
    lf_error error;
    table->is_resuming = true;
    lf_status status = life_jump(table, table->goal, &error);
    table->is_resuming = false;
    if (status != LF_OK && status != LF_CANCELLED) api_tell(&table->link, "error", error.message);
}

static void play_slice(life_table *table) {
    double start = lf_wall_seconds();
    uint64_t count = table->slice;
    if (table->rate > 0) {
        double rate = (double)table->rate;
        /* Time that was lost is not made up for. */
        table->due = fmax(table->due, start - 4 * SECONDS_A_SLICE);
        count = (uint64_t)fmin((double)count, 1 + (start - table->due) * rate);
        table->due += (double)count / rate;
    }
    lf_error error;
    lf_status status = life_go_to(table, lf_world_generation(life_now(table)) + count, &error);
    if (status != LF_OK && status != LF_CANCELLED) {
        table->is_playing = false;
        api_tell(&table->link, "error", error.message);
    }
    double fitting = (double)count * SECONDS_A_SLICE / (lf_wall_seconds() - start + 1e-9);
    table->slice = (uint64_t)fmax(1, fmin(fmin(fitting, 2 * (double)table->slice), MOST_SLICE));
}

static double seconds_to_wait(const life_table *table) {
    if (table->is_jumping) return 0;
    if (!table->is_playing) return -1;
    return table->rate > 0 ? fmax(0, table->due - lf_wall_seconds()) : 0;
}

static void take_turn(life_table *table) {
    if (api_is_frame_due(&table->link)) life_send_frame(table);
    api_command command = table->next;
    table->next = (api_command){0};
    if (command.name || api_receive(&table->link, seconds_to_wait(table), &command) ||
        api_receive_waiting(&table->link, &command)) {
        lf_error error;
        api_finish(&table->link, &command, life_obey(table, &command, &error), &error);
    } else if (!api_is_frame_due(&table->link) && seconds_to_wait(table) == 0) {
        (table->is_jumping ? resume_jump : play_slice)(table);
    }
}

void talk_life(client *peer) {
    life_table table = {.link = {.peer = peer, .has_changed = true},
                        .settings = client_settings(peer),
                        .line.allowed = client_quota(peer)};
    table.settings.max_memory = table.line.allowed->memory / MEMORY_SHARE + 1;
    table.line.most_undo_bytes = table.settings.max_memory / MEMORY_SHARE;
    table.settings.on_progress = on_progress;
    table.settings.on_warning = on_warning;
    table.settings.user = &table;

    lf_world *world = NULL;
    lf_error error;
    if (lf_world_parse(&world, "x = 0, y = 0\n!", 14, "", LF_FORMAT_RLE, &table.settings, &error) ||
        timeline_put(&table.line, world, true, &error))
        client_close(peer, CLOSE_TRY_LATER, error.message);
    while (client_is_present(peer))
        take_turn(&table);
    api_finish(&table.link, &table.next, LF_OK, NULL);
    timeline_free(&table.line);
}
