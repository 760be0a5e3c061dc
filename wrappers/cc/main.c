/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo-cc: stands in for a variant's compiler, and adds the flags of its stage and copy mode. */
#include "call.h"
#include "launch.h"
#include "paths.h"
#include "recipe.h"
#include "rename.h"
#include "rules.h"
#include "share.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REDIRECT SUPPORT_LINK "/wrappers/redirect"

static const char USAGE[] =
    "Usage: pktpgo-cc --rules=FILE COMPILER [ARGUMENT]...\n"
    "Runs COMPILER with the flags that FILE adds. pktpgo writes FILE and gives this command to\n"
    "Meson. Set PKTPGO_CC_TRACE=1 to see what becomes of each call.\n";

static Words final_command(const Call *call, const Words *launcher)
{
    if (getenv("PKTPGO_CC_TRACE")) {
        fprintf(stderr, "pktpgo-cc: %s:", call_kind_name(call->kind));
        for (size_t i = 0; i < call->words.count; i++)
            fprintf(stderr, " %s", call->words.items[i]);
        fputc('\n', stderr);
    }
    const Words compiler = call->had_response_file && call->output
                               ? launch_through_file(&call->words, format("%s.args", call->output))
                               : call->words;
    Words command = {0};
    if (launcher)
        words_extend(&command, launcher);
    words_extend(&command, &compiler);
    return command;
}

/* Our folder goes before every other, so that its rte_memcpy.h is found first. */
static void add_redirect(Call *call, const Rules *rules)
{
    Words words = {0};
    size_t i = 0;
    for (; i < call->words.count && call->words.items[i][0] != '-'; i++)
        words_add(&words, call->words.items[i]);
    words_add(&words, "-I" REDIRECT);
    call->source += call->source >= i;
    for (; i < call->words.count; i++)
        words_add(&words, call->words.items[i]);

    const char *header = rules_forced_header(rules, call->output);
    if (header) {
        words_add(&words, format("-DPKTPGO_RTE_MEMCPY_H=\"%s\"", header));
        words_add(&words, "-idirafter.");
        words_add(&words, "-include");
        words_add(&words, REDIRECT "/rte_memcpy.h");
    }
    call->words = words;
}

/* Debug information then names no folder of this machine, and builds can be reproduced. */
static void hide_folders(Call *call, const char *build)
{
    setenv("PWD", build, 1);
    words_add(&call->words, format("-fdebug-prefix-map=%s=.", build));
    words_add(&call->words, "-fdebug-prefix-map=" SOURCE_LINK "/=");
}

/* A cache or a remote compiler does not know that the profile is an input and the notes an output.
 * These settings also reach one that poses as the compiler on PATH. */
static void keep_local(void)
{
    setenv("CCACHE_DISABLE", "1", 1);
    setenv("DISTCC_HOSTS", "localhost", 1);
    setenv("ICECC", "disable", 1);
}

static int compile_guided(const Call *call, const char *folder, const GuidedCalls *guided)
{
    const Call first = rename_preprocessing(call, format("%s/" GUIDE_HEADER, folder));
    const Words preprocess = final_command(&first, NULL);
    const int status = launch_and_wait(&preprocess);
    if (status != 0)
        return status;
    rename_calls(call, guided);
    const Call second = rename_compiling(call);
    const Words command = final_command(&second, NULL);
    launch_exec(&command);
}

static int compile(Call *call, const Rules *rules, const char *build)
{
    paths_stabilise(call, rules, build);
    const bool in_scope = rules_cover(rules, paths_in_project(call->words.items[call->source]));
    const bool profiled = in_scope && strcmp(rules->stage, "plain") != 0;
    const bool reads_profile = in_scope && strcmp(rules->stage, "use") == 0;
    const Words copy_flags = in_scope ? rules->copy : (Words){0};

    words_extend(&call->words, &rules->all);
    words_add(&call->words, format("-frandom-seed=%s", call->output));
    if (in_scope)
        words_extend(&call->words, &rules->scoped);
    if (copy_flags.count)
        add_redirect(call, rules);
    if (profiled)
        keep_local();

    const GuidedCalls guided =
        guide_load(in_scope ? rules->guide : NULL, call->words.items[call->source]);
    const bool shared = rules->share && call->depfile && !call->has_hidden_files &&
                        !reads_profile && guided.count == 0;
    const Share share = shared ? share_open(rules->share, call, &copy_flags) : (Share){0};
    if (shared && share_fetch(&share))
        return 0;
    words_extend(&call->words, &copy_flags);
    hide_folders(call, build);
    if (guided.count > 0)
        return compile_guided(call, rules->guide, &guided);
    const Words command = final_command(call, profiled ? NULL : &rules->launcher);
    if (!shared)
        launch_exec(&command);
    const int status = launch_and_wait(&command);
    if (status == 0)
        share_store(&share);
    return status;
}

/* pktpgo finds the programs, and links them again with other layouts, from these records. */
static void record_link(const Call *call)
{
    char *record = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&record, &size);
    for (size_t i = 0; stream && i < call->words.count; i++)
        fwrite(call->words.items[i], strlen(call->words.items[i]) + 1, 1, stream);
    const char *path = format("%s.pktpgo-link", call->output);
    if (!stream || fclose(stream) != 0 || !write_file(path, record, size))
        die("cannot write %s: %s", path, strerror(errno));
}

static void prepare_link(Call *call, const Rules *rules, const char *build)
{
    words_extend(&call->words, &rules->all);
    words_extend(&call->words, &rules->link);
    words_extend(&call->words, call->is_static ? &rules->link_static : &rules->link_dynamic);
    for (size_t i = 0; i < rules->link.count; i++)
        call->has_lto |= has_prefix(rules->link.items[i], "-flto");
    if (call->has_lto) {
        words_add(&call->words, format("-frandom-seed=%s", call->output));
        hide_folders(call, build);
    }
    record_link(call);
}

static int link_and_rewrite(const Call *call, const Rules *rules, const char *counts)
{
    const Words link = final_command(call, NULL);
    const char *rewritten = format("%s.bolt", call->output);
    Words rewrite = {0};
    words_extend(&rewrite, &rules->rewrite);
    words_add(&rewrite, call->output);
    words_add(&rewrite, format("--data=%s", counts));
    words_add(&rewrite, "-o");
    words_add(&rewrite, rewritten);
    const int status = launch_and_wait(&link);
    if (status != 0)
        return status;
    if (launch_and_wait(&rewrite) != 0 || rename(rewritten, call->output) != 0) {
        unlink(call->output);
        die("BOLT could not rewrite %s", call->output);
    }
    return 0;
}

static int follow_rules(Call *call, const char *path)
{
    Rules rules = rules_load(path);
    if (rules.profile)
        recipe_prepare(&rules, path);
    const char *build = realpath(".", NULL);
    if (!build)
        die("cannot name the build folder: %s", strerror(errno));
    if (call->kind == CALL_COMPILE)
        return compile(call, &rules, build);
    if (call->kind == CALL_ASSEMBLE) {
        paths_stabilise(call, &rules, build);
        hide_folders(call, build);
    } else {
        prepare_link(call, &rules, build);
        const char *counts = format("%s.fdata", call->output);
        if (rules.rewrite.count && access(counts, F_OK) == 0)
            return link_and_rewrite(call, &rules, counts);
    }
    const Words command = final_command(call, NULL);
    launch_exec(&command);
}

int main(int argc, char **argv)
{
    if (argc < 3 || !has_prefix(argv[1], "--rules=")) {
        const bool asked = argc == 2 && strcmp(argv[1], "--help") == 0;
        fputs(USAGE, asked ? stdout : stderr);
        return asked ? 0 : 2;
    }
    Call call = call_read(argv + 2);
    if (call.kind == CALL_COMPILE || call.kind == CALL_ASSEMBLE || call.kind == CALL_LINK)
        return follow_rules(&call, argv[1] + strlen("--rules="));
    call.had_response_file = false;
    call.words = (Words){(const char **)argv + 2, (size_t)argc - 2};
    const Words command = final_command(&call, NULL);
    launch_exec(&command);
}
