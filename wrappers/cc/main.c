/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo-cc: stands in for a variant's compiler, and adds the flags of its stage and copy mode. */
#include "call.h"
#include "launch.h"
#include "outputs.h"
#include "paths.h"
#include "recipe.h"
#include "rename.h"
#include "rules.h"
#include "share.h"
#include "slot.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REDIRECT SUPPORT_LINK "/wrappers/redirect"
#define ANY_FOLDER "/proc/self/cwd"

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

static bool has_flag(const Call *call, const char *start)
{
    for (size_t i = 0; i < call->words.count; i++)
        if (has_prefix(call->words.items[i], start))
            return true;
    return false;
}

/* Debug information then names no folder of this machine, and builds can be reproduced. GCC's
 * objects for LTO hold the folder whatever the map says, so it gets a name that all variants share.
 * An instrumented program needs the real one. */
static void hide_folders(Call *call, const char *build)
{
    if (has_flag(call, "-flto") && !has_flag(call, "-fprofile-generate") &&
        access(ANY_FOLDER, F_OK) == 0) {
        setenv("PWD", ANY_FOLDER, 1);
        words_add(&call->words, "-fdebug-prefix-map=" ANY_FOLDER "=.");
    } else {
        setenv("PWD", build, 1);
    }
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

/* What a compiler says of a profile is kept beside the object, and lasts as long as that. */
static int run_compiler(const Call *call, const Rules *rules)
{
    const bool is_plain = strcmp(rules->stage, "plain") == 0 && !rules->guide;
    const char *messages =
        strcmp(rules->stage, "use") == 0 ? format("%s" MESSAGES_SUFFIX, call->output) : NULL;
    const Words command = final_command(call, is_plain ? &rules->launcher : NULL);
    const int status = launch_and_wait(&command, messages);
    const char *said = messages ? read_file(messages, NULL) : NULL;
    fputs(said ? said : "", stderr);
    return status;
}

static int compile_guided(const Call *call, const Rules *rules, const GuidedCalls *guided)
{
    const Call first = rename_preprocessing(call, format("%s/" GUIDE_HEADER, rules->guide));
    const Words preprocess = final_command(&first, NULL);
    const int status = launch_and_wait(&preprocess, NULL);
    if (status != 0)
        return status;
    rename_calls(call, guided);
    const Call second = rename_compiling(call);
    return run_compiler(&second, rules);
}

static int compile(Call *call, const Rules *variant, const char *build)
{
    paths_stabilise(call, variant, build);
    Rules rules = rules_for_source(variant, paths_in_project(call->words.items[call->source]));
    words_extend(&call->words, &rules.all);
    words_add(&call->words, format("-frandom-seed=%s", call->output));
    words_extend(&call->words, &rules.scoped);
    if (rules.copy.count)
        add_redirect(call, &rules);
    if (strcmp(rules.stage, "plain") != 0)
        keep_local();

    const GuidedCalls guided = guide_load(rules.guide, call->words.items[call->source]);
    rules.guide = guided.count > 0 ? rules.guide : NULL;
    const bool reads_unseen = rules.guide || strcmp(rules.stage, "use") == 0;
    const bool shared = rules.share && call->depfile && !call->has_hidden_files &&
                        (rules.share_as || !reads_unseen);
    const Share share = shared ? share_open(&rules, call, reads_unseen) : (Share){0};
    if (shared && share_fetch(&share))
        return 0;
    words_extend(&call->words, &rules.copy);
    hide_folders(call, build);
    slot_take(&rules.slots);
    const int status =
        rules.guide ? compile_guided(call, &rules, &guided) : run_compiler(call, &rules);
    if (shared && status == 0)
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
    const char *path = format("%s" LINK_RECORD_SUFFIX, call->output);
    if (!stream || fclose(stream) != 0 || !write_file(path, record, size))
        die("cannot write %s: %s", path, strerror(errno));
}

/* With LTO's machine code, pktpgo can link again without LTO. */
static void keep_lto_output(Call *call, const Rules *rules)
{
    const char *path = format("%s" LTO_FOLDER_SUFFIX, call->output);
    mkdir(path, 0777);
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        unlink(format("%s/%s", path, entry->d_name));
    closedir(folder);
    setenv("TMPDIR", path, 1);
    for (size_t i = 0; i < rules->lto.count; i++) {
        const char *flag = rules->lto.items[i], *mark = strstr(flag, "{}");
        words_add(&call->words,
                  mark ? format("%.*s%s%s", (int)(mark - flag), flag, path, mark + 2) : flag);
    }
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
    if (call->has_lto && rules->lto.count && !strchr(call->output, ','))
        keep_lto_output(call, rules);
}

static int rewrite(const char *program, const Rules *rules, const char *counts)
{
    const char *rewritten = format("%s.bolt", program);
    Words command = {0};
    words_extend(&command, &rules->rewrite);
    words_add(&command, program);
    words_add(&command, format("--data=%s", counts));
    words_add(&command, "-o");
    words_add(&command, rewritten);
    if (launch_and_wait(&command, NULL) != 0 || rename(rewritten, program) != 0) {
        unlink(program);
        die("BOLT could not rewrite %s", program);
    }
    return 0;
}

static int link_program(Call *call, const Rules *rules, const char *build)
{
    prepare_link(call, rules, build);
    slot_take(&rules->slots);
    const Words command = final_command(call, NULL);
    const int status = launch_and_wait(&command, NULL);
    const char *counts = format("%s.fdata", call->output);
    return status == 0 && rules->rewrite.count && access(counts, F_OK) == 0
               ? rewrite(call->output, rules, counts)
               : status;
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
    if (call->kind == CALL_LINK)
        return link_program(call, &rules, build);
    paths_stabilise(call, &rules, build);
    hide_folders(call, build);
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
