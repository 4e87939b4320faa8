/* All that depends on the operating system. unix/ and windows/ each implement it.
 *
 * Paths are UTF-8 on Windows. A failure gives false, NULL or -1, and sets errno. */
#ifndef LF_OS_OS_H
#define LF_OS_OS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Cores, limits and clocks. */

/* A limit that is not set is INT64_MAX, and a cache of unknown size is 0. */
typedef struct lf_offer {
    int64_t cores, quota_cores, tasks, memory, caches[2];
} lf_offer;

/* It takes files or a trap to find, and so is found once a process. */
const lf_offer *lf_os_offer(void);

/* On this process alone. */
int64_t lf_os_memory_limit(void);

bool lf_os_has_room_for_threads(int threads);
int64_t lf_os_process(void);

/* Whether this thread came out of fork(), with no exec since; false if that is unknown. */
bool lf_os_thread_was_forked(void);

/* The core that runs this thread now; -1 where the system does not say. */
int lf_os_current_core(void);

/* Moves this thread to another core if it may use one, and leaves its affinity as it was. */
void lf_os_leave_core(int core);

void lf_os_yield(void);

/* For less than a second. A signal may end it early. */
void lf_os_nap(double seconds);

double lf_wall_seconds(void);
double lf_thread_seconds(void);

/* Memory. */

enum { LF_CACHE_LINE = 64, LF_HUGE_PAGE = 2 << 20 };

/* Aligned to a cache line. */
void *lf_os_allocate(size_t size);
void lf_os_free(void *data);

/* Pages of zeros, which are huge where the size and the system allow. */
void *lf_os_map(size_t size);
void lf_os_unmap(void *pages, size_t size);

/* Resizes without a copy, if the system can. New bytes are zero. */
void *lf_os_remap(void *pages, size_t size, size_t new_size);

/* Gives back the memory of whole pages, which must not be used again before they are unmapped. */
void lf_os_discard(void *pages, size_t size);

/* The pages are then no longer writable. */
bool lf_os_make_executable(void *pages, size_t size);

/* Files. Their bytes are never translated. */

enum { LF_STDIN, LF_STDOUT, LF_STDERR, LF_PATH_SIZE = 4096 };

typedef enum lf_file_kind { LF_NO_FILE, LF_REGULAR_FILE, LF_FOLDER, LF_SPECIAL_FILE } lf_file_kind;

typedef struct lf_file_facts {
    lf_file_kind kind;
    uint64_t size; /* 0 unless it is regular */
    uint64_t device, number;
} lf_file_facts;

lf_file_facts lf_os_facts(const char *path);
lf_file_facts lf_os_facts_of(int fd);

static inline bool lf_is_same_file(lf_file_facts first, lf_file_facts second) {
    return first.kind && second.kind && first.device == second.device &&
           first.number == second.number;
}

/* Where the name of the file starts, after its folder. */
const char *lf_os_last_part(const char *path);

/* Whether two such names would be one file, as the system's usual disks go. */
bool lf_os_is_same_name(const char *first, const char *second);

/* For reading; "-" is standard input. This and the next three fail with EINTR on a signal. */
int lf_os_open(const char *path);
int64_t lf_os_read(int fd, void *to, size_t room);
int64_t lf_os_write(int fd, const void *bytes, size_t size);
int64_t lf_os_write_at(int fd, const void *bytes, size_t size, uint64_t offset);
void lf_os_close(int fd);

/* Of a regular file. Threads may read at once, after which its position is unknown. */
int64_t lf_os_read_at(int fd, void *to, size_t room, uint64_t offset);
int64_t lf_os_position(int fd);
bool lf_os_seek(int fd, int64_t offset);

typedef struct lf_folder lf_folder;

lf_folder *lf_os_open_folder(const char *path);
void lf_os_close_folder(lf_folder *folder);

/* The name lasts until the next call, and at the end errno is 0. A link has its target's kind,
 * but one to a folder is special, so that no walk can go round in circles. */
const char *lf_os_next_entry(lf_folder *folder, lf_file_kind *kind);

/* Quicker than opening by the whole path. */
int lf_os_open_entry(lf_folder *folder, const char *name);

/* A new file that takes an old one's place in one step. */
typedef struct lf_replacement {
    int fd;
    bool syncs;                   /* the commit waits for the disk */
    bool vanishes;                /* it has a name, but the system removes it if the process ends */
    char target[LF_PATH_SIZE];    /* with links followed; empty when writing in place */
    char temporary[LF_PATH_SIZE]; /* empty while the new file has no name */
} lf_replacement;

/* "-", standard output and error by any name, devices and pipes are opened in place. */
bool lf_replacement_open(lf_replacement *file, const char *path);
bool lf_replacement_commit(lf_replacement *file);

/* Removes the new file unless it was committed. Also safe after a failed open. */
void lf_replacement_close(lf_replacement *file);

bool lf_os_is_terminal(int fd);

/* The rest is for the programs, and is not in the library. First, their start and end. */

/* Readies the standard streams for bytes and UTF-8, and returns the arguments as paths are spelt.
 */
char **lf_os_start_program(char **argv);

/* For the system's shells: the mark around a word, and how that mark is spelt inside it. */
extern const char lf_os_quote[], lf_os_inner_quote[];

/* As Unix numbers them. */
enum { LF_INTERRUPT = 2, LF_BROKEN_PIPE = 13, LF_TERMINATE = 15 };

/* Both callbacks may run in a signal handler, or on another thread. */
void lf_os_on_ending(void (*note)(int signal));
void lf_os_call_after(int seconds, void (*call)(void));

/* Ends the process at once. Safe in those callbacks. */
_Noreturn void lf_os_end_now(int status);

/* A function of a shared library, such as "archive" in version 13, which is loaded if need be. */
void *lf_os_find_function(const char *library, int version, const char *name);

/* Whether the C library's charset is UTF-8 on this thread, whatever the user's locale. */
void lf_os_use_utf8(bool is_wanted);

/* The terminal. */

/* As in TERM. It may be NULL. */
const char *lf_os_terminal_name(void);

/* Zero where it is unknown. */
typedef struct lf_terminal_size {
    int columns, rows;
} lf_terminal_size;

lf_terminal_size lf_os_terminal_size(int fd);

/* Writes `enter_text`, and reads keys as they come. However the process ends or stops, the terminal
 * is given back, and `leave_text` is written. */
void lf_os_take_terminal(const char *enter_text, const char *leave_text);

/* Safe to call at any time, and in a signal handler. */
void lf_os_give_terminal_back(void);

/* Beside plain characters. LF_KEY_REDRAW follows a resize, and coming back from Ctrl-Z. */
enum { LF_KEY_NONE = 0, LF_KEY_UP = 256, LF_KEY_DOWN, LF_KEY_RIGHT, LF_KEY_LEFT, LF_KEY_REDRAW };

/* Waits this long at most. A signal ends the wait too. */
int lf_os_key(double seconds);
bool lf_os_has_keys(void);

/* For life-serve and life-mpi, and so not on Windows. */

/* A write to a closed pipe or socket then fails like any other. */
void lf_os_ignore_broken_pipes(void);

/* Raises the limit if need be. If that fails, `most` is how high it may go. */
bool lf_os_allow_open_files(uint64_t wanted, uint64_t *most);

/* The thread is detached, and leaves all signals to the others. */
bool lf_os_start_thread(void *(*run)(void *), void *argument, size_t stack_bytes);

void lf_os_lower_thread_priority(int niceness);

/* Makes a pthread_cond_t, and returns the clockid_t that times it: a steady one if that can be. */
int lf_os_init_condition(void *condition);

/* Of a TCP connection: the bytes that have yet to arrive, and the seconds since any came. Where the
 * system does not say, they are 0 and infinity. */
int lf_os_undelivered_bytes(int socket);
double lf_os_silent_seconds(int socket);

/* Of a file that exists, with links followed. */
bool lf_os_full_path(const char *path, char full[LF_PATH_SIZE]);

/* Names the new file in `temporary`, for other processes to open. The name is ".NAME.part", so that
 * the next run replaces one that a crash has left. */
bool lf_replacement_share(lf_replacement *file);

/* Takes room on the disk now, if its file system can. */
bool lf_os_reserve(int fd, int64_t size);

/* A bit for each core that this process may use. */
enum { LF_CORE_MASK_BYTES = 128 };
void lf_os_allowed_cores(uint8_t mask[LF_CORE_MASK_BYTES]);

#endif
