/* SPDX-License-Identifier: BSD-3-Clause */
#include "stages/runtime.h"

#include "base/files.h"
#include "base/installation.h"
#include "base/stamp.h"
#include "toolchain/compiler.h"
#include "toolchain/dependence.h"

#define FLAGS "-std=gnu11", "-D_GNU_SOURCE", "-O1", "-fPIC", "-w"

/* BOLT brings a runtime of its own. */
gboolean runtime_is_needed(const Variant *variant)
{
    return variant->purpose != FOR_USE && !variant->steps[STEP_BOLT];
}

static const char *folder_of(const Build *build)
{
    return kept_take(out_path(build->folder.out, "work/%s/%s",
                              build->variant->purpose == FOR_RECORDING ? "recorder" : "runtime",
                              build->variant->compiler->name));
}

gboolean runtime_build(const Build *build, GError **error)
{
    const Compiler *compiler = build->variant->compiler;
    const char *folder = folder_of(build);
    const char *stamp = kept_path(folder, "stamp.json");
    g_autoptr(Inputs) inputs = inputs_new();
    compiler_add_inputs(compiler, inputs);
    workspace_add_own_inputs(inputs);
    if (stamp_read(stamp, inputs).result)
        return TRUE;
    const char *module = kept_path(installation_support(), "wrappers/runtime/module.c");
    const char *process = kept_path(installation_support(), "wrappers/runtime/process.c");
    const char *recorder = kept_path(installation_support(), "wrappers/sites/recorder.c");
    const char *const *sources =
        build->variant->purpose == FOR_RECORDING
            ? WORDS(FLAGS, "-c", module, process, recorder, "-DPKTPGO_RECORD_SITES")
            : WORDS(FLAGS, "-c", module, process);
    const char *const *library = WORDS(FLAGS, "-shared", "process.o", "-pthread", "-Wl,-z,nodelete",
                                       "-o", "libpktpgo-runtime.so");
    g_autofree char *log = out_new_log(build->folder.out, "runtime", compiler->name);
    if (!folder_renew(folder, error))
        return FALSE;
    if (!compiler_run(compiler, sources, folder, log, error) ||
        !compiler_run(compiler, library, folder, log, error))
        return fail_within(error, "%s cannot compile pktpgo's runtime: ", compiler->name);
    return stamp_write(stamp, inputs, NULL, error);
}

/* The library has no soname, so programs find it by its full path. */
void runtime_add_rules(const Build *build, Strings *rules)
{
    const char *folder = folder_of(build);
    if (build->variant->purpose == FOR_RECORDING)
        strings_addf(rules, "link %s/recorder.o", folder);
    strings_addf(rules, "link %s/module.o", folder);
    strings_addf(rules, "link-dynamic %s/libpktpgo-runtime.so", folder);
    strings_addf(rules, "link-static %s/process.o", folder);
    strings_add(rules, "link-static -pthread");
    strings_add(rules, "link -Wl,--wrap=_exit,--wrap=_Exit,--wrap=quick_exit,--wrap=execv,"
                       "--wrap=execvp,--wrap=execve,--wrap=signal,--wrap=__sysv_signal,"
                       "--wrap=sigaction");
}
