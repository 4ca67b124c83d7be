/* Preloaded into a student's program: a clock and random bytes that follow from
 * PLAYGRADE_SEED, and sleeps that take no time.
 *
 * The monotonic clock and getpid stay real. Faking the first hangs Java's and
 * Node's timers; faking the second breaks a program that signals itself.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

/* Before glibc 2.34 a program need not have these. */
#pragma weak dlsym
#pragma weak pthread_attr_setstacksize
#pragma weak pthread_setattr_default_np

#define MICROSECOND 1000ULL
#define MILLISECOND 1000000ULL
#define SECOND 1000000000ULL
/* A clock that is read this often is being waited on. */
#define POLLING 64
/* The random bytes that Python draws first. The next ones seed its `random`, as they do again after a fork. */
#define PYTHONS_HASH_SECRET 24

static uint64_t start, elapsed, readings, entropy, draws;
static const char *lines_file;
/* In a warm parent and its forks: the text of the seed that is being followed. */
static const char *followed_seed;

/* SplitMix64's output step. */
static uint64_t mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebULL;
    return bits ^ (bits >> 31);
}

static uint64_t number_in(const char *variable)
{
    uint64_t number = 0;
    for (const char *digit = getenv(variable); digit && *digit; digit++)
        number = number * 10 + (uint64_t)(*digit - '0');
    return number;
}

/* Left alone, every thread would reserve a stack as large as the first thread's. */
__attribute__((constructor)) static void size_thread_stacks(void)
{
    pthread_attr_t defaults;
    if (pthread_setattr_default_np && pthread_attr_init(&defaults) == 0
        && pthread_attr_setstacksize(&defaults, number_in("PLAYGRADE_THREAD_STACK")) == 0)
        pthread_setattr_default_np(&defaults);
}

/* No step is a round one, since the clock's last digits may be a program's dice. */
static uint64_t step_of(uint64_t reading)
{
    return (reading < POLLING ? MICROSECOND : MILLISECOND) + mix(start - reading) % (16 * MICROSECOND);
}

static void take_seed(void)
{
    entropy = mix(number_in("PLAYGRADE_SEED") + 1);
    /* From 2001 to 2020. A date in the future would hang a timed wait. */
    __atomic_store_n(&start, 1000000000 * SECOND + entropy % (600000000 * SECOND), __ATOMIC_RELEASE);
}

/* A warm parent changes the seed when Python has started, and again for each fork. The clock
 * then stands as it would if Python had just started under that seed. */
static void follow_seed(void)
{
    static uint64_t readings_at_start;
    static int has_started;
    const char *seed = getenv("PLAYGRADE_SEED");
    if (!seed || seed == followed_seed)
        return;
    if (!has_started) {
        has_started = 1;
        readings_at_start = readings;
    }
    followed_seed = seed;
    take_seed();
    draws = PYTHONS_HASH_SECRET;
    elapsed = 0;
    for (readings = 0; readings < readings_at_start;)
        elapsed += step_of(++readings);
}

/* Called on first use, since other libraries' constructors may run before ours would. */
static void prepare(void)
{
    if (__atomic_load_n(&start, __ATOMIC_ACQUIRE)) {
        if (followed_seed)
            follow_seed();
        return;
    }
    lines_file = getenv("PLAYGRADE_LINES");
    if (getenv("PLAYGRADE_FORKS"))
        followed_seed = getenv("PLAYGRADE_SEED");
    take_seed();
}

/* The grader keeps this file as long as the number of lines that it has typed. */
static uint64_t lines_typed(void)
{
    struct stat file;
    int found = lines_file && syscall(SYS_newfstatat, AT_FDCWD, lines_file, &file, 0) == 0;
    return found ? (uint64_t)file.st_size : 0;
}

/* Each reading moves the clock, or a program that waits for it to change would hang. */
static uint64_t now(void)
{
    prepare();
    uint64_t reading = __atomic_add_fetch(&readings, 1, __ATOMIC_RELAXED);
    uint64_t passed = __atomic_add_fetch(&elapsed, step_of(reading), __ATOMIC_RELAXED);
    /* The player takes from 1 to 7 seconds over each line. */
    uint64_t lines = lines_typed();
    return start + passed + (lines ? lines * 4 * SECOND + mix(start + lines) % (3 * SECOND) : 0);
}

/* A loop that polls clock() is a sleep, so each reply may skip some of it: a
 * quarter of the CPU limit, which leaves an endless loop to be caught. */
clock_t clock(void)
{
    static uint64_t line, polls, skipped, allowed;
    prepare();
    uint64_t lines = lines_typed();
    if (lines != line) {
        struct rlimit cpu;
        line = lines;
        polls = 0;
        allowed = skipped + (getrlimit(RLIMIT_CPU, &cpu) == 0 ? cpu.rlim_cur * SECOND / 4 : 0);
    }
    if (++polls > POLLING && skipped < allowed)
        skipped += MILLISECOND;
    struct timespec used = {0, 0};
    syscall(SYS_clock_gettime, CLOCK_PROCESS_CPUTIME_ID, &used);
    return (clock_t)((used.tv_sec * SECOND + used.tv_nsec + skipped) / (SECOND / CLOCKS_PER_SEC));
}

time_t time(time_t *out)
{
    time_t seconds = (time_t)(now() / SECOND);
    if (out)
        *out = seconds;
    return seconds;
}

/* Replaced by name, because its header gives `zone` another type before glibc 2.31. */
int time_of_day(struct timeval *out, void *zone) __asm__("gettimeofday");
int time_of_day(struct timeval *out, void *zone)
{
    (void)zone;
    uint64_t moment = now();
    out->tv_sec = (time_t)(moment / SECOND);
    out->tv_usec = (suseconds_t)(moment % SECOND / 1000);
    return 0;
}

int clock_gettime(clockid_t clock, struct timespec *out)
{
    static int (*real)(clockid_t, struct timespec *);
    if (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE) {
        uint64_t moment = now();
        out->tv_sec = (time_t)(moment / SECOND);
        out->tv_nsec = (long)(moment % SECOND);
        return 0;
    }
    if (!real && dlsym)
        real = (int (*)(clockid_t, struct timespec *))dlsym(RTLD_NEXT, "clock_gettime");
    return real ? real(clock, out) : (int)syscall(SYS_clock_gettime, clock, out);
}

int timespec_get(struct timespec *out, int base)
{
    clock_gettime(CLOCK_REALTIME, out);
    return base;
}

static uint32_t draw(void)
{
    return (uint32_t)mix(entropy + __atomic_add_fetch(&draws, 1, __ATOMIC_RELAXED) * 0x9e3779b97f4a7c15ULL);
}

uint32_t arc4random(void)
{
    prepare();
    return draw();
}

uint32_t arc4random_uniform(uint32_t bound)
{
    return (uint32_t)(((uint64_t)arc4random() * bound) >> 32);
}

void arc4random_buf(void *buffer, size_t length)
{
    prepare();
    for (size_t at = 0; at < length; at++)
        ((unsigned char *)buffer)[at] = (unsigned char)draw();
}

ssize_t getrandom(void *buffer, size_t length, unsigned flags)
{
    (void)flags;
    arc4random_buf(buffer, length);
    return (ssize_t)length;
}

int getentropy(void *buffer, size_t length)
{
    arc4random_buf(buffer, length);
    return 0;
}

/* std::random_device asks the processor, so it has to be replaced by name. */
unsigned random_device(void *self) __asm__("_ZNSt13random_device9_M_getvalEv");
unsigned random_device(void *self)
{
    (void)self;
    return arc4random();
}

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *length, struct timespec *left)
{
    /* A background thread's endless sleeps must not turn into an endless loop. */
    if (syscall(SYS_gettid) != syscall(SYS_getpid))
        return syscall(SYS_clock_nanosleep, clock, flags, length, left) == 0 ? 0 : 4 /* EINTR */;
    prepare();
    struct timespec from = {0, 0};
    if (flags & TIMER_ABSTIME)
        clock_gettime(clock, &from);
    int64_t skipped = (length->tv_sec - from.tv_sec) * (int64_t)SECOND + length->tv_nsec - from.tv_nsec;
    /* At most a minute, so that the clock stays in the past. */
    if (skipped > 0)
        __atomic_add_fetch(&elapsed, (uint64_t)skipped < 60 * SECOND ? (uint64_t)skipped : 60 * SECOND, __ATOMIC_RELAXED);
    return 0;
}

int nanosleep(const struct timespec *length, struct timespec *left)
{
    return clock_nanosleep(CLOCK_MONOTONIC, 0, length, left) == 0 ? 0 : -1;
}

int usleep(useconds_t microseconds)
{
    struct timespec length = {microseconds / 1000000, microseconds % 1000000 * 1000L};
    return nanosleep(&length, NULL);
}

unsigned sleep(unsigned seconds)
{
    struct timespec length = {seconds, 0};
    nanosleep(&length, NULL);
    return 0;
}

/* A select that watches nothing is a sleep, and is how Python sleeps up to 3.10. */
int select(int count, fd_set *restrict reads, fd_set *restrict writes, fd_set *restrict errors,
           struct timeval *restrict timeout)
{
    if (!timeout)
        return (int)syscall(SYS_pselect6, count, reads, writes, errors, NULL, NULL);
    struct timespec length = {timeout->tv_sec + timeout->tv_usec / 1000000, timeout->tv_usec % 1000000 * 1000L};
    if (count == 0)
        return nanosleep(&length, NULL);
    int ready = (int)syscall(SYS_pselect6, count, reads, writes, errors, &length, NULL);
    timeout->tv_sec = length.tv_sec;
    timeout->tv_usec = length.tv_nsec / 1000;
    return ready;
}

/* Java's Thread.sleep, under its two names. Java's main thread is not the
 * process's first, so every thread gets a very short real sleep. */
void JVM_Sleep(void)
{
    struct timespec length = {0, MILLISECOND / 2};
    syscall(SYS_clock_nanosleep, CLOCK_MONOTONIC, 0, &length, NULL);
}

void JVM_SleepNanos(void)
{
    JVM_Sleep();
}
