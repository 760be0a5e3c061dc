/* SPDX-License-Identifier: BSD-3-Clause */
#include "build/runtime.h"

#include "base/files.h"
#include "base/installation.h"
#include "base/process.h"
#include "base/stamp.h"

static char *folder_of(const Plan *plan, const Variant *variant)
{
    return out_path(plan->out, "work/%s/%s",
                    variant->stage == STAGE_RECORD ? "recorder" : "runtime",
                    variant->compiler->name);
}

static gboolean run_compiler(const Compiler *compiler, const char *const *arguments,
                             const ProcessSpec *place, GError **error)
{
    g_autoptr(Strings) command = compiler_command(compiler);
    strings_add_all(command, WORDS("-std=gnu11", "-D_GNU_SOURCE", "-O1", "-fPIC", "-w"));
    strings_add_all(command, arguments);
    ProcessSpec spec = *place;
    spec.argv = strings_vector(command);
    return process_run(&spec, error) ||
           fail_within(error, "%s cannot compile pktpgo's runtime: ", compiler->name);
}

gboolean runtime_build(const Plan *plan, const Variant *variant, GError **error)
{
    const Compiler *compiler = variant->compiler;
    g_autofree char *folder = folder_of(plan, variant);
    g_autofree char *stamp = path_join(folder, "stamp.json");
    g_autofree char *key =
        fingerprint_of(WORDS(plan->support_fingerprint, compiler->program, compiler->banner));
    g_autoptr(json_t) done = stamp_read(stamp, key);
    if (done)
        return TRUE;
    g_autofree char *module = path_join(installation_support(), "wrappers/runtime/module.c");
    g_autofree char *process = path_join(installation_support(), "wrappers/runtime/process.c");
    g_autofree char *recorder = path_join(installation_support(), "wrappers/sites/recorder.c");
    const char *const *sources =
        variant->stage == STAGE_RECORD
            ? WORDS("-c", module, process, recorder, "-DPKTPGO_RECORD_SITES")
            : WORDS("-c", module, process);
    g_autofree char *log = out_new_log(plan->out, "runtime", compiler->name);
    const ProcessSpec place = {.log = log, .folder = folder};
    return folder_renew(folder, error) && run_compiler(compiler, sources, &place, error) &&
           run_compiler(compiler,
                        WORDS("-shared", "process.o", "-pthread", "-Wl,-z,nodelete", "-o",
                              "libpktpgo-runtime.so"),
                        &place, error) &&
           stamp_write(stamp, key, json_true(), error);
}

/* The library has no soname, so programs find it by its full path. */
void runtime_add_rules(const Plan *plan, const Variant *variant, Strings *rules)
{
    g_autofree char *folder = folder_of(plan, variant);
    if (variant->stage == STAGE_RECORD)
        strings_addf(rules, "link %s/recorder.o", folder);
    strings_addf(rules, "link %s/module.o", folder);
    strings_addf(rules, "link-dynamic %s/libpktpgo-runtime.so", folder);
    strings_addf(rules, "link-static %s/process.o", folder);
    strings_add(rules, "link-static -pthread");
    strings_add(rules, "link -Wl,--wrap=_exit,--wrap=_Exit,--wrap=quick_exit,--wrap=execv,"
                       "--wrap=execvp,--wrap=execve,--wrap=signal,--wrap=__sysv_signal,"
                       "--wrap=sigaction");
}
