/* SPDX-License-Identifier: BSD-3-Clause */
#include "commands/opening.h"

#include "base/console.h"
#include "base/files.h"
#include "base/installation.h"
#include "bundle/adopt.h"
#include "bundle/bundle.h"
#include "commands/commands.h"

#include <sys/stat.h>

#define REQUEST_IN_OUT "work/request.json"

static Pipeline *load(Arguments *arguments, const json_t *earlier_request, GError **error)
{
    Request *request = arguments->request;
    if (arguments->operands->len > 0)
        request->folder = path_resolve(arguments->operands->pdata[0]);
    request_inherit(request, earlier_request);
    g_autofree char *here = path_resolve(".");
    if (!request->folder && path_is_file("meson.build") &&
        !g_str_equal(here, installation_support()))
        note("using the built-in subject; for the project in this folder, give '.' as DIR");
    Project *project = project_load(request, error);
    if (!project)
        return NULL;
    return pipeline_new(project, arguments->typed,
                        arguments_value(arguments, "retrain", NULL) != NULL);
}

/* Only once everything else is known to be right, so that a typing error leaves no folder behind.
 */
static gboolean open_out(Plan *plan, const Arguments *arguments, GError **error)
{
    g_autofree char *path = path_resolve(arguments_value(arguments, "out", DEFAULT_OUT));
    if (g_str_equal(path, plan->project->folder))
        return fail_usage(
            error, "the output folder cannot be the project's own; choose another with --out");
    plan->out = out_open(path, error);
    return plan->out != NULL;
}

Pipeline *open_afresh(Arguments *arguments, GError **error)
{
    g_autoptr(Pipeline) pipeline = load(arguments, NULL, error);
    if (!pipeline || !plan_choose(pipeline->plan, error) ||
        !open_out(pipeline->plan, arguments, error))
        return NULL;
    g_autofree char *path = out_path(pipeline->plan->out, REQUEST_IN_OUT);
    g_autoptr(json_t) request = request_to_json(arguments->request);
    return file_write_json(path, request, error) ? g_steal_pointer(&pipeline) : NULL;
}

Pipeline *open_with_bundle(Arguments *arguments, json_t **bundle, GError **error)
{
    const char *out = arguments_value(arguments, "out", DEFAULT_OUT);
    g_autofree char *request_path = path_join(out, REQUEST_IN_OUT);
    g_autofree char *own_bundle = path_join(out, BUNDLE_IN_OUT);
    const char *path = arguments_value(arguments, "bundle", own_bundle);
    if (path == own_bundle && !path_is_file(path)) {
        (void)fail(error, "%s has no profiles; run 'pktpgo train' first, or give --bundle FILE",
                   out);
        return NULL;
    }
    g_autoptr(json_t) earlier = file_read_json(request_path, NULL);
    *bundle = bundle_read(path, error);
    g_autoptr(Pipeline) pipeline = *bundle ? load(arguments, earlier, error) : NULL;
    if (!pipeline || !adopt_choices(pipeline->plan, *bundle, error) ||
        !open_out(pipeline->plan, arguments, error))
        return NULL;
    /* With these, the next stage finds in OUT what this one was given. */
    g_autoptr(json_t) request = request_to_json(arguments->request);
    if ((path != own_bundle && !file_copy(path, own_bundle, error)) ||
        (!earlier && !file_write_json(request_path, request, error)))
        return NULL;
    return g_steal_pointer(&pipeline);
}

Pipeline *open_again(Arguments *arguments, GError **error)
{
    g_autofree char *path =
        path_join(arguments_value(arguments, "out", DEFAULT_OUT), REQUEST_IN_OUT);
    g_autoptr(json_t) earlier = file_read_json(path, NULL);
    if (!earlier)
        return open_afresh(arguments, error);
    g_autoptr(Pipeline) pipeline = load(arguments, earlier, error);
    if (!pipeline || !plan_choose(pipeline->plan, error) ||
        !open_out(pipeline->plan, arguments, error))
        return NULL;
    return g_steal_pointer(&pipeline);
}

static double modified(const char *path)
{
    struct stat status;
    return stat(path, &status) ? 0 : (double)status.st_mtime + (double)status.st_mtim.tv_nsec / 1e9;
}

gboolean opening_is_after(const char *out, const char *path)
{
    g_autofree char *request = path_join(out, REQUEST_IN_OUT);
    return modified(request) > modified(path);
}
