/* SPDX-License-Identifier: BSD-3-Clause */
#include "launch.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

__attribute__((noreturn)) static void cannot_run(const Words *command, int error)
{
    die("cannot run %s: %s; 'pktpgo doctor' lists the compilers", command->items[0],
        strerror(error));
}

void launch_exec(const Words *command)
{
    execvp(command->items[0], (char *const *)command->items);
    cannot_run(command, errno);
}

int launch_and_wait(const Words *command, const char *messages)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (messages)
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, messages,
                                         O_WRONLY | O_CREAT | O_TRUNC, 0666);
    pid_t child = 0;
    const int error = posix_spawnp(&child, command->items[0], &actions, NULL,
                                   (char *const *)command->items, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        cannot_run(command, error);
    int status = 0;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            die("lost track of %s: %s", command->items[0], strerror(errno));
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static void write_quoted(FILE *file, const char *word)
{
    fputc('"', file);
    for (; *word; word++) {
        if (*word == '"' || *word == '\\')
            fputc('\\', file);
        fputc(*word, file);
    }
    fputs("\"\n", file);
}

Words launch_through_file(const Words *command, const char *path)
{
    FILE *file = fopen(path, "we");
    for (size_t i = 1; file && i < command->count; i++)
        write_quoted(file, command->items[i]);
    if (!file || fclose(file) != 0)
        die("cannot write %s: %s", path, strerror(errno));
    Words shortened = {0};
    words_add(&shortened, command->items[0]);
    words_add(&shortened, format("@%s", path));
    return shortened;
}
