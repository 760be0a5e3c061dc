/* SPDX-License-Identifier: BSD-3-Clause */
/* pktpgo-bench: trains, verifies and times the vhost data path from the driver's side. */
#include "commands.h"
#include "fail.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    static void (*const commands[])(struct bench *) = {
        [COMMAND_TRAIN] = train,
        [COMMAND_VERIFY] = verify,
        [COMMAND_SERVE] = serve,
    };
    static struct bench bench;
    static struct options options;

    options_parse(&options, argc, argv);

    uint32_t largest = options.mix.largest;
    if (options.command == COMMAND_VERIFY && largest < VERIFY_LARGEST_EXTRA)
        largest = VERIFY_LARGEST_EXTRA;
    bench_open(&bench, &options, largest);
    commands[options.command](&bench);
    bench_close(&bench);
    size_mix_free(&options.mix);
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write the output");
    return 0;
}
