/* SPDX-License-Identifier: BSD-3-Clause */
#include "base/console.h"

#include "base/forecast.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    MAX_KINDS = 24,
    MOST_CHANGES_NAMED = 3,
    TERMINAL_REFRESH_SECONDS = 1,
    PLAIN_REFRESH_SECONDS = 30
};

/* A step that has begun, and its count of files. */
typedef struct {
    Activity *kind;
    guint done, total;
} Running;

typedef struct {
    const char *thing;
    guint reused, redone;
    Strings *changes;
} Reuse;

/* There is one terminal, so there is one of these. */
static struct {
    GMutex lock;
    Forecast forecast;
    GData *running; /* by subject */
    guint files_done, files;
    Reuse reuses[MAX_KINDS];

    char activity[160];
    double start, last_end, last_shown, deadline;
    gboolean line_open, is_open_ended;
    Strings *warnings;
} console;

static gboolean on_terminal(void)
{
    return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static void close_line(void)
{
    if (console.line_open)
        fputs("\r\033[K", stderr);
    console.line_open = FALSE;
}

void note(const char *format, ...)
{
    g_autofree char *text = FORMATTED(format);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&console.lock);
    close_line();
    fprintf(stderr, "pktpgo: %s\n", text);
}

void warn(const char *format, ...)
{
    g_autofree char *text = FORMATTED(format);
    g_mutex_lock(&console.lock);
    if (!console.warnings)
        console.warnings = strings_new();
    const gboolean is_new = !strings_contain(console.warnings, text);
    strings_add_new(console.warnings, text);
    g_mutex_unlock(&console.lock);
    if (is_new)
        note("warning: %s", text);
}

const Strings *warnings_so_far(void)
{
    return console.warnings;
}

static Activity *find_kind(const char *name)
{
    return forecast_kind(&console.forecast, name);
}

static char *time_left_in_words(void)
{
    const double seconds = console.deadline
                               ? MAX(console.deadline - now(), 0)
                               : forecast_seconds_left(&console.forecast, now() - console.last_end);
    const int left = (int)MAX(seconds, 1);
    return seconds < 0 || console.is_open_ended
               ? g_strdup("time left not known yet")
               : g_strdup_printf("%s %d:%02d left", console.deadline ? "at most" : "about",
                                 left / 60, left % 60);
}

/* Steps are not counted: how many launches a race takes shows only while it runs. */
static void show(void)
{
    const int spent = (int)(now() - console.start);
    g_autofree char *left = time_left_in_words();
    g_autofree char *files =
        g_strdup_printf(" (%u of %u files)", console.files_done, console.files);
    g_autofree char *line = g_strdup_printf("[%d:%02d, %s] %s%s", spent / 60, spent % 60, left,
                                            console.activity, console.files ? files : "");
    struct winsize window = {0};
    console.line_open = on_terminal() && ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0;
    if (console.line_open)
        fprintf(stderr, "\r%.*s\033[K", window.ws_col > 1 ? window.ws_col - 1 : 79, line);
    else
        fprintf(stderr, "%s\n", line);
    console.last_shown = now();
}

void progress_expect(const char *kind, guint steps, double guessed_seconds_each)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&console.lock);
    find_kind(kind)->left += steps;
    find_kind(kind)->guess = guessed_seconds_each;
}

void progress_expect_builds(const char *kind, guint steps, double plain_builds_each)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&console.lock);
    find_kind(kind)->left += steps;
    find_kind(kind)->builds = plain_builds_each;
}

void progress_count_files(const char *subject, guint done, guint total)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&console.lock);
    Running *step = g_datalist_get_data(&console.running, subject);
    if (!step)
        return;
    console.files_done += done - step->done;
    console.files += total - step->total;
    step->kind->begun += (double)done / MAX(total, 1) - (double)step->done / MAX(step->total, 1);
    step->kind->begun = console.files ? step->kind->begun : 0;
    *step = (Running){step->kind, done, total};
}

void progress_revise(const char *kind, guint steps_left, double seconds_each)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&console.lock);
    *find_kind(kind) = (Activity){.name = kind, .left = steps_left, .guess = seconds_each};
    console.last_end = now();
}

void progress_deadline(double when)
{
    console.deadline = when;
}

void progress_unknown(void)
{
    console.is_open_ended = TRUE;
}

void progress_begin(const char *kind, const char *subject)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&console.lock);
    if (console.start == 0)
        console.start = console.last_end = now();
    find_kind(kind)->left = MAX(find_kind(kind)->left, 1);
    console.forecast.current = find_kind(kind);
    g_datalist_set_data_full(&console.running, subject,
                             g_memdup2(&(Running){.kind = find_kind(kind)}, sizeof(Running)),
                             g_free);
    g_snprintf(console.activity, sizeof console.activity, "%.*s %s", (int)strcspn(kind, ":"), kind,
               subject);
    show();
}

/* Steps overlap, so each is charged the time since the last one ended. */
void progress_end(const char *kind)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&console.lock);
    Activity *counted = find_kind(kind);
    counted->left -= counted->left > 0;
    counted->timed++;
    counted->seconds += now() - console.last_end;
    console.last_end = now();
}

void progress_skip(const char *kind)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&console.lock);
    find_kind(kind)->left -= find_kind(kind)->left > 0;
}

void progress_reuse(const char *thing, const char *change)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&console.lock);
    Reuse *reuse = console.reuses;
    while (reuse->thing && !g_str_equal(reuse->thing, thing))
        reuse++;
    g_assert(reuse < console.reuses + MAX_KINDS - 1);
    if (!reuse->thing)
        *reuse = (Reuse){thing, .changes = strings_new()};
    ++*(change ? &reuse->redone : &reuse->reused);
    if (change && reuse->changes->len < MOST_CHANGES_NAMED)
        strings_add_new(reuse->changes, change);
}

static void account_for_reuse(void)
{
    g_autoptr(Strings) reused = strings_new();
    g_autoptr(Strings) parts = strings_new();
    for (Reuse *reuse = console.reuses; reuse->thing; reuse++) {
        g_autofree char *changes = strings_join(reuse->changes, ", and ");
        if (reuse->reused)
            strings_addf(reused, "%u %s%s", reuse->reused, reuse->thing,
                         reuse->reused > 1 ? "s" : "");
        if (reuse->redone)
            strings_addf(parts, "redid %u %s%s because %s", reuse->redone, reuse->thing,
                         reuse->redone > 1 ? "s" : "", changes);
        g_ptr_array_unref(reuse->changes);
        *reuse = (Reuse){0};
    }
    g_autofree char *list = strings_join(reused, ", ");
    g_autofree char *rest = strings_join(parts, "; ");
    if (*list || *rest)
        note("reused %s%s%s", *list ? list : "nothing", *rest ? "; " : "", rest);
}

void progress_tick(void)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&console.lock);
    const int period = on_terminal() ? TERMINAL_REFRESH_SECONDS : PLAIN_REFRESH_SECONDS;
    if (console.activity[0] && now() - console.last_shown >= period)
        show();
}

void progress_abandon(void)
{
    close_line();
    console.activity[0] = '\0';
}

void progress_finish(void)
{
    progress_abandon();
    account_for_reuse();
}
