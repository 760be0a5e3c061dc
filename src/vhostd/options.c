/* SPDX-License-Identifier: BSD-3-Clause */
/* Reads and checks the command line. */
#include "options.h"

#include "vhost.h"

#include <ctype.h>
#include <getopt.h>
#include <sched.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXIT_USAGE 2
#define LONGEST_INTERVAL 86400
#define LONGEST_PATIENCE 3600000

static const char help[] =
    "Usage: pktpgo-vhostd --socket PATH [--socket PATH] [OPTION]...\n"
    "A vhost-user net back end. One socket sends its packets back; two are bridged.\n"
    "\n"
    "  --socket PATH   a port's Unix socket\n"
    "  --client        connect to the sockets, and reconnect, instead of listening\n"
    "  --cpu N         poll on this CPU\n"
    "  --queues N      the most queue pairs that a front end may use (16)\n"
    "  --mode OCTAL    who may connect, as for chmod (600)\n"
    "  --interval N    seconds between two reports of the rates; 0 for none (1)\n"
    "  --patience MS   how long packets wait for a receiver before they are dropped (500)\n"
    "  --help          print this text\n";

__attribute__((format(printf, 1, 2))) static _Noreturn void refuse(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    fputs("pktpgo-vhostd: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\nSee pktpgo-vhostd --help.\n", stderr);
    va_end(arguments);
    exit(EXIT_USAGE);
}

static bool parse_number(const char *text, int base, unsigned most, unsigned *number)
{
    char *end;
    unsigned long value = strtoul(text, &end, base);

    *number = value;
    return isdigit((unsigned char)*text) && *end == '\0' && value <= most;
}

static unsigned decimal(const char *option, const char *text, unsigned least, unsigned most)
{
    unsigned number;

    if (!parse_number(text, 10, most, &number) || number < least)
        refuse("%s takes a number from %u to %u, not \"%s\"", option, least, most, text);
    return number;
}

static void add_socket(struct options *options, const char *path)
{
    if (options->port_count == MAX_PORTS)
        refuse("at most %d sockets can be bridged", MAX_PORTS);
    if (options->port_count > 0 && strcmp(options->paths[0], path) == 0)
        refuse("%s is named twice; name it once to send its packets back", path);
    options->paths[options->port_count++] = path;
}

static void apply(struct options *options, int letter, const char *word)
{
    switch (letter) {
    case 's':
        add_socket(options, optarg);
        break;
    case 'c':
        options->client = true;
        break;
    case 'p':
        options->cpu = decimal("--cpu", optarg, 0, CPU_SETSIZE - 1);
        break;
    case 'q':
        options->queue_pairs = decimal("--queues", optarg, 1, VHOST_MAX_QUEUE_PAIRS);
        break;
    case 'i':
        options->interval = decimal("--interval", optarg, 0, LONGEST_INTERVAL);
        break;
    case 'w':
        options->patience = decimal("--patience", optarg, 0, LONGEST_PATIENCE);
        break;
    case 'm':
        if (!parse_number(optarg, 8, 0777, &options->mode))
            refuse("--mode takes octal permissions such as 660, not \"%s\"", optarg);
        break;
    case 'h':
        fputs(help, stdout);
        exit(EXIT_SUCCESS);
    case ':':
        refuse("%s needs a value", word);
    default:
        refuse("unknown option %s", word);
    }
}

struct options options_parse(int argc, char **argv)
{
    static const struct option known[] = {
        {"socket", required_argument, NULL, 's'},
        {"client", no_argument, NULL, 'c'},
        {"cpu", required_argument, NULL, 'p'},
        {"queues", required_argument, NULL, 'q'},
        {"mode", required_argument, NULL, 'm'},
        {"interval", required_argument, NULL, 'i'},
        {"patience", required_argument, NULL, 'w'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    struct options options = {.cpu = -1,
                              .queue_pairs = VHOST_MAX_QUEUE_PAIRS,
                              .mode = 0600,
                              .interval = 1,
                              .patience = 500};
    int letter;

    for (int at = optind; (letter = getopt_long(argc, argv, "+:h", known, NULL)) != -1; at = optind)
        apply(&options, letter, argv[at]);
    if (optind < argc)
        refuse("unexpected \"%s\"; a socket is given as --socket PATH", argv[optind]);
    if (options.port_count == 0)
        refuse("give one --socket PATH to send packets back, or two to bridge them");
    return options;
}
