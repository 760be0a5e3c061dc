/* SPDX-License-Identifier: BSD-3-Clause */
/* A Linux guest under QEMU, with two network cards that the daemon bridges. The guest's commands
 * are the functions of linux/init. */
#include "fixture.h"
#include "wire.h"

#include <sys/wait.h>
#include <unistd.h>

/* CSUM, MRG_RXBUF, MQ, INDIRECT_DESC, EVENT_IDX and VERSION_1 */
#define USUAL_FEATURES "0 15 22 28 29 32"
#define PACKED_FEATURE "34"
/* With a multiple of 256K, QEMU 7.2 misses some of an emulated CPU's own writes in a migration. */
#define MEMORY "131080K"
/* Only a failing test waits this long for a command, however busy the machine is. */
#define GUEST_SECONDS 180

struct machine {
    const char *name; /* starts the names of its files */
    bool packed;
    bool listens;
    const char *extra;
    Process *qemu, *daemon;
    int monitor;
};

static char *image_folder;

static void add_card(GString *command, const struct machine *machine, int card)
{
    g_string_append_printf(command,
                           " -chardev socket,id=c%d,path=%s%d%s"
                           " -netdev vhost-user,id=n%d,chardev=c%d,queues=2"
                           " -device virtio-net-pci,netdev=n%d,vectors=0,mq=on,romfile=,packed=%s",
                           card, machine->name, card, machine->listens ? ",server=on" : "", card,
                           card, card, machine->packed ? "on" : "off");
}

static void start_bridge(struct machine *machine)
{
    /* On a busy machine an emulated guest can stall for seconds. */
    g_autofree char *arguments =
        g_strdup_printf("--patience 60000 --socket %s0 --socket %s1 %s", machine->name,
                        machine->name, machine->listens ? "--client" : "");

    machine->daemon = start_daemon(arguments);
    if (!machine->listens)
        expect_output(machine->daemon, "1: listening");
}

static char *read_monitor(const struct machine *machine)
{
    GString *answer = g_string_new(NULL);
    char letter;

    while (!g_str_has_suffix(answer->str, "(qemu) ")) {
        assert_int_equal(read(machine->monitor, &letter, 1), 1);
        g_string_append_c(answer, letter);
    }
    return g_string_free(answer, FALSE);
}

static bool monitor_says(const struct machine *machine, const char *command, const char *text)
{
    assert_true(dprintf(machine->monitor, "%s\n", command) > 0);
    g_autofree char *answer = read_monitor(machine);

    if (strstr(answer, "Error") || strstr(answer, "failed"))
        fail_msg("QEMU says: %s", answer);
    return strstr(answer, text) != NULL;
}

static void tell_monitor(const struct machine *machine, const char *command)
{
    monitor_says(machine, command, "");
}

static void start_machine(struct machine *machine)
{
    g_autoptr(GString) command = g_string_new(NULL);
    g_autofree char *monitor = g_strconcat(machine->name, ".monitor", NULL);
    g_autofree char *image = g_shell_quote(image_folder);

    g_string_printf(command,
                    "qemu-system-x86_64 -accel tcg,thread=single -smp 2 -nodefaults -display none "
                    "-no-reboot -serial stdio -monitor unix:%s,server=on,wait=off "
                    "-m " MEMORY ",slots=1,maxmem=1G -machine pc,memory-backend=ram -object "
                    "memory-backend-file,id=ram,size=" MEMORY ",share=on,mem-path=%s.ram "
                    "-kernel %s/vmlinuz -initrd %s/initrd -append 'console=ttyS0 quiet panic=-1 "
                    "iommu=off ipv6.disable=1 cryptomgr.notests no_timer_check mitigations=off' %s",
                    monitor, machine->name, image, image, machine->extra ? machine->extra : "");
    add_card(command, machine, 0);
    add_card(command, machine, 1);
    start_bridge(machine);
    machine->qemu = start_program(command->str);
    AWAIT((machine->monitor = wire_connect(monitor)) >= 0);
    g_free(read_monitor(machine));
}

static void stop_machine(struct machine *machine, const char *totals)
{
    kill_program(machine->qemu);
    close(machine->monitor);
    expect_output(machine->daemon, "front end disconnected[^$]*front end disconnected");
    stop_daemon(machine->daemon, totals);
}

static void expect_success(const struct machine *machine)
{
    g_autofree char *output = read_output(machine->qemu, "status \\d+\\.", GUEST_SECONDS);

    if (!g_str_has_suffix(output, "status 0."))
        fail_msg("the guest says: %s", output);
}

static void run(const struct machine *machine, const char *command)
{
    print_message("%s\n", command);
    assert_true(process_tell(machine->qemu, command));
    expect_success(machine);
}

static void boot_and_pass_packets(struct machine *machine)
{
    start_machine(machine);
    expect_success(machine);
    run(machine, "has_feature " USUAL_FEATURES);
    run(machine, machine->packed ? "has_feature " PACKED_FEATURE : "! has_feature " PACKED_FEATURE);
    run(machine, "pings && transfers 0 && transfers 1");
}

/* QEMU sends a new memory table to running rings. */
static void add_memory_under_traffic(const struct machine *machine)
{
    run(machine, "start_traffic");
    tell_monitor(machine, "object_add memory-backend-memfd,id=more,size=128M,share=on");
    tell_monitor(machine, "device_add pc-dimm,memdev=more");
    run(machine, "pings && stop_traffic");
}

/* A page that the daemon wrote without logging it would differ. */
static void assert_same_memory(const char *path, const char *other_path)
{
    g_autoptr(GMappedFile) one = g_mapped_file_new(path, FALSE, NULL);
    g_autoptr(GMappedFile) other = g_mapped_file_new(other_path, FALSE, NULL);

    assert_true(one && other);
    assert_memory_equal(g_mapped_file_get_contents(one), g_mapped_file_get_contents(other),
                        g_mapped_file_get_length(one));
}

static void migrate_under_traffic(struct machine *source, struct machine *target)
{
    *target = (struct machine){"target", source->packed, .extra = "-S -incoming unix:migration"};
    start_machine(target);
    run(source, "start_traffic");
    tell_monitor(source, "migrate -d unix:migration");
    AWAIT(monitor_says(source, "info migrate", "status: completed"));
    AWAIT(!monitor_says(target, "info status", "inmigrate"));
    assert_same_memory("source.ram", "target.ram");
    stop_machine(source, "total");
    tell_monitor(target, "cont");
    run(target, "stop_traffic && pings");
}

static void reconnect(struct machine *machine)
{
    kill_program(machine->daemon);
    start_bridge(machine);
    run(machine, "transfers 0 && pings");
}

static void exercise(bool packed)
{
    struct machine source = {"source", packed, .listens = !packed}, target;

    boot_and_pass_packets(&source);
    /* QEMU cannot tell where a packed ring stood when its back end died. */
    if (!packed)
        reconnect(&source);
    migrate_under_traffic(&source, &target);
    add_memory_under_traffic(&target);
    stop_machine(&target, "target0: total .* 0 dropped\n.*target1: total .* 0 dropped");
}

static void split_rings(void **state G_GNUC_UNUSED)
{
    exercise(false);
}

static void packed_rings(void **state G_GNUC_UNUSED)
{
    exercise(true);
}

/* The argument is the path of make-image.sh. */
int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {TEST_IN_FOLDER(split_rings), TEST_IN_FOLDER(packed_rings)};
    int status = 0;

    if (argc != 2 || enter_folder((void **)&image_folder) != 0 ||
        !g_spawn_sync(NULL, argv + 1, NULL, 0, NULL, NULL, NULL, NULL, &status, NULL))
        return 1;
    status = status == 0 ? cmocka_run_group_tests(tests, NULL, NULL) : MAX(1, WEXITSTATUS(status));
    remove_folder((void **)&image_folder);
    return status;
}
