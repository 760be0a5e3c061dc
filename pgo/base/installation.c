/* SPDX-License-Identifier: BSD-3-Clause */
#include "base/installation.h"

#include "base/files.h"
#include "config.h"

static void *find_tools(void *unused G_GNUC_UNUSED)
{
    g_autofree char *program = path_resolve("/proc/self/exe");
    return g_path_get_dirname(program);
}

const char *installation_tools(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, find_tools, NULL);
}

static void *find_support(void *unused G_GNUC_UNUSED)
{
    g_autofree char *build_marker = path_join(installation_tools(), "meson-private");
    g_autofree char *installed = path_join(installation_tools(), PKTPGO_SUPPORT_FROM_BIN);
    return path_resolve(path_is_folder(build_marker) ? PKTPGO_SOURCE_FOLDER : installed);
}

const char *installation_support(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, find_support, NULL);
}

const char *installation_version(void)
{
    return PKTPGO_VERSION;
}
