#include "os/process.h"

#include <pthread.h>
#include <rigcal/geometry.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static void (*on_interrupt)(void);
static const char *(*on_crash)(void);

/* A handler may take this lock, since a thread that holds it runs no handler. */
static pthread_mutex_t uninterrupted = PTHREAD_MUTEX_INITIALIZER;
static sigset_t mask_before;

void rc_interrupts_block(void)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    pthread_mutex_lock(&uninterrupted);
    mask_before = before;
}

void rc_interrupts_allow(void)
{
    const sigset_t before = mask_before;
    pthread_mutex_unlock(&uninterrupted);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void handle(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_ONSTACK}, old;
    sigfillset(&action.sa_mask);
    if (sigaction(number, NULL, &old) == 0 && old.sa_handler == SIG_DFL)
        sigaction(number, &action, NULL);
}

/* The signal arrives as the handler returns. */
static void take_its_course(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}

static void interrupted(int number)
{
    on_interrupt();
    take_its_course(number);
}

void rc_interrupts_catch(void (*clean_up)(void))
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    on_interrupt = clean_up;
    for (size_t i = 0; i < RC_COUNT(numbers); i++)
        handle(numbers[i], interrupted);
}

static void crashed(int number)
{
    const char *text = on_crash();
    if (text) {
        (void)!write(STDERR_FILENO, text, strlen(text));
        _exit(2);
    }
    take_its_course(number);
}

void rc_crashes_catch(const char *(*last_words)(void))
{
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    static char spare_stack[1 << 16]; /* for when the main thread's has overflowed */
    on_crash = last_words;
    stack_t old;
    if (sigaltstack(NULL, &old) == 0 && (old.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    for (size_t i = 0; i < RC_COUNT(numbers); i++)
        handle(numbers[i], crashed);
}
